"""Adds drift's hooks to a host's settings file, or takes them out. Everything else in the file stays."""

import copy
import json
import os
import re
import shlex
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from handoff_drift.errors import DriftError
from handoff_drift.git.repository import Git
from handoff_drift.hosts import load_host
from handoff_drift.hosts.settings_files import handlers, is_drift_hook, remove_drift_hooks
from handoff_drift.task.project import Project
from handoff_drift.task.stored import write_atomically
from handoff_drift.text.files import read_text

Scope = Literal["local", "shared", "user"]
SCOPES: tuple[Scope, ...] = ("local", "shared", "user")

# They differ in whether drift made the file.
_MADE_NOTE, _FOUND_NOTE = "# drift install", "# drift install, until drift uninstall"


class Edit(Struct, frozen=True):
    """None stands for no file."""

    path: Path
    before: str | None
    after: str | None

    def apply(self) -> None:
        if self.after is None:
            self.path.unlink(missing_ok=True)
        elif self.after != self.before:
            write_atomically(self.path, self.after.encode(errors="surrogateescape"))
            _remove_dead_drafts(self.path)


def _remove_dead_drafts(path: Path) -> None:
    """What a killed install left would show as a changed file. On Windows, signal 0 is no harmless question."""
    for draft in path.parent.glob(f".{path.name}.*.tmp") if os.name == "posix" else ():
        with suppress(ValueError, OverflowError, PermissionError):
            try:
                os.kill(int(draft.suffixes[-2][1:]), 0)
            except ProcessLookupError:
                draft.unlink(missing_ok=True)


def settings_file(project: Project, name: str, scope: Scope) -> Path:
    host = load_host(name)
    if scope != "user":
        return project.root / (host.LOCAL_FILE if scope == "local" else host.SHARED_FILE)
    folder, _, file = host.USER_FILE.partition("/")
    return Path(os.environ.get(host.HOME_VARIABLE) or Path.home() / folder, file)


def plan_install(project: Project, name: str, scope: Scope) -> list[Edit]:
    git = None if scope == "user" else project.need_git("A project's hooks")
    path = settings_file(project, name, scope)
    before, settings = read_settings(path)
    tracked = bool(git and git.tracked(project.name_of(path)))
    wanted = load_host(name).settings(_command(name, portable=scope == "shared" or tracked))
    updated = copy.deepcopy(settings)
    for key in wanted:
        updated.setdefault(key, {} if key == "hooks" else wanted[key])
    for event, (entry,) in wanted["hooks"].items():
        entries = updated["hooks"].setdefault(event, [])
        own = [handler for group in entries for handler in handlers(group) if is_drift_hook(handler)]
        # Codex trusts handlers by position, so nothing that is there may move.
        entries += [] if own else [entry]
        for handler in own:
            handler["command"] = handlers(entry)[0]["command"]
    edits = [Edit(path, before, before if updated == settings else _dump(updated, before))]
    if git and not tracked:
        file, note = project.name_of(path), _MADE_NOTE if before is None else _FOUND_NOTE
        edits.insert(0, _exclude(git, file, note) if scope == "local" else _include(git, file, _MADE_NOTE, _FOUND_NOTE))
    return edits


def plan_uninstall(project: Project, name: str, scope: Scope) -> list[Edit]:
    path = settings_file(project, name, scope)
    before, settings = read_settings(path)
    rest = remove_drift_hooks(settings)
    if rest == settings:
        return []
    git = None if scope == "user" else project.git
    file = project.name_of(path)
    if rest.keys() - {"version"} or path.is_symlink() or (git and git.tracked(file)):
        after = _dump({**rest, "hooks": {}} if rest.keys() == {"version"} else rest, before)
        # Personal settings that the host has since put in drift's file stay out of git.
        return [Edit(path, before, after), *([_include(git, file, _FOUND_NOTE)] if git else [])]
    return [Edit(path, before, None), *([_include(git, file, _MADE_NOTE, _FOUND_NOTE)] if git else [])]


def read_settings(path: Path) -> tuple[str | None, dict[str, Any]]:
    if not path.exists():
        return None, {}
    text = read_text(path, "settings file")
    try:
        settings = json.loads(text.strip() or "{}", object_pairs_hook=_without_repeats)
        events = settings.get("hooks", {})
        if not all(isinstance(entries, list) for entries in events.values()):
            raise ValueError("each event under `hooks` must hold a list")
    except (ValueError, AttributeError, RecursionError) as error:
        reason = "it is not an object with a `hooks` object" if isinstance(error, AttributeError) else error
        raise DriftError(f"Cannot parse {path}: {reason}. It was left as it is. Mend it and try again.") from error
    return text, settings


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(dict(pairs)) < len(pairs):
        raise ValueError("a key stands twice, and writing the file back would lose one")
    return dict(pairs)


def _dump(settings: dict[str, Any], like: str | None) -> str:
    indent = re.search(r"^[ \t]+(?=\")", like or "", re.MULTILINE)
    text = json.dumps(settings, indent=indent[0] if indent else 2, ensure_ascii=False) + "\n"
    # Half a surrogate pair can only be written as the escape that it came from.
    return text.encode(errors="backslashreplace").decode()


def _command(host: str, portable: bool) -> str:
    """`|| exit 0`: some hosts refuse a tool when a hook fails, as it would once drift is uninstalled."""
    script = Path(sys.argv[0]).absolute()
    if portable:
        program = "drift"
    elif script.stem == "drift":
        program = shlex.quote(script.as_posix())
    else:
        program = f"{shlex.quote(Path(sys.executable).as_posix())} -P -m handoff_drift"
    return f"{program} hook {host} || exit 0"


def _exclude(git: Git, name: str, note: str) -> Edit:
    path, before = _exclusions(git)
    if any(f"{known}\n/{name}\n" in before for known in (_MADE_NOTE, _FOUND_NOTE)):
        return Edit(path, before, before)
    return Edit(path, before, before + "\n" * (before[-1:] not in "\n") + f"{note}\n/{name}\n")


def _include(git: Git, name: str, *notes: str) -> Edit:
    path, before = _exclusions(git)
    after = before
    for note in notes:
        after = after.replace(f"{note}\n/{name}\n", "")
    return Edit(path, before, after)


def _exclusions(git: Git) -> tuple[Path, str]:
    path = git.exclude_file()
    return path, path.read_bytes().decode(errors="surrogateescape") if path.exists() else ""
