"""The hooks' record of each task."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from handoff_drift.errors import DriftError
from handoff_drift.git.worktree import Worktree
from handoff_drift.handoff.handoff import Item, required_texts
from handoff_drift.task.atomic import locked
from handoff_drift.task.identity import mostly_shared
from handoff_drift.task.pin.pin import Pin
from handoff_drift.task.place import record_path
from handoff_drift.task.record import Record
from handoff_drift.task.stored import load, save

_MOST_RECITATIONS = 200


def load_record(worktree: Worktree, pin_id: str | None, items: list[Item]) -> Record | None:
    record = load(record_path(worktree, pin_id), Record, "Delete it: it holds only the hooks' counts.")
    # With no pin, a handoff replaced by the next task's must not inherit the record.
    if record and not pin_id and not mostly_shared(record.items, required_texts(items)):
        return None
    return record


@contextmanager
def updating_record(worktree: Worktree, pin_id: str | None, items: list[Item]) -> Iterator[Record]:
    """A damaged record is set aside, and the counts start again."""
    path = record_path(worktree, pin_id)
    with locked(worktree.state("records.lock")):
        try:
            record = load_record(worktree, pin_id, items) or Record(version=1)
        except DriftError:
            os.replace(path, f"{path}.damaged")
            record = Record(version=1)
        record.items = required_texts(items)
        yield record
        record.recitations = record.recitations[-_MOST_RECITATIONS:]
        save(path, record)


def adopt_record(worktree: Worktree, pin: Pin) -> None:
    """What the hooks saw before the pin belongs to the pinned task."""
    with suppress(DriftError, OSError):
        if load_record(worktree, None, pin.items):
            os.replace(record_path(worktree, None), record_path(worktree, pin.id))
