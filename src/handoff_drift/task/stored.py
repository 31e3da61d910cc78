"""Whole-file reads and writes. A reader sees the old content or the new, never a part."""

import contextlib
import json
import os
import shutil
import time
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

import msgspec

from handoff_drift.errors import DriftError

T = TypeVar("T")

_LOCK_SECONDS = 20


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def write_atomically(path: str | Path, data: bytes) -> None:
    """Writes through a symbolic link, and keeps the file's permissions."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            with contextlib.suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise DriftError(f"Cannot write {path}: {error.strerror}. Check the folder's permissions.") from error


def save(path: str | Path, value: object) -> None:
    # msgspec's encoder refuses the lone surrogates that stand for a file name that is not UTF-8.
    write_atomically(path, json.dumps(msgspec.to_builtins(value), indent=1).encode() + b"\n")


def load(path: str | Path, kind: type[T], next_step: str) -> T | None:
    """None if there is no such file."""
    try:
        stored = json.loads(Path(path).read_bytes())
        if isinstance(stored, dict) and isinstance(version := stored.get("version"), int) and version > 1:
            raise DriftError(f"{path} was written by a newer drift (format {version}). Upgrade drift.")
        return msgspec.convert(stored, kind)
    except FileNotFoundError:
        return None
    except (OSError, ValueError, RecursionError, msgspec.ValidationError) as error:
        raise DriftError(f"{path} is damaged ({error}). {next_step}") from error


@contextlib.contextmanager
def locked(path: str) -> Iterator[None]:
    """The system frees the lock when its holder dies."""
    # Not filelock: its import takes a fifth of a hook's time.
    import locket

    lock = locket.lock_file(path, timeout=_LOCK_SECONDS, retry_period=0.01)
    try:
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except (OSError, locket.LockError) as error:
        reason = error.strerror if isinstance(error, OSError) else "another drift holds it"
        raise DriftError(f"Cannot lock {path}: {reason}. Check the permissions, or try again.") from error
    try:
        yield
    finally:
        lock.release()


def remove_if_older(files: Iterable[Path], seconds: float) -> None:
    for file in files:
        with contextlib.suppress(OSError):
            if time.time() - file.stat().st_mtime > seconds:
                file.unlink()


def drafts(folder: Path) -> Iterator[Path]:
    """What killed writers left behind, and what live ones are still writing."""
    return folder.glob("**/.*.tmp")
