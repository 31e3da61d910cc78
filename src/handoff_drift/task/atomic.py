"""Whole-file writes, and locks. A reader sees the old content or the new, never a part.

The hook on each message writes through this, so it imports as little as it can.
"""

import os
import stat
import time
from contextlib import contextmanager, suppress

from handoff_drift.errors import DriftError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

DRAFT_SUFFIX = ".tmp"
_LOCK_SECONDS = 20
_REPLACE_SECONDS = 2
_READERS_BLOCK = os.name == "nt"


def write_atomically(path: "str | os.PathLike[str]", data: bytes, *, durable: bool = True, mode: int = 0o666) -> None:
    """Writes through a symbolic link. `durable` waits for the disk. A file that is there keeps its own `mode`."""
    target = os.path.realpath(path)
    folder, name = os.path.split(target)
    draft = os.path.join(folder, f".{name}.{os.getpid()}{DRAFT_SUFFIX}")
    try:
        os.makedirs(folder, exist_ok=True)
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            with suppress(FileNotFoundError):
                os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        _replace(draft, target, data)
    except OSError as error:
        with suppress(OSError):
            os.unlink(draft)
        raise DriftError(f"Cannot write {path}: {error.strerror}. Check the folder's permissions.") from error


def _replace(draft: str, target: str, data: bytes) -> None:
    """Windows refuses while a reader has the target open: https://github.com/numba/numba/pull/2041"""
    deadline = time.monotonic() + _REPLACE_SECONDS
    while time.monotonic() < deadline:
        try:
            return os.replace(draft, target)
        except PermissionError:
            if not _READERS_BLOCK:
                raise
            time.sleep(0.01)
    # It does let the file be written in place, which is better than losing the write to a reader that never lets go.
    with open(target, "wb") as file:
        file.write(data)
    return os.unlink(draft)


@contextmanager
def locked(path: str) -> "Iterator[None]":
    """The system frees the lock when its holder dies."""
    # Not filelock: its import takes a fifth of a hook's time.
    import locket

    lock = locket.lock_file(path, timeout=_LOCK_SECONDS, retry_period=0.01)
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        lock.acquire()
    except (OSError, locket.LockError) as error:
        reason = error.strerror if isinstance(error, OSError) else "another drift holds it"
        raise DriftError(f"Cannot lock {path}: {reason}. Check the permissions, or try again.") from error
    try:
        yield
    finally:
        lock.release()
