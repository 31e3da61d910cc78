"""The git-ignored files that count all the same: those that a rule names, and those that the task itself hid."""

import os
import posixpath
from collections.abc import Iterable, Iterator
from itertools import takewhile
from pathlib import Path

from handoff_drift.git.change import NOTHING, FileChange, Files, How
from handoff_drift.git.contents import Contents
from handoff_drift.git.repository import Git
from handoff_drift.git.status import TreeStatus
from handoff_drift.git.worktree import Worktree
from handoff_drift.paths.match import Glob, is_glob
from handoff_drift.paths.search import GlobSearch
from handoff_drift.task.changes.generated import is_generated
from handoff_drift.task.pin.fingerprint import fingerprint
from handoff_drift.task.pin.pin import Start
from handoff_drift.task.task import Task

# A name that only a bare `*` matches.
_ANY_NAME = "\0"
_LARGEST_HASHED = 1_000_000


def fingerprint_named_files(
    root: str, status: TreeStatus, task: Task, unchanged_since: float | None = None
) -> dict[str, str]:
    paths = named_files(root, status, task)
    if unchanged_since is not None:
        paths = {path for path in paths if not _was_written(root, path, unchanged_since)}
    return {path: _quick_fingerprint(root, path) for path in sorted(paths)}


def changed_named_files(root: str, status: TreeStatus, task: Task, start: Start) -> Iterator[FileChange]:
    """With no fingerprint, as under a rule that came after the pin, the file's time decides."""
    for path in sorted(named_files(root, status, task)):
        if _was_written(root, path, start.time) and _quick_fingerprint(root, path) != start.ignored.get(path):
            yield FileChange(path, How.CHANGED if path in start.ignored else How.ADDED, None, is_git_ignored=True)
    search = GlobSearch(path for path in start.ignored if not os.path.lexists(os.path.join(root, path)))
    for path in sorted({path for glob in task.banned_globs for path in search.matching(glob)}):
        yield FileChange(path, How.DELETED, None, new=NOTHING, is_git_ignored=True)


def named_files(root: str, status: TreeStatus, task: Task) -> set[str]:
    """A rule names a file or folder if it would not cover just any other beside it, as `legacy/` would a cache."""
    folders = [entry for entry in status.ignored if entry.endswith("/")]
    files = [entry for entry in status.ignored if not entry.endswith("/")]
    search = GlobSearch([*files, *(folder + _ANY_NAME for folder in folders if not is_generated(folder))])
    found: set[str] = set()
    for text in task.banned_globs if status.ignored else ():
        glob = Glob(text)
        for match in search.matching(text):
            entry = match.removesuffix(f"/{_ANY_NAME}")
            beside = posixpath.join(posixpath.dirname(entry), _ANY_NAME, _ANY_NAME)
            if not glob.covers(beside):
                found.update(_files_in(root, entry))
        spelled_out = "/".join(takewhile(lambda part: not is_glob(part) and part != "..", glob.parts))
        if spelled_out.startswith(tuple(folders)):
            found.update(filter(glob.covers, _files_in(root, spelled_out)))
    return found


def newly_ignored_files(git: Git, status: TreeStatus, task: Task, files: Files) -> Iterator[FileChange]:
    """What `git status` would show, but for an ignore rule that the task added."""
    root, start = git.worktree.root, task.start
    entries = [entry for entry in status.ignored if not is_generated(entry)]
    older_rules = _older_rules(git, start, files)
    search = GlobSearch(entry + _ANY_NAME if entry.endswith("/") else entry for entry in entries)
    banned = {match.removesuffix(_ANY_NAME) for glob in task.banned_globs for match in search.matching(glob)}
    banned = {entry for entry in banned if start and _was_written(root, entry, start.time)}
    hidden = []
    for entry, (source, rule) in git.ignore_rules(entries if older_rules else banned).items():
        if source in older_rules:
            is_new = rule not in older_rules[source] or _was_let_through(entry, source, older_rules[source])
        else:
            # The user's global rules, or a folder that hides itself as many tools' do. Only a breach counts there.
            is_new = start is not None and entry in banned and _was_written(root, source, start.time)
        if is_new and not is_generated(posixpath.dirname(source)):
            hidden.append(entry.rstrip("/"))
    for path in (path for entry in hidden for path in _files_in(root, entry)):
        if start is None or _was_written(root, path, start.time):
            yield FileChange(path, How.ADDED, None)


def _was_let_through(entry: str, source: str, rules: list[str]) -> bool:
    """By an exception that the task has removed."""
    path = entry.removeprefix(source.removesuffix(".gitignore"))
    return any(Glob(rule[1:]).covers(path) for rule in rules if rule.startswith("!"))


def _older_rules(git: Git, start: Start | None, files: Files) -> dict[str, list[str]]:
    """What each ignore file that the task changed held before."""
    older = {}
    with Contents(git) as contents:
        for path, change in files.items():
            if posixpath.basename(path) == ".gitignore" and not change.doubt:
                older[path] = _lines(b"".join(contents.pieces(change, change.old)))
    if start and start.excludes is not None and exclude_lines(git.worktree) != start.excludes:
        older[git.exclude_name] = start.excludes
    return older


def exclude_lines(worktree: Worktree) -> list[str]:
    file = Path(worktree.common_dir, "info", "exclude")
    return _lines(file.read_bytes()) if file.is_file() else []


def _lines(content: bytes) -> list[str]:
    return [line.rstrip() for line in content.decode("utf-8-sig", "surrogateescape").splitlines()]


def _files_in(root: str, path: str) -> Iterable[str]:
    """A file itself, or those of a folder, less caches and other repositories."""
    full = os.path.join(root, path)
    if os.path.islink(full) or not os.path.isdir(full):
        return [path] if os.path.lexists(full) else []
    found = []
    for folder, inner, names in os.walk(full):
        if ".git" in inner or ".git" in names:
            inner.clear()
            continue
        inner[:] = [name for name in inner if not is_generated(name)]
        found += [Path(folder, name).relative_to(root).as_posix() for name in names if not is_generated(name)]
    return found


def _was_written(root: str, path: str, since: float) -> bool:
    """A file that is moved keeps its modification time, but not its change time."""
    try:
        file = os.lstat(os.path.join(root, path))
    except OSError:
        return False
    return max(file.st_mtime, file.st_ctime) > since


def _quick_fingerprint(root: str, path: str) -> str:
    """An ignored folder may hold gigabytes of data."""
    file = os.lstat(os.path.join(root, path))
    return fingerprint(root, path) if file.st_size <= _LARGEST_HASHED else f"{file.st_size}:{file.st_mtime_ns}"
