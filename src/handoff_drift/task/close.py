"""Ends a task, so that its rules never reach the next one. Nothing is deleted."""

import re
import shutil
from contextlib import nullcontext, suppress
from itertools import count
from pathlib import Path

from msgspec import Struct

from handoff_drift.errors import DriftError
from handoff_drift.git.repository import Git
from handoff_drift.git.worktree import Worktree
from handoff_drift.handoff.handoff import Handoff, required_texts
from handoff_drift.task.atomic import locked, write_atomically
from handoff_drift.task.find import find_sources
from handoff_drift.task.identity import is_same_task
from handoff_drift.task.pin.pin import Closed, Pin
from handoff_drift.task.pin.store import load_pin, pin_files, save_closed
from handoff_drift.task.project import Project
from handoff_drift.task.record_store import record_path
from handoff_drift.task.stored import now


class Closing(Struct, frozen=True):
    title: str
    archived: list[str]
    damaged_pins: int
    # The branches whose own tasks are still open.
    still_pinned: list[str]


def close_task(project: Project, given: Path | None) -> Closing:
    git = project.git
    with locked(git.worktree.state("lock")) if git else nullcontext():
        damaged = _set_damaged_aside(git) if git else 0
        sources = find_sources(project, given, tolerant=True)
        pin, others, file, name = sources.pin, sources.other_pins, sources.file, sources.name
        handoff = Handoff(name)
        with suppress(DriftError):
            handoff = sources.read_handoff()
        if git and pin is None:
            pin = next((other for other in others if _is_this_task(git, other, handoff)), None)
        if not file.is_file() and pin is None and not damaged:
            raise DriftError(f"There is no task to close: no pin here, and no handoff at {name}.")
        title = handoff.title or (pin.title if pin else "")
        archived = _archive(project, file, pin, handoff, title)
        if git:
            _close_state(git.worktree, pin, handoff, archived)
        if git and pin:
            git.keep(pin.id, None)
    return Closing(title, archived, damaged, [other.branch or "HEAD" for other in others if other is not pin])


def _is_this_task(git: Git, pin: Pin, handoff: Handoff) -> bool:
    """After the merge, the user closes the task from the default branch."""
    if not handoff.required:
        return pin.branch not in git.branches
    return is_same_task(pin.items, pin.title, handoff)


def _set_damaged_aside(git: Git) -> int:
    worktree, damaged = git.worktree, 0
    for file in pin_files(worktree):
        try:
            load_pin(file)
        except DriftError:
            _move(file, _unused(Path(worktree.state("closed", file.stem)), ".damaged"))
            git.keep(file.stem, None)
            damaged += 1
    return damaged


def _archive(project: Project, file: Path, pin: Pin | None, handoff: Handoff, title: str) -> list[str]:
    slug = "-".join(re.findall(r"[^\W_]+", title.lower())[:6])[:60] or "handoff"
    stem = project.root / ".agent" / "archive" / f"{now()[:10]}-{slug}"
    archived = []
    if file.is_file():
        archived.append(_unused(stem, ".md"))
        _move(file, archived[-1])
    if pin and not set(required_texts(pin.items)) <= set(required_texts(handoff.items)):
        archived.append(_unused(stem, ".pinned.md"))
        write_atomically(archived[-1], pin.source.encode())
    return [path.relative_to(project.root).as_posix() for path in archived]


def _close_state(worktree: Worktree, pin: Pin | None, handoff: Handoff, archived: list[str]) -> None:
    stem = Path(worktree.state("closed", re.sub(r"\D", "", now())))
    name = _unused(stem, ".json").stem
    items = pin.items if pin else list(handoff.items)
    save_closed(worktree, name, Closed(version=1, at=now(), archive=next(iter(archived), None), items=items, pin=pin))
    if (record := Path(record_path(worktree, pin.id if pin else None))).exists():
        _move(record, stem.with_name(f"{name}.record"))
    shutil.rmtree(worktree.state("agents"), ignore_errors=True)


def _unused(stem: Path, suffix: str) -> Path:
    names = (Path(f"{stem}{f'-{number}' * (number > 1)}{suffix}") for number in count(1))
    return next(name for name in names if not name.exists())


def _move(source: Path, target: Path) -> None:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if source.is_symlink():
            shutil.copyfile(source, target)
            source.unlink()
        else:
            shutil.move(source, target)
    except OSError as error:
        raise DriftError(f"Cannot move {source} to {target}: {error.strerror}. Check the permissions.") from error
