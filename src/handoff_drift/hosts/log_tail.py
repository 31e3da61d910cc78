"""Looks for a record near the end of a host's JSON Lines log. Idle hooks do this, so it parses only the hits."""

import mmap

from handoff_drift.text.quick_json import parse_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from handoff_drift.hosts.events import Payload

# What happened since the last hook lies within this, so the search need not grow with the log.
_TAIL_BYTES = 16_000_000


def records_holding(path: str, sign: bytes) -> "Iterator[tuple[Payload, Payload]]":
    """Each record whose line holds `sign`, newest first, and the one before it. Empty for an unreadable record."""
    try:
        with open(path, "rb") as file:
            log = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    except (OSError, ValueError):
        # At a conversation's start the log is missing or empty.
        return
    with log:
        floor, end = max(0, len(log) - _TAIL_BYTES), len(log)
        while (hit := log.rfind(sign, floor, end)) >= 0:
            end = _line_start(log, hit)
            before = _record_at(log, _line_start(log, end - 1)) if end else {}
            yield _record_at(log, end), before


def _line_start(log: mmap.mmap, position: int) -> int:
    return log.rfind(b"\n", 0, position) + 1


def _record_at(log: mmap.mmap, start: int) -> "Payload":
    log.seek(start)
    try:
        record = parse_json(log.readline().decode())
    except ValueError:
        return {}
    return record if isinstance(record, dict) else {}
