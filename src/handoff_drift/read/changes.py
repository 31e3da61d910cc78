"""The files that differ from a commit: committed since, staged, unstaged or untracked."""

import hashlib
import os
from pathlib import Path

from handoff_drift.model.changes import Change, How
from handoff_drift.read.git import ABSENT, Dirty, Git, Version
from handoff_drift.read.host_settings import HOST_FILES, without_drift_hooks


def changed_files(git: Git, base: str | None, dirty: dict[str, Dirty]) -> dict[str, Change]:
    committed = git.tree_diff(base, git.head)
    changes = {}
    for path in sorted(committed.keys() | dirty.keys()):
        old = committed[path][0] if path in committed else dirty[path].head
        state = dirty.get(path)
        if state is None:
            changes[path] = Change(path, _how(old, committed[path][1]), base or git.empty_tree)
        elif state.worktree_differs:
            how = _how(old, Version(state.worktree_mode, "" if old.mode == state.worktree_mode else old.blob))
            changes[path] = Change(path, how, None if state.untracked else base or git.empty_tree)
        elif state.index != old:
            changes[path] = Change(path, _how(old, state.index), base or git.empty_tree)
    return changes


def _how(old: Version, new: Version) -> How:
    if new.mode == ABSENT:
        return "deleted"
    if old.mode == ABSENT:
        return "added"
    return "mode changed" if old.blob == new.blob else "changed"


def fingerprint(root: str, path: str) -> str:
    """Changes when the file's content, link target or executable bit does."""
    file = Path(root, path)
    try:
        if file.is_symlink():
            return "link:" + os.readlink(file)
        if not file.is_file():
            return "folder" if file.exists() else "absent"
        if path in HOST_FILES:
            # `drift install` is no part of any task.
            return hashlib.sha256(without_drift_hooks(file.read_bytes())).hexdigest()
        with file.open("rb") as content:
            return hashlib.file_digest(content, "sha256").hexdigest() + ("+x" if file.stat().st_mode & 0o100 else "")
    except OSError:
        return "unreadable"
