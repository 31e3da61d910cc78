"""Gathers from git what the scope check needs, for one checkout."""

import os
import stat
from collections.abc import Collection, Iterator
from pathlib import Path

from msgspec.structs import replace

from handoff_drift.git.base import choose_base
from handoff_drift.git.change import Base, Doubt, Files, How
from handoff_drift.git.changed_files import changed_files, with_submodules
from handoff_drift.git.contents import Contents, differs_in_line_ends_alone
from handoff_drift.git.repository import Git
from handoff_drift.git.status import TreeStatus, read_status
from handoff_drift.hosts.settings_files import is_settings_file, without_drift_hooks
from handoff_drift.paths.match import is_glob
from handoff_drift.paths.search import GlobSearch
from handoff_drift.task.changes.changes import Changes, covered_paths
from handoff_drift.task.changes.ignored import changed_named_files, named_files, newly_ignored_files
from handoff_drift.task.changes.listings import by_changed_names, is_own, listings
from handoff_drift.task.changes.since_start import changes_since, excuse_dirty
from handoff_drift.task.history.commits import History
from handoff_drift.task.history.moved_work import left_branches
from handoff_drift.task.place import DRIFT_TOML
from handoff_drift.task.task import Task


def read_changes(
    git: Git, task: Task, base: str | Base | None, named: Collection[str], *, staged_only: bool = False
) -> Changes:
    """A ready `Base` is a pull request's, where only commits count. `named` are drift's own input files."""
    root = git.worktree.root
    status = TreeStatus() if isinstance(base, Base) else read_status(git)
    if staged_only:
        status = status.staged()
    history = History(git, task.start) if task.start and base is None else None
    start, files = _since_base(git, task, history or base, status)
    excused = excuse_dirty(root, task.start, files) if task.start else frozenset()
    if staged_only:
        # A commit that takes a change back is welcome.
        files = {path: change for path, change in files.items() if path in status.dirty and not change.undone}
    else:
        files = _with_hidden_files(git, task, status, files, excused)
    inputs = {*named, task.handoff.path}
    linked = filter(None, (git.worktree.relative(os.path.realpath(os.path.join(root, name))) for name in inputs))
    exempt = {*inputs, *linked, *_redirected(git, files), *_only_hooks_added(git, files)}
    if task.pin and not task.changed_settings and DRIFT_TOML in files.keys() | excused:
        # It holds what the user pinned.
        exempt.add(DRIFT_TOML)
    own_files = sorted(path for path in exempt & (files.keys() | excused) if not is_own(path))
    files = {path: change for path, change in sorted(files.items()) if path not in exempt and not is_own(path)}
    listed = by_changed_names(listings(task.handoff, root), git.worktree, set(files))
    unmatched = [entry for entry in listed if entry.path not in files]
    # What the user had under way may be git-ignored by now.
    gone = [path for path, change in files.items() if change.how == How.RESET]
    exempt |= git.ignored([*(entry.path for entry in unmatched if entry.certain), *gone])
    changes = Changes(
        start,
        [change for path, change in files.items() if path not in exempt],
        listed,
        _namesakes(git, [entry.path for entry in unmatched], files),
        frozenset(exempt | {entry.path for entry in listed if is_own(entry.path)}),
        own_files,
        excused,
        unwatched=[] if task.start else sorted(named_files(root, status, task)),
        closed_folders=status.closed,
        left_behind=dict(left_branches(history)) if history and not staged_only else {},
    )
    return _without_line_end_changes(git, task, changes)


def _since_base(git: Git, task: Task, base: History | str | Base | None, status: TreeStatus) -> tuple[Base, Files]:
    if isinstance(base, History):
        start, files = changes_since(base, status.dirty)
        return replace(start, why=f"pinned: {start.why}") if task.pin else start, files
    start = base if isinstance(base, Base) else choose_base(git, base)
    return start, changed_files(git, start.commit, status.dirty)


def _with_hidden_files(git: Git, task: Task, status: TreeStatus, files: Files, excused: frozenset[str]) -> Files:
    """Adds what `git status` does not show."""
    root, start = git.worktree.root, task.start
    hidden = list(changed_named_files(root, status, task, start)) if start else []
    hidden += newly_ignored_files(git, status, task, files)
    files = {change.path: change for change in hidden} | with_submodules(git, files)
    if start is None or start.began is None:
        # Nothing recorded how these stood before the task.
        for path in (path for path, state in status.dirty.items() if state.hidden and path in files):
            files[path] = replace(files[path], doubt=Doubt.HIDDEN)
    return {path: change for path, change in files.items() if path not in excused}


def _without_line_end_changes(git: Git, task: Task, changes: Changes) -> Changes:
    """Only files that would be a finding are read. One that Done lists is no longer `untouched` either."""
    edited = [change for change in changes.files if change.how == How.CHANGED]
    search = GlobSearch(change.path for change in edited)
    banned = {path for glob in task.banned_globs for path in search.matching(glob)}
    harmless = covered_paths(replace(changes, files=edited)) - banned
    with Contents(git) as contents:
        suspects = (change for change in edited if change.path not in harmless)
        same = {change.path for change in suspects if differs_in_line_ends_alone(contents, change)}
    files = [change for change in changes.files if change.path not in same]
    return replace(changes, files=files, exempt=changes.exempt | same)


def _namesakes(git: Git, unmatched: list[str], files: Files) -> frozenset[str]:
    names = {path.rpartition("/")[2] for path in unmatched if not is_glob(path)}
    names &= {path.rpartition("/")[2] for path in files}
    return frozenset(path for path in git.tracked() if path.rpartition("/")[2] in names) if names else frozenset()


def _redirected(git: Git, files: Files) -> Iterator[str]:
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


def _only_hooks_added(git: Git, files: Files) -> Iterator[str]:
    """Settings files that differ from the base only by what `drift install` wrote."""
    for path in filter(is_settings_file, files):
        file, against = Path(git.worktree.root, path), files[path].against
        before = (against and git.file_at(against, path)) or b""
        content = file.read_bytes() if file.is_file() else b""
        if b"drift" in content and without_drift_hooks(path, content) == without_drift_hooks(path, before):
            yield path
