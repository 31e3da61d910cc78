"""Pins: one file for each open task, and one for each closed task."""

import os
from pathlib import Path

import msgspec

from handoff_drift.errors import DriftError
from handoff_drift.git.worktree import Worktree
from handoff_drift.task.pin.pin import Closed, Pin, Start
from handoff_drift.task.place import BEGAN, Place
from handoff_drift.task.settings import Settings
from handoff_drift.task.stored import load, save

_IF_DAMAGED = "The pin no longer holds. The user can run `drift close` to set it aside, then pin the task again."


def pin_files(worktree: Worktree) -> list[Path]:
    folder = worktree.state("pins")
    try:
        # Not `glob`, which takes a folder that it cannot read for an empty one.
        return [Path(folder, name) for name in sorted(os.listdir(folder)) if name.endswith(".json")]
    except FileNotFoundError:
        return []
    except OSError as error:
        raise DriftError(f"Cannot read the pins in {folder}: {error.strerror}. Mend or remove it.") from error


def load_pin(file: Path) -> Pin | None:
    pin = load(file, Pin, _IF_DAMAGED)
    try:
        msgspec.convert(pin.settings if pin else {}, Settings)
    except msgspec.ValidationError as error:
        raise DriftError(f"{file} is damaged (settings: {error}). {_IF_DAMAGED}") from error
    return pin


def load_pins(worktree: Worktree) -> list[Pin]:
    return [pin for file in pin_files(worktree) if (pin := load_pin(file))]


def save_pin(worktree: Worktree, pin: Pin) -> None:
    save(worktree.state("pins", f"{pin.id}.json"), pin)


def load_start(file: str) -> Start | None:
    return load(file, Start, "Delete it: it holds only where the task began.")


def start_file(worktree: Worktree) -> str:
    """Where `drift init` leaves the start of a task that has no pin."""
    return worktree.state("start.json")


def forget_start(home: Worktree) -> None:
    joined = [Place(home, other).joined for other in home.others()]
    for file in (start_file(home), home.state(BEGAN), *joined):
        Path(file).unlink(missing_ok=True)


def save_closed(worktree: Worktree, name: str, closed: Closed) -> None:
    save(worktree.state("closed", f"{name}.json"), closed)
    if closed.pin:
        Path(worktree.state("pins", f"{closed.pin.id}.json")).unlink(missing_ok=True)


def load_closed(worktree: Worktree) -> list[Closed]:
    """Newest first."""
    files = sorted(Path(worktree.state("closed")).glob("*.json"), reverse=True)
    return [closed for file in files if (closed := load(file, Closed, "Delete it: the task is closed."))]
