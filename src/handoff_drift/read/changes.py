"""The files that differ from a commit: committed since, staged, unstaged or untracked."""

import hashlib
import os
from pathlib import Path

from handoff_drift.model.changes import Change, How
from handoff_drift.read.git import ABSENT, Dirty, Git, Version
from handoff_drift.read.host_settings import HOST_FILES, without_drift_hooks
from handoff_drift.store.worktree import find_worktree

_FILE_MODES = {"100644", "100755"}


def changed_files(git: Git, base: str | None, dirty: dict[str, Dirty]) -> dict[str, Change]:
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
            changes[path] = Change(path, _how(old, new), against)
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
        if (file / ".git").exists():
            return _repository_fingerprint(file)
        if not file.is_file():
            return "folder" if file.exists() else "absent"
        if path in HOST_FILES:
            # `drift install` is no part of any task.
            return hashlib.sha256(without_drift_hooks(file.read_bytes())).hexdigest()
        with file.open("rb") as content:
            return hashlib.file_digest(content, "sha256").hexdigest() + ("+x" if file.stat().st_mode & 0o100 else "")
    except OSError:
        return "unreadable"


def _repository_fingerprint(folder: Path) -> str:
    """For a submodule or a nested repository, which git shows as one path."""
    worktree = find_worktree(str(folder))
    if worktree is None or not folder.samefile(worktree.root):
        return "folder"
    inner = Git(worktree)
    state = [inner.head, *((path, fingerprint(worktree.root, path)) for path in sorted(inner.status()))]
    return hashlib.sha256(ascii(state).encode()).hexdigest()
