"""Gathers from git what the scope check needs."""

import os
import stat
from collections.abc import Collection, Iterator
from pathlib import Path

from handoff_drift.git.base import choose_base
from handoff_drift.git.change import Base, FileChange
from handoff_drift.git.changed_files import changed_files
from handoff_drift.git.repository import Git
from handoff_drift.handoff.handoff import Handoff
from handoff_drift.hosts.settings_files import is_settings_file, without_drift_hooks
from handoff_drift.paths.globs import expand_braces
from handoff_drift.paths.match import is_glob
from handoff_drift.paths.written import from_root
from handoff_drift.task.changes.changes import Changes, Listing
from handoff_drift.task.changes.since_pin import changes_since_pin, excuse_dirty
from handoff_drift.task.task import Task


def read_changes(git: Git, task: Task, base: str | Base | None, named: Collection[str]) -> Changes:
    """A ready `Base` is a pull request's, where only commits count. `named` are drift's own input files."""
    dirty = {} if isinstance(base, Base) else git.status()
    if task.pin and base is None:
        start, files = changes_since_pin(git, task.pin, dirty)
    else:
        start = base if isinstance(base, Base) else choose_base(git, base)
        files = changed_files(git, start.commit, dirty)
    excused = excuse_dirty(git.worktree.root, task.pin, files, dirty) if task.pin else frozenset()
    exempt = {*named, task.handoff.path, *_redirected(git, files), *_only_hooks_added(git, files)}
    changed = [change for path, change in sorted(files.items()) if path not in exempt and not is_own(path)]
    listed = listings(task.handoff, git.worktree.root)
    unmatched = [entry.path for entry in listed if entry.certain and entry.path not in files]
    resets = [change.path for change in changed if change.how == "reset"]
    exempt |= git.ignored([*unmatched, *resets])
    return Changes(
        start,
        [change for change in changed if change.path not in exempt],
        listed,
        _namesakes(git, [entry.path for entry in listed if entry.path not in files], files),
        frozenset(exempt | {entry.path for entry in listed if is_own(entry.path)}),
        excused,
    )


def is_own(path: str) -> bool:
    return path == ".agent" or path.startswith(".agent/")


def listings(handoff: Handoff, root: str) -> list[Listing]:
    found = []
    for entry in handoff.done or ():
        written = _without_links(entry.path, root) if os.path.isabs(entry.path) else entry.path
        literal = "{" not in written or os.path.lexists(os.path.join(root, written))
        for name in [written] if literal else expand_braces(written):
            path = from_root(name, root, handoff.path)
            found.append(Listing(path, entry.line, entry.certain and not _is_other_name(path, root)))
    return found


def _without_links(path: str, root: str) -> str:
    """The root may be reached through a link, as /tmp is on macOS."""
    real = os.path.join(os.path.realpath(os.path.dirname(path)), os.path.basename(path))
    return real if real.startswith(root) else path


def _is_other_name(path: str, root: str) -> bool:
    """`feature/cancel` and `application/json` look like paths, but the project has no such folder."""
    top, _, rest = path.partition("/")
    plain = rest and not path.endswith("/") and "." not in path and not is_glob(path)
    return bool(plain) and not os.path.lexists(os.path.join(root, top))


def _namesakes(git: Git, unmatched: list[str], files: dict[str, FileChange]) -> frozenset[str]:
    names = {path.rpartition("/")[2] for path in unmatched if not is_glob(path)}
    names &= {path.rpartition("/")[2] for path in files}
    return frozenset(path for path in git.tracked() if path.rpartition("/")[2] in names) if names else frozenset()


def _redirected(git: Git, files: dict[str, FileChange]) -> Iterator[str]:
    """`drift verify < reply.txt > report.txt` names those files on the command line too."""
    for descriptor in (0, 1, 2):
        try:
            stream = os.fstat(descriptor)
            for change in files.values() if stat.S_ISREG(stream.st_mode) else ():
                path = Path(git.worktree.root, change.path)
                if change.against is None and os.path.lexists(path) and os.path.samestat(stream, path.lstat()):
                    yield change.path
        except OSError:
            continue


def _only_hooks_added(git: Git, files: dict[str, FileChange]) -> Iterator[str]:
    """Settings files that differ from the base only by what `drift install` wrote."""
    for path in filter(is_settings_file, files):
        file, against = Path(git.worktree.root, path), files[path].against
        before = (against and git.file_at(against, path)) or b""
        content = file.read_bytes() if file.is_file() else b""
        if b"drift" in content and without_drift_hooks(path, content) == without_drift_hooks(path, before):
            yield path
