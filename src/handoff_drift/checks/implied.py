"""Files that honest work changes without saying so."""

from collections.abc import Collection

from handoff_drift.git.change import FileChange


def implied_files(files: list[FileChange], listed: Collection[str], handoff: str) -> dict[str, str]:
    """Each with the reason."""
    return {}
