"""The task's own changes since its start: not what its source branches brought, nor the user's dirty files."""

import os

from handoff_drift.errors import DriftError
from handoff_drift.git.change import NOTHING, SUBMODULE, Base, Doubt, FileChange, Files, How
from handoff_drift.git.changed_files import changed_files, submodule_of
from handoff_drift.git.status import Dirty, read_status
from handoff_drift.task.history.attribution import Attribution
from handoff_drift.task.history.commits import History
from handoff_drift.task.history.copies import copied_files
from handoff_drift.task.pin.fingerprint import fingerprint
from handoff_drift.task.pin.pin import Start


def changes_since(history: History, dirty: dict[str, Dirty]) -> tuple[Base, Files]:
    git, start = history.git, history.start
    try:
        files = changed_files(git, start.commit, dirty)
    except DriftError:
        if start.commit and not git.commit(start.commit):
            message = f"The task's starting commit {start.commit[:7]} is gone. Give the task's start with --base."
            raise DriftError(message) from None
        raise
    base = Base(start.commit, start.why)
    if start.commit and not history.is_straight:
        commit, files = Attribution(history, start.commit, dirty).sort_out(files)
        if commit != start.commit:
            base = Base(commit, f"began at {start.commit[:7]}, then moved by a merge, rebase or checkout")
    for path in list(copied_files(history, files.values())):
        del files[path]
    for change in list(files.values()):
        if _is_not_updated_yet(history, change):
            del files[change.path]
    return base, files


def _is_not_updated_yet(history: History, change: FileChange) -> bool:
    """A pull moves a submodule's pointer, and leaves its checkout where it was until `git submodule update`."""
    git, start = history.git, history.start.commit
    inner = None if change.new.blob or change.between else submodule_of(git, change)
    if not (inner and start and git.head):
        return False
    pointers = {git.text("rev-parse", "-q", "--verify", f"{start}:{change.path}", may_fail=True)}
    pointers.update(written.blob for written in git.writes(git.head, f"^{start}", paths=[change.path]))
    return inner.head in pointers and not read_status(inner).dirty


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
