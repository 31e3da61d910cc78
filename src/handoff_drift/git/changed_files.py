"""The files that differ from a commit: committed since, staged, unstaged or untracked."""

from handoff_drift.git.change import FileChange, How
from handoff_drift.git.repository import ABSENT, Dirty, Git, Version

_FILE_MODES = {"100644", "100755"}


def changed_files(git: Git, base: str | None, dirty: dict[str, Dirty]) -> dict[str, FileChange]:
    committed = git.tree_diff(base, git.head)
    # Status does not say whether a file with a new mode has new content too.
    blobs = git.blobs([path for path, state in dirty.items() if {state.index.mode, state.worktree_mode} == _FILE_MODES])
    changes = {}
    for path in sorted(committed.keys() | dirty.keys()):
        old = committed[path][0] if path in committed else dirty[path].head
        state = dirty.get(path)
        new = state.index if state else committed[path][1]
        if state and state.worktree_differs:
            on_disk = Version(state.worktree_mode, blobs.get(path, ""))
            # A file that was added and then removed from the disk is still in the index.
            new = new if old.mode == on_disk.mode == ABSENT else on_disk
        if new != old:
            against = None if state and state.untracked else base or git.empty_tree
            changes[path] = FileChange(path, _how(old, new), against)
    return changes


def _how(old: Version, new: Version) -> How:
    if new.mode == ABSENT:
        return "deleted"
    if old.mode == ABSENT:
        return "added"
    return "mode changed" if old.blob == new.blob else "changed"
