"""Keeps a personal settings file out of git, through the repository's `info/exclude`."""

from enum import StrEnum

from handoff_drift.git.repository import Git
from handoff_drift.setup.edits import FileEdit


class ExclusionNote(StrEnum):
    """The comment above an entry. It records whether drift made the file or found it."""

    MADE = "# drift install"
    FOUND = "# drift install, until drift uninstall"


def exclude(git: Git, name: str, note: ExclusionNote) -> FileEdit:
    before = _exclusions(git)
    after = before
    if not any(_entry(known, name) in before for known in ExclusionNote):
        if after and not after.endswith("\n"):
            after += "\n"
        after += _entry(note, name)
    return FileEdit(git.exclude_file(), before, after)


def include(git: Git, name: str, *notes: ExclusionNote) -> FileEdit:
    """Takes out the file's entry, if it has one of these notes."""
    before = _exclusions(git)
    after = before
    for note in notes:
        after = after.replace(_entry(note, name), "")
    return FileEdit(git.exclude_file(), before, after)


def _entry(note: ExclusionNote, name: str) -> str:
    return f"{note}\n/{name}\n"


def _exclusions(git: Git) -> str:
    path = git.exclude_file()
    return path.read_bytes().decode(errors="surrogateescape") if path.exists() else ""
