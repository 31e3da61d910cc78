"""Planned changes to files, so that a dry run can show them."""

import os
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from handoff_drift.task.atomic import DRAFT_SUFFIX, write_atomically


class FileEdit(Struct, frozen=True):
    """None stands for no file."""

    path: Path
    before: str | None
    after: str | None
    # What the file's lines end in.
    newline: str = "\n"
    # Left behind, they would pass for signs that the project uses the host.
    removes_empty_folders: bool = False

    @property
    def changes(self) -> bool:
        return self.before != self.after

    def apply(self) -> None:
        if self.after is not None:
            write_atomically(self.path, self.after.replace("\n", self.newline).encode(errors="surrogateescape"))
            _remove_dead_drafts(self.path)
            return
        self.path.unlink(missing_ok=True)
        if self.removes_empty_folders:
            with suppress(OSError):
                os.removedirs(self.path.parent)


def _remove_dead_drafts(path: Path) -> None:
    """What a killed install left would show as a changed file."""
    if os.name != "posix":
        # On Windows, signal 0 is no harmless question: https://docs.python.org/3/library/os.html#os.kill
        return
    for draft in path.parent.glob(f".{path.name}.*{DRAFT_SUFFIX}"):
        writer = draft.suffixes[-2].removeprefix(".")
        with suppress(ValueError, OverflowError, PermissionError):
            try:
                os.kill(int(writer), 0)
            except ProcessLookupError:
                draft.unlink(missing_ok=True)
