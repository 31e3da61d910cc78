"""Text that users supply."""

import codecs
import os
import sys
from pathlib import Path

from handoff_drift.errors import DriftError

MAX_BYTES = 5_000_000


def read_text(path: Path, what: str, next_step: str = "Check the path.") -> str:
    return decode(read_bytes(path, what, next_step), f"The {what} {path}")


def read_bytes(path: Path, what: str, next_step: str) -> bytes:
    """Up to one byte past the limit."""
    try:
        is_pipe = os.name == "posix" and path.is_fifo()
        with open(path, "rb", opener=_without_waiting if is_pipe else None) as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise DriftError(f"Cannot read the {what} {path}: {error.strerror}. {next_step}") from error
    if is_pipe and not data:
        raise DriftError(f"The {what} {path} is a pipe that nothing writes to. Put a file in its place.")
    return data


def _without_waiting(pipe: str, flags: int) -> int:
    """Opening a named pipe would wait for a writer, perhaps for ever."""
    descriptor = os.open(pipe, flags | os.O_NONBLOCK)
    os.set_blocking(descriptor, True)
    return descriptor


def read_stdin(what: str) -> str:
    if sys.stdin is None:
        raise DriftError(f"Standard input is closed. Pipe the {what} in.")
    return decode(sys.stdin.buffer.read(MAX_BYTES + 1), f"The {what} on standard input")


def encoding_of(data: bytes) -> str:
    """PowerShell's `>` writes UTF-16 with a byte-order mark."""
    return "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"


def mentions_drift(data: bytes) -> bool:
    """In UTF-8 or UTF-16, also where the rest cannot be decoded."""
    return b"drift" in data.replace(b"\0", b"")


def decode(data: bytes, name: str) -> str:
    if len(data) > MAX_BYTES:
        raise DriftError(f"{name} is over the limit of 5 MB. Cut it down to the task's text.")
    try:
        text = data.decode(encoding_of(data))
    except UnicodeDecodeError as error:
        raise DriftError(f"{name} is not UTF-8 text (byte {error.start}). Save it as UTF-8.") from error
    if "\0" in text:
        raise DriftError(f"{name} is not UTF-8 text (it holds a NUL byte). Save it as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")
