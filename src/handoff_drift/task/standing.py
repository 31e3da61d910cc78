"""The standing instructions, the project's and the user's own: the files that agents load into every conversation.

The idle hook asks for their stamp, so no library is imported until they are read.
"""

import os

from handoff_drift.hosts import config_folder

_IN_ANY_FOLDER = ("CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", "AGENTS.override.md", "GEMINI.md")
_AT_THE_ROOT = (".claude/CLAUDE.md", ".cursorrules", ".github/copilot-instructions.md")
_RULE_FOLDERS = (".claude/rules", ".cursor/rules", ".github/instructions")
# The user's own, in each host's folder.
_PERSONAL = {
    "claude": "CLAUDE.md",
    "codex": "AGENTS.md",
    "gemini": "GEMINI.md",
    "opencode": "AGENTS.md",
    "copilot": "copilot-instructions.md",
}
_MOST_FILES = 200
# In characters. Bans take some seconds a megabyte to read, and a hook that runs out of time enforces none.
_LONGEST_FILE = 200_000
_MOST_TEXT = 1_000_000


class StandingText:
    def __init__(self, path: str, whole_text: str, folder: str, room: int) -> None:
        # From the root. Absolute for one of the user's own.
        self.path = path
        self.is_cut = len(whole_text) > room
        # Half a line could be another rule.
        self.text = whole_text[: room + 1].rpartition("\n")[0] if self.is_cut else whole_text
        # The folder that it speaks for, from the root. Empty where that is the whole project.
        self.folder = folder


def standing_files(root: str, cwd: str = "") -> "list[str]":
    """From the root: its own, and those in each folder on the way down to `cwd`. The user's own are absolute."""
    way_down = cwd[len(root) :].replace(os.sep, "/") if cwd.startswith(root + os.sep) else ""
    paths = [*_IN_ANY_FOLDER, *nested_files(root, way_down), *_AT_THE_ROOT, *_personal_files()]
    for rules in _RULE_FOLDERS:
        for folder, _, names in os.walk(os.path.join(root, rules)):
            inside = os.path.relpath(folder, root).replace(os.sep, "/")
            paths += sorted(f"{inside}/{name}" for name in names if name.endswith((".md", ".mdc")))
    return [path for path in paths if os.path.isfile(os.path.join(root, path))][:_MOST_FILES]


def _personal_files() -> "list[str]":
    paths = (os.path.join(config_folder(host), name) for host, name in _PERSONAL.items())
    return [os.path.normpath(path) for path in paths if os.path.isabs(path)]


def nested_files(root: str, folder: str) -> "list[str]":
    """Those below the root that speak for a folder. All paths are from the root."""
    found, above = [], ""
    for part in filter(None, folder.split("/")):
        above += f"{part}/"
        found += [above + name for name in _IN_ANY_FOLDER if os.path.isfile(f"{root}/{above}{name}")]
    return found


def standing_stamp(root: str, last_read: "list[str]") -> str:
    """Changes when the instructions do. `last_read` holds the paths of the texts, which name the imports too."""
    marks = []
    for path in sorted({*standing_files(root), *last_read}):
        try:
            stat = os.stat(os.path.join(root, path))
        except OSError:
            continue
        marks.append(f"{path}:{stat.st_size}:{stat.st_mtime_ns}")
    return " ".join(marks)


def standing_texts(root: str, cwd: str = "") -> "list[StandingText]":
    """Each file once, with those that it imports by `@path`. Only the user's own may lead out of the repository."""
    pending = [(path, _spoken_for(path), os.path.isabs(path)) for path in standing_files(root, cwd)]
    inside = os.path.join(os.path.realpath(root), "")
    texts: dict[str, StandingText] = {}
    room = _MOST_TEXT
    while pending and len(texts) < _MOST_FILES:
        path, folder, is_personal = pending.pop(0)
        real = os.path.realpath(os.path.join(root, path))
        if real not in texts and (is_personal or real.startswith(inside)) and os.path.isfile(real):
            texts[real] = StandingText(path, _read(real), folder, min(room, _LONGEST_FILE))
            room -= len(texts[real].text)
            pending += [(imported, folder, is_personal) for imported in _imports(texts[real])]
    return list(texts.values())


def _spoken_for(path: str) -> str:
    if os.path.isabs(path) or path.startswith((*_AT_THE_ROOT, *_RULE_FOLDERS)):
        return ""
    return path.rpartition("/")[0]


def _read(path: str) -> str:
    """One stray byte must not cost the file its rules."""
    from handoff_drift.text.files import MAX_BYTES, encoding_of

    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES)
    except OSError:
        # The agent cannot read it either.
        return ""
    return "\n".join(data.decode(encoding_of(data), "replace").replace("\0", "").splitlines())


def _imports(standing: StandingText) -> "list[str]":
    """A mention inside code marks is no import."""
    prose = " ".join(standing.text.split("`")[::2])
    mentions = (word[1:].rstrip(".,;:)") for word in prose.split() if word.startswith("@") and word.isprintable())
    folder = os.path.dirname(standing.path)
    paths = (os.path.normpath(os.path.join(folder, _from_home(mention))) for mention in mentions)
    return [path.replace(os.sep, "/") for path in dict.fromkeys(paths)]


def _from_home(mention: str) -> str:
    return os.path.expanduser(mention) if mention.startswith("~/") else mention
