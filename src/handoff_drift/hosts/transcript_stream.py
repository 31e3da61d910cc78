"""Streams a transcript, or a part of one, through the reader for its records."""

import codecs
import io
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from handoff_drift.errors import DriftError
from handoff_drift.hosts.claude import transcript as claude
from handoff_drift.hosts.codex import transcript as codex
from handoff_drift.hosts.session import Session
from handoff_drift.hosts.transcripts.format import UNREADABLE, RecordReader
from handoff_drift.hosts.transcripts.tally import Tally

FORMATS = (claude.FORMAT, codex.FORMAT)
MAX_LINE = 64_000_000


def read_transcript(path: Path) -> Session:
    reading = _Reading(path)
    reading.read(0, None)
    if reading.reader is None:
        *others, last = (format.title for format in FORMATS)
        raise DriftError(
            f"{path} holds no {', '.join(others)} or {last} record. Give a .jsonl transcript as the host wrote it "
            "(UTF-8, not compressed), or `--transcript latest`."
        )
    return reading.tally.result()


def read_from(path: Path, offset: int, length: int | None = None) -> tuple[Session, int]:
    """What lies after an offset, and the offset of the end of the last whole line that was read."""
    reading = _Reading(path)
    end = reading.read(offset, length)
    return reading.tally.result(), end


class _Reading:
    """The first reader that knows a record gets the rest of the file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.tally = Tally()
        self.candidates = [format.reader(self.tally, path) for format in FORMATS]
        self.reader: RecordReader | None = None

    def read(self, offset: int, length: int | None) -> int:
        try:
            with io.BufferedReader(io.FileIO(self.path), 1 << 18) as file:
                if offset:
                    file.seek(offset)
                elif file.peek(3).startswith(codecs.BOM_UTF8):
                    offset = len(file.read(3))
                if length is not None:
                    part = file.read(length)
                    return offset + len(part) - self._read_lines(iter(io.BytesIO(part)))
                unfinished = self._read_lines(iter(partial(file.readline, MAX_LINE), b""))
                return file.seek(0, os.SEEK_CUR) - unfinished if file.seekable() else 0
        except OSError as error:
            raise DriftError(f"Cannot read the transcript {self.path}: {error.strerror}. Check the path.") from error

    def _read_lines(self, lines: Iterator[bytes]) -> int:
        """Returns the length of the last line, if the host has not finished it."""
        line = b""
        for line in lines:
            if len(line) == MAX_LINE:
                raise DriftError(f"{self.path} has a line over the limit of 64 MB. Is it a transcript?")
            if self.reader is None:
                self.reader = self._reader_of(line)
                continue
            # Not `suppress`, which would make an object and two calls for each line.
            try:
                self.reader.read(line)
            except UNREADABLE:
                continue
        return 0 if line.endswith(b"\n") else len(line)

    def _reader_of(self, line: bytes) -> RecordReader | None:
        for reader in self.candidates:
            with suppress(*UNREADABLE):
                if reader.read(line):
                    return reader
        return None
