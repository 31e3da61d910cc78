"""The files that differ from a commit: committed since, staged, unstaged or untracked."""

import os

from msgspec.structs import replace

from handoff_drift.git.change import SUBMODULE, FileChange, Files, How, Version
from handoff_drift.git.contents import blob_id
from handoff_drift.git.repository import Git
from handoff_drift.git.status import Dirty, read_status
from handoff_drift.git.worktree import find_worktree


def changed_files(git: Git, base: str | None, dirty: dict[str, Dirty]) -> Files:
    """A change that only the index or the working tree takes back is still one: a push would carry it."""
    committed = git.tree_diff(base, git.head)
    changes = {}
    for path in sorted(committed.keys() | dirty.keys()):
        state = dirty.get(path)
        old = committed[path].old if path in committed else dirty[path].head
        # Newest first.
        versions = [_on_disk(git, path, state, old), state.index, state.head] if state else [committed[path].new]
        differing = list(dict.fromkeys(version for version in versions if not _is_same(old, version)))
        if not differing:
            continue
        new, *between = differing
        against = None if state and state.untracked else base or git.empty_tree
        undone = new != versions[0]
        changes[path] = FileChange(path, _how(old, new), against, old, new, undone=undone, between=tuple(between))
    return changes


def committed_changes(git: Git, base: str | None, tip: str) -> Files:
    differing = git.tree_diff(base, tip).items()
    return {path: FileChange(path, _how(pair.old, pair.new), base, pair.old, pair.new) for path, pair in differing}


def _on_disk(git: Git, path: str, state: Dirty, old: Version) -> Version:
    if not state.worktree_differs:
        return state.index
    # Status says that the file differs from the index, but not whether only in its mode, nor how it stands to `old`.
    may_be_old = old.is_file and (state.index != old or state.worktree_mode != old.mode)
    if may_be_old and blob_id(os.path.join(git.worktree.root, path), like=old.blob) == old.blob:
        return Version(state.worktree_mode, old.blob)
    return Version(state.worktree_mode, "")


def _is_same(old: Version, new: Version) -> bool:
    return old == new or not (old.exists or new.exists)


def _how(old: Version, new: Version) -> How:
    if not new.exists:
        return How.DELETED
    if not old.exists:
        return How.ADDED
    return How.MODE_CHANGED if old.blob == new.blob else How.CHANGED


def with_submodules(git: Git, changes: Files) -> Files:
    """Puts the files that changed inside a submodule in its place, where it is checked out."""
    found = {}
    for path, change in changes.items():
        inner = submodule_of(git, change)
        files = {}
        if inner and inner.commit(change.old.blob):
            files = with_submodules(inner, changed_files(inner, change.old.blob, read_status(inner).dirty))
        for name, file in files.items():
            holder = f"{path}/{file.submodule}".rstrip("/")
            found[f"{path}/{name}"] = replace(file, path=f"{path}/{name}", submodule=holder, doubt=change.doubt)
        if not files:
            found[path] = change
    return found


def submodule_of(git: Git, change: FileChange) -> Git | None:
    if not change.old.mode == change.new.mode == SUBMODULE:
        return None
    worktree = find_worktree(os.path.join(git.worktree.root, change.path))
    return Git(worktree) if worktree and worktree.root != git.worktree.root else None
