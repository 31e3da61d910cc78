"""Tells later whether a file that git cannot vouch for has changed."""

import os
from functools import partial
from pathlib import Path

from handoff_drift.git.hashes import hash_of
from handoff_drift.git.repository import Git
from handoff_drift.git.status import read_status
from handoff_drift.git.worktree import find_worktree
from handoff_drift.hosts.settings_files import is_settings_file, without_drift_hooks

_PIECE = 1 << 18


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
        if is_settings_file(path):
            # `drift install` is no part of any task.
            return hash_of([without_drift_hooks(path, file.read_bytes())])
        with file.open("rb") as content:
            digest = hash_of(iter(partial(content.read, _PIECE), b""))
        return digest + ("+x" if file.stat().st_mode & 0o100 else "")
    except OSError:
        return "unreadable"


def _repository_fingerprint(folder: Path) -> str:
    """For a submodule or a nested repository, which git shows as one path."""
    worktree = find_worktree(str(folder))
    if worktree is None or not folder.samefile(worktree.root):
        return "folder"
    inner = Git(worktree)
    state = [inner.head, *((path, fingerprint(worktree.root, path)) for path in sorted(read_status(inner).dirty))]
    return hash_of([ascii(state).encode()])
