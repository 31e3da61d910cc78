"""The parts of a transcript that a hook reads. The loop goes on without one that cannot be read."""

import os
from collections.abc import Callable
from pathlib import Path

from handoff_drift.agents.faults import log_fault
from handoff_drift.errors import DriftError
from handoff_drift.git.worktree import Worktree
from handoff_drift.hosts.events import Event
from handoff_drift.hosts.session import Session

_TAILS = (256_000, 4_000_000, 64_000_000)


def transcript_size(event: Event) -> int:
    path = event.transcript
    return os.path.getsize(path) if path and os.path.isfile(path) else 0


def transcript_since(worktree: Worktree, event: Event, offset: int, length: int | None = None) -> tuple[Session, int]:
    """What lies after an offset, and where to go on from."""
    if event.transcript and transcript_size(event) > offset:
        # Most calls find nothing new, and need not build the readers.
        from handoff_drift.hosts.transcript_stream import read_from

        try:
            return read_from(Path(event.transcript), offset, length)
        except DriftError as error:
            log_fault(worktree, "reading the transcript", error)
    return Session(), offset


def transcript_tail(worktree: Worktree, event: Event, enough: Callable[[Session], object]) -> Session:
    """As little of the end as it takes. Counts in the result cover only that part."""
    size = transcript_size(event)
    for length in _TAILS:
        session, _ = transcript_since(worktree, event, max(0, size - length))
        if length >= size or enough(session):
            break
    return session
