"""The parts of a transcript that a hook reads. The loop goes on without one that cannot be read."""

import os
from collections.abc import Callable
from pathlib import Path

from handoff_drift.agents.marks import Marks, log_fault
from handoff_drift.errors import DriftError
from handoff_drift.hosts.session import Session

_TAILS = (256_000, 4_000_000, 64_000_000)


def transcript_size(marks: Marks) -> int:
    path = marks.event.transcript
    return os.path.getsize(path) if path and os.path.isfile(path) else 0


def transcript_since(marks: Marks, offset: int) -> tuple[Session, int]:
    """What lies after an offset, and where to go on from."""
    if transcript_size(marks) > offset:
        from handoff_drift.hosts.transcripts.stream import read_from

        try:
            return read_from(Path(marks.event.transcript or ""), offset)
        except DriftError as error:
            log_fault(marks.worktree, "reading the transcript", error)
    return Session(), offset


def transcript_tail(marks: Marks, enough: Callable[[Session], object]) -> Session:
    """As little of the end as it takes. Counts in the result cover only that part."""
    size = transcript_size(marks)
    for length in _TAILS:
        session = transcript_since(marks, max(0, size - length))[0]
        if length >= size or enough(session):
            break
    return session
