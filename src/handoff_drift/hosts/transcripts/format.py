"""What a host's folder provides, so that its transcripts can be found and read."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Annotated, Protocol, TypeVar

from msgspec import DecodeError, Meta, Struct

from handoff_drift.git.worktree import find_worktree
from handoff_drift.hosts.transcripts.tally import Tally

T = TypeVar("T")
Tokens = Annotated[int, Meta(ge=0, lt=2**53)]

# What decoding a line of an unknown shape raises.
UNREADABLE = (ValueError, DecodeError, RecursionError)
_OPENING_LINES = 50


class RecordReader(Protocol):
    def read(self, line: bytes) -> bool:
        """Tells the tally what one record says. True if the record is plainly this host's. May raise UNREADABLE."""


class TranscriptFormat(Struct, frozen=True):
    title: str
    reader: Callable[[Tally, Path], RecordReader]
    # Where the host keeps its transcripts, and those of them that may be about the project at a root.
    home: Callable[[], Path]
    candidates: Callable[[Path], Iterable[Path]]
    # Given one of these and the root: whether it is a conversation in that project, and no subagent's.
    is_about: Callable[[Path, Path], bool]


def lies_in_project(folder: str, root: Path) -> bool:
    worktree = find_worktree(folder)
    return Path(worktree.root if worktree else os.path.realpath(folder)) == root


def opening_records(file: Path, decode: Callable[[bytes], T]) -> Iterator[T]:
    with file.open("rb") as lines:
        for line in islice(lines, _OPENING_LINES):
            with suppress(*UNREADABLE):
                yield decode(line)
