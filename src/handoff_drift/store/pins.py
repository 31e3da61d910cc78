"""Pins: one file for each open task, and one for each closed task."""

from pathlib import Path

from handoff_drift.model.pin import Closed, Pin
from handoff_drift.store.files import load, save
from handoff_drift.store.worktree import Worktree

_IF_DAMAGED = "The pin no longer holds. The user can run `drift close` to set it aside, then pin the task again."


def pin_files(worktree: Worktree) -> list[Path]:
    return sorted(Path(worktree.state("pins")).glob("*.json"))


def load_pin(file: Path) -> Pin | None:
    return load(file, Pin, _IF_DAMAGED)


def load_pins(worktree: Worktree) -> list[Pin]:
    return [pin for file in pin_files(worktree) if (pin := load_pin(file))]


def save_pin(worktree: Worktree, pin: Pin) -> None:
    save(worktree.state("pins", f"{pin.id}.json"), pin)


def save_closed(worktree: Worktree, name: str, closed: Closed) -> None:
    save(worktree.state("closed", f"{name}.json"), closed)
    if closed.pin:
        Path(worktree.state("pins", f"{closed.pin.id}.json")).unlink(missing_ok=True)


def load_closed(worktree: Worktree) -> list[Closed]:
    """Newest first."""
    files = sorted(Path(worktree.state("closed")).glob("*.json"), reverse=True)
    return [closed for file in files if (closed := load(file, Closed, "Delete it: the task is closed."))]
