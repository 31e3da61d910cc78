"""The task's changes, as the checks get them."""

from msgspec import Struct

from handoff_drift.git.change import Base, FileChange
from handoff_drift.handoff.handoff import DonePath
from handoff_drift.paths.index import PathIndex


class Changes(Struct, frozen=True):
    base: Base
    files: list[FileChange]
    # The paths of Done, from the repository root.
    listings: list[DonePath] = []
    # Tracked files that share a name with a listing: they make a short name ambiguous.
    namesakes: frozenset[str] = frozenset()
    # Paths that are neither `unlisted` nor `untouched`.
    exempt: frozenset[str] = frozenset()
    # Changed files that are drift's own: the handoff, the settings, the hooks and the inputs.
    own_files: list[str] = []
    # Files that were dirty at the start and are still the same.
    excused: frozenset[str] = frozenset()
    # Git-ignored files that a rule names, where nothing recorded how they stood before.
    unwatched: list[str] = []
    # Folders that may hold any change, since they cannot be read.
    closed_folders: list[str] = []
    # The changes in the task's other worktrees, by the path from this one to each.
    elsewhere: dict[str, "Changes"] = {}
    # What the task committed on branches that are no longer checked out, by branch.
    left_behind: dict[str, list[FileChange]] = {}


def covered_paths(changes: Changes) -> set[str]:
    """The changed files that Done lists."""
    index = PathIndex([change.path for change in changes.files], changes.namesakes)
    return {path for listing in changes.listings for path in index.covered_by(listing.path)}
