"""Planned changes to files, so that a dry run can show them."""

import os
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from handoff_drift.task.atomic import write_atomically


class FileEdit(Struct, frozen=True):
    """None stands for no file."""

    path: Path
    before: str | None
    after: str | None

    @property
    def changes(self) -> bool:
        return self.before != self.after

    def apply(self) -> None:
        if self.after is None:
            self.path.unlink(missing_ok=True)
        else:
            write_atomically(self.path, self.after.encode(errors="surrogateescape"))
            _remove_dead_drafts(self.path)


def _remove_dead_drafts(path: Path) -> None:
    """What a killed install left would show as a changed file."""
    if os.name != "posix":
        # On Windows, signal 0 is no harmless question: https://docs.python.org/3/library/os.html#os.kill
        return
    for draft in path.parent.glob(f".{path.name}.*.tmp"):
        writer = draft.suffixes[-2].removeprefix(".")
        with suppress(ValueError, OverflowError, PermissionError):
            try:
                os.kill(int(writer), 0)
            except ProcessLookupError:
                draft.unlink(missing_ok=True)
