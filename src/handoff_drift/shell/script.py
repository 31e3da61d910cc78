"""What a shell command plainly does. The idle hook imports this, so it imports only `re` and what `re` loads."""

import os
import re
from functools import lru_cache

# Stands for a file that the command does not name.
UNKNOWN = "?"

_HEREDOC = r"""<<-?[ \t]*['"\\]?([\w-]+)['"]?"""
_TOKEN = r"""\#[^\n]*|\d?>>?\|?&?|&>>?|<+|[;&|()`\n]|(?:[^\s;&|()<>`'"\\]+|\\.|'[^']*'|"(?:[^"\\]+|\\.)*+")++"""
# In these, `>` compares.
_COMPARISON = r"\[\[ [^\n]{0,200}? \]\]|\(\([^()\n]*\)\)"
_KEYWORDS = {"if", "then", "elif", "else", "while", "until", "do", "{", "!"}
_WRAPPERS = _KEYWORDS | {"sudo", "env", "command", "exec", "time", "timeout", "nohup", "nice", "xargs"}
_RUNNERS = {"uv", "uvx", "pipx", "poetry", "pdm", "hatch"}
_WRITE_ALL = {"rm", "mv", "touch", "tee", "truncate", "unlink", "rmdir", "set-content", "add-content", "out-file"}
_WRITE_LAST = {"cp", "ln", "install", "rsync"}
_GIT_WRITES = {"apply", "am", "rm", "mv", "restore", "revert", "cherry-pick", "clean"}
_READERS = {"cd", "pwd", "ls", "cat", "head", "tail", "wc", "nl", "grep", "rg", "find", "sed", "echo", "which", "diff"}
_GIT_READS = ("status", "diff", "log", "show", "blame", "grep", "ls-files")
_READ_ONLY_FLAGS = {"--check", "--dry-run", "--stat", "-n"}
_PATCH_FILES = ("*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: ")
# Flags whose value is the next word, and no file to write.
_VALUED = {
    "git": ("-C", "-c"),
    "perl": ("-e", "-E"),
    "sed": ("-e", "-f", "--expression", "--file"),
    "touch": ("-d", "-r", "-t"),
    "truncate": ("-s", "-r"),
}


def recite_text(command: str) -> str | None:
    """The here-document, if the whole command is one `drift recite` and nothing else."""
    first, _, rest = command.strip().replace("\r\n", "\n").partition("\n")
    program = r"(?:[\w./:~-]*/)?drift(?:\.exe)? +recite"
    found = re.fullmatch(rf"(?:{program} *{_HEREDOC}|cat *{_HEREDOC} *\| *{program}) *", first)
    *lines, last = rest.split("\n")
    if not found or last.strip() != (end := found[1] or found[2]) or any(line.strip() == end for line in lines):
        return None
    return "\n".join(lines)


# One hook call asks several questions of the same script.
@lru_cache(maxsize=8)
def commands(script: str, depth: int = 0) -> list[list[str]]:
    """Each simple command as its words, less wrappers. A file written by redirection comes as `tee FILE`."""
    found: list[list[str]] = []
    current: list[str] = []
    redirect = ""
    script = _without_heredocs(script).replace("\\\n", " ")
    if "[[" in script or "((" in script:
        script = re.sub(_COMPARISON, "test", script)
    for token in [*re.findall(_TOKEN, script, re.DOTALL), "\n"]:
        if token in ";&|()`\n":
            found += _unwrapped(current, depth)
            current, redirect = [], ""
        elif token.lstrip("0123456789&")[:1] in ("<", ">"):
            redirect = token
        elif redirect:
            found += [["tee", _unquoted(token)]] if ">" in redirect and not redirect.endswith("&") else []
            redirect = ""
        elif token[0] != "#":
            current.append(_unquoted(token))
    return found


def _without_heredocs(script: str) -> str:
    if "<<" not in script:
        return script
    kept, end = [], None
    for line in script.split("\n"):
        if end is None:
            kept.append(line)
            end = (found := re.search(_HEREDOC, line.replace("<<<", ""))) and found[1]
        elif line.strip() == end:
            end = None
    return "\n".join(kept)


def _unquoted(word: str) -> str:
    if len(word) > 1 and word[0] == word[-1] and word[0] in "'\"":
        return word[1:-1]
    return word.replace("'", "").replace('"', "")


def _unwrapped(words: list[str], depth: int) -> list[list[str]]:
    start = next((at for at, word in enumerate(words) if not _leads_up(word)), len(words))
    if start == len(words) or ("command" in words[:start] and "-v" in words[:start]):
        return []
    words = words[start:]
    name = os.path.basename(words[0]).lower().removesuffix(".exe")
    if name == "eval" and depth < 3:
        return commands(" ".join(words[1:]), depth + 1)
    if name in ("sh", "bash", "zsh") and depth < 3:
        flags = [at for at, word in enumerate(words[:-1]) if word[:1] == "-" and word[1:].isalpha() and "c" in word]
        return commands(words[flags[0] + 1], depth + 1) if flags else [[name]]
    if name == "find" and depth < 3:
        return [[name, *words[1:]], *(found for run in _run_by_find(words) for found in _unwrapped(run, depth + 1))]
    if name in _RUNNERS or name.startswith("python"):
        own = [at for at, word in enumerate(words) if os.path.basename(word) in ("drift", "handoff_drift")]
        return [["drift", *words[own[0] + 1 :]]] if own else [[name, *words[1:]]]
    return [[name, *words[1:]]]


def _run_by_find(words: list[str]) -> list[list[str]]:
    runs: list[list[str]] = []
    inside = False
    for word in words:
        if word in ("+", ";", "\\;"):
            inside = False
        elif inside:
            runs[-1] += [word] * (word != "{}")
        elif inside := word in ("-exec", "-execdir", "-ok", "-okdir"):
            runs.append([])
    return runs


def _leads_up(word: str) -> bool:
    """A wrapper, its flag or number, or an assignment."""
    return word in _WRAPPERS or "=" in word or word[:1] in "-0123456789" or word == "{}"


def drift_commands(script: str) -> set[str]:
    """The drift commands that a script runs."""
    found = commands(script) if "drift" in script else []
    return {words[1] for words in found if words[0] == "drift" and words[1:] and not {"--help", "--dry-run"} & {*words}}


def only_reads(script: str) -> bool:
    """It runs nothing but well-known readers, and none with a flag that writes."""
    # A command that is substituted inside quotes does not show among the commands.
    if "$(" in script or "`" in script:
        return False
    return all(
        (name in _READERS or (name == "git" and "".join(rest[:1]) in _GIT_READS)) and not _targets(name, rest)
        for name, *rest in commands(script)
    )


def written_files(script: str) -> list[str]:
    """Relative to where the script starts. A program that writes on its own account does not show."""
    files, folder = [], ""
    for name, *arguments in commands(script):
        if name == "cd":
            folder = os.path.join(folder, os.path.expanduser("".join(arguments[-1:]) or "~"))
        patched = patched_files(script) if name == "apply_patch" else []
        paths = (
            os.path.expanduser(path.replace("${PWD}", ".").replace("$PWD", "."))
            for path in patched or _targets(name, arguments)
        )
        files += [os.path.join(folder, path) for path in paths if not path.startswith(("$", "/dev/"))]
    return files


def patched_files(patch: str) -> list[str]:
    """The files that a patch in Codex's format names."""
    return [line.partition(": ")[2].strip() for line in patch.split("\n") if line.lstrip().startswith(_PATCH_FILES)]


def _targets(name: str, arguments: list[str]) -> list[str]:
    valued = _VALUED.get(name, ())
    pairs = zip(["", *arguments], arguments, strict=False)
    operands = [word for before, word in pairs if word and word[0] != "-" and before not in valued]
    if "--help" in arguments or "--version" in arguments:
        return []
    if name in _WRITE_ALL:
        return operands or [UNKNOWN] * (name != "tee")
    if name in _WRITE_LAST:
        return operands[-1:]
    if name in ("sed", "perl") and any(re.match(r"-[a-zE0-9]{0,3}i|--in-place", word) for word in arguments):
        # The script is the first operand, unless a flag gave it.
        files = operands[0 if set(valued) & set(arguments) else 1 :] or [UNKNOWN]
        return [UNKNOWN if "/" not in file and file.startswith("$") else file for file in files]
    if name == "dd":
        return [word[3:] for word in arguments if word.startswith("of=")]
    if name == "git":
        action = "".join(operands[:1])
        writes = action in _GIT_WRITES or "--hard" in arguments or (action == "checkout" and "--" in arguments)
    else:
        writes = name in ("patch", "apply_patch") or (name == "find" and "-delete" in arguments)
    return [UNKNOWN] if writes and not _READ_ONLY_FLAGS & set(arguments) else []
