"""Files that honest work changes without saying so: lock files, and a planning tool's own books. Never code."""

import posixpath
from collections.abc import Collection

from handoff_drift.git.change import FileChange, How
from handoff_drift.paths.lock_files import MANIFESTS, is_manifest_of
from handoff_drift.paths.planning import books_beside


def implied_files(
    files: list[FileChange], listed: Collection[str], handoff: str, carried: Collection[str] = ()
) -> dict[str, str]:
    """Each with the reason. `carried` are those that a pull request's checklist names."""
    is_bookkeeping = books_beside(handoff)
    implied = {}
    for change in files:
        path = change.path
        if path in listed or change.how == How.RESET:
            continue
        if is_bookkeeping(path):
            implied[path] = "the planning tool's own file, beside the handoff"
        elif path in carried:
            implied[path] = "drift's or the planning tool's own file, by the checklist"
        elif change.how != How.DELETED and (manifest := _listed_manifest(path, listed)):
            implied[path] = f"the lock file of {manifest}, which is in Done"
    return implied


def _listed_manifest(lock: str, listed: Collection[str]) -> str | None:
    """In the same folder or, as a workspace has one lock file for all its packages, below it."""
    folder, name = posixpath.split(lock)
    if name not in MANIFESTS:
        return None
    inside = (path for path in listed if path.startswith(posixpath.join(folder, "")))
    manifests = (path for path in inside if is_manifest_of(name, path.removeprefix(f"{folder}/")))
    return min(manifests, key=len, default=None)
