"""The handoff as the agent left it, while pre-commit has its unstaged edits put aside.

How it does that is in its `pre_commit/staged_files_only.py`.
"""

import os
from pathlib import Path

from handoff_drift.git.repository import Git
from handoff_drift.text.files import read_text


def unstashed_text(git: Git, name: str) -> str | None:
    """None unless pre-commit started this process, and has stashed an edit to that file."""
    patch = _patch_of_parent()
    if patch is None or not git.tracked(name):
        return None
    import tempfile

    with tempfile.TemporaryDirectory(prefix="drift-") as scratch:
        copy = Path(scratch, name)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(git.file_at("", name) or b"")
        git.run("-C", scratch, "apply", f"--include={name}", "--", str(patch), may_fail=True)
        return read_text(copy, "handoff") if copy.is_file() else None


def _patch_of_parent() -> Path | None:
    """pre-commit names it `patch<time>-<its process id>`."""
    if not os.environ.get("PRE_COMMIT"):
        return None
    cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    store = Path(os.environ.get("PRE_COMMIT_HOME") or os.path.join(cache, "pre-commit"))
    return max(store.absolute().glob(f"patch*-{os.getppid()}"), default=None)
