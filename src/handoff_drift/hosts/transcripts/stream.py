"""Streams a transcript, or a part of one, through the reader for its records."""

import codecs
import io
import os
from functools import partial
from pathlib import Path

import msgspec

from handoff_drift.errors import DriftError
from handoff_drift.hosts.claude.transcript import ClaudeReader
from handoff_drift.hosts.codex.transcript import CodexReader
from handoff_drift.hosts.session import Session
from handoff_drift.hosts.transcripts.record import Record
from handoff_drift.hosts.transcripts.tally import Tally

MAX_LINE = 64_000_000

# Lax, so that a count written as 900.0 does not lose its record, which may be a compaction.
decode_record = msgspec.json.Decoder(Record, strict=False).decode


def read_transcript(path: Path) -> Session:
    tally = _tally(path, 0)[0]
    if not tally.known_records:
        raise DriftError(
            f"{path} holds no Claude Code or Codex record. Give a .jsonl transcript as the host wrote it "
            "(UTF-8, not compressed), or `--transcript latest`."
        )
    return tally.result()


def read_from(path: Path, offset: int) -> tuple[Session, int]:
    """What lies after an offset, and the offset of the end of its last whole line."""
    tally, end = _tally(path, offset)
    return tally.result(), end


def _tally(path: Path, offset: int) -> tuple[Tally, int]:
    tally = Tally()
    handlers = ClaudeReader(tally, path.name.startswith("agent-")).handlers | CodexReader(tally).handlers
    line = b"\n"
    try:
        with io.BufferedReader(io.FileIO(path), 1 << 18) as file:
            if offset:
                file.seek(offset)
            elif file.peek(3).startswith(codecs.BOM_UTF8):
                file.read(3)
            for line in iter(partial(file.readline, MAX_LINE), b""):
                try:
                    record = decode_record(line)
                    if handler := handlers.get(record.type):
                        handler(record)
                        tally.known_records += 1
                except (ValueError, msgspec.DecodeError, RecursionError):
                    if len(line) == MAX_LINE:
                        raise DriftError(f"{path} has a line over the limit of 64 MB. Is it a transcript?") from None
            end = file.seek(0, os.SEEK_CUR) if file.seekable() else 0
    except OSError as error:
        raise DriftError(f"Cannot read the transcript {path}: {error.strerror}. Check the path.") from error
    return tally, end if line.endswith(b"\n") else end - len(line)
