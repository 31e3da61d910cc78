"""Updates the task's record. The caller holds the lock."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from handoff_drift.agents.marks import log_fault
from handoff_drift.errors import DriftError
from handoff_drift.git.worktree import Worktree
from handoff_drift.handoff.handoff import Item, required_texts
from handoff_drift.task.record import Record
from handoff_drift.task.record_store import load_record, record_path
from handoff_drift.task.stored import save

_MOST_RECITATIONS, _MOST_RAISED = 200, 10_000


@contextmanager
def recording(worktree: Worktree, pin_id: str | None, items: list[Item]) -> Iterator[Record]:
    try:
        record = load_record(worktree, pin_id, items) or Record(version=1)
    except DriftError as error:
        log_fault(worktree, "reading the record", error)
        os.replace(record_path(worktree, pin_id), record_path(worktree, pin_id) + ".damaged")
        record = Record(version=1)
    record.items = required_texts(items)
    yield record
    record.recitations, record.raised = record.recitations[-_MOST_RECITATIONS:], record.raised[-_MOST_RAISED:]
    save(record_path(worktree, pin_id), record)
