"""The task's own changes since its start: not what its source branches brought, nor the user's dirty files."""

import os

from handoff_drift.errors import DriftError
from handoff_drift.git.change import NOTHING, SUBMODULE, Base, Doubt, FileChange, Files, How
from handoff_drift.git.changed_files import changed_files
from handoff_drift.git.repository import Git
from handoff_drift.git.status import Dirty
from handoff_drift.task.history.attribution import Attribution
from handoff_drift.task.history.commits import History
from handoff_drift.task.history.copies import copied_files
from handoff_drift.task.pin.fingerprint import fingerprint
from handoff_drift.task.pin.pin import Start


def changes_since(git: Git, start: Start, dirty: dict[str, Dirty]) -> tuple[Base, Files]:
    try:
        files = changed_files(git, start.commit, dirty)
    except DriftError:
        if start.commit and not git.commit(start.commit):
            message = f"The task's starting commit {start.commit[:7]} is gone. Give the task's start with --base."
            raise DriftError(message) from None
        raise
    base = Base(start.commit, start.why)
    history = History(git, start)
    if start.commit and not history.is_straight:
        commit, files = Attribution(history, start.commit, dirty).sort_out(files)
        if commit != start.commit:
            base = Base(commit, f"began at {start.commit[:7]}, then moved by a merge, rebase or checkout")
    for path in list(copied_files(history, files.values())):
        del files[path]
    return base, files


def excuse_dirty(root: str, start: Start, files: Files) -> frozenset[str]:
    """Takes out the files that are as they were at the start, and adds those whose uncommitted work is gone."""
    excused = frozenset(path for path, known in start.dirty.items() if fingerprint(root, path) == known)
    # Git shows a submodule as one path, and its files are sorted out later.
    submodules = tuple(f"{path}/" for path, change in files.items() if change.new.mode == SUBMODULE)
    for path in start.dirty:
        if path in excused:
            files.pop(path, None)
        elif path not in files and not path.startswith(submodules):
            files[path] = _lost_work(root, path)
    return excused


def _lost_work(root: str, path: str) -> FileChange:
    if os.path.lexists(os.path.join(root, path)):
        return FileChange(path, How.RESET, None)
    return FileChange(path, How.DELETED, None, new=NOTHING, doubt=Doubt.WAS_UNTRACKED)
