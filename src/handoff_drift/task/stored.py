"""Stored files: typed, versioned JSON."""

import json
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar, get_args, get_type_hints

import msgspec

from handoff_drift.errors import DriftError
from handoff_drift.task.atomic import write_atomically

T = TypeVar("T")


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def save(path: str | Path, value: object) -> None:
    # msgspec's encoder refuses the lone surrogates that stand for a file name that is not UTF-8.
    write_atomically(path, json.dumps(msgspec.to_builtins(value), indent=1).encode() + b"\n")


def load(path: str | Path, kind: type[T], next_step: str) -> T | None:
    """None if there is no such file."""
    try:
        stored = json.loads(Path(path).read_bytes())
        if isinstance(stored, dict) and isinstance(version := stored.get("version"), int) and version > _newest(kind):
            raise DriftError(f"{path} was written by a newer drift (format {version}). Upgrade drift.")
        return msgspec.convert(stored, kind)
    except FileNotFoundError:
        return None
    except (OSError, ValueError, RecursionError, msgspec.ValidationError) as error:
        raise DriftError(f"{path} is damaged ({error}). {next_step}") from error


def _newest(kind: type) -> int:
    """Each stored type lists the formats that it reads, as `version: Literal[1, 2]`."""
    versions: tuple[int, ...] = get_args(get_type_hints(kind)["version"])
    return max(versions)
