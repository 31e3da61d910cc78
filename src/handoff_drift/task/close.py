"""Ends a task, so that its rules never reach the next one. Nothing is deleted."""

import re
import shutil
from contextlib import nullcontext, suppress
from itertools import chain, count
from pathlib import Path

from msgspec import Struct

from handoff_drift.errors import DriftError
from handoff_drift.git.repository import Git
from handoff_drift.handoff.handoff import ARCHIVE, Handoff, required_texts
from handoff_drift.task.atomic import locked, write_atomically
from handoff_drift.task.changes.listings import is_own
from handoff_drift.task.pin.amendments import continues
from handoff_drift.task.pin.pin import Closed, Pin
from handoff_drift.task.pin.store import forget_start, load_pin, pin_files, save_closed
from handoff_drift.task.place import Place, record_path
from handoff_drift.task.project import Project
from handoff_drift.task.sources import Sources, find_sources
from handoff_drift.task.stored import now


class Closing(Struct, frozen=True):
    title: str
    archived: list[str]
    # A handoff that is not drift's to move.
    left_in_place: str | None
    damaged_pins: int
    # The titles of the tasks that are still open.
    still_pinned: list[str]


def close_task(project: Project, given: Path | None) -> Closing:
    with locked(project.home.state("lock")) if project.home else nullcontext():
        damaged = _set_damaged_aside(Git(project.home)) if project.home else 0
        project = _owner(project, given)
        sources = find_sources(project, given, tolerant=True)
        pin, others = _pin_to_close(sources, given)
        handoff = Handoff(sources.name)
        with suppress(DriftError):
            handoff = sources.read_handoff()
        is_there = sources.file.is_file()
        if pin and handoff.required and not continues(pin, handoff):
            # The file holds the next task already.
            handoff, is_there = Handoff(sources.name), False
        if not is_there and pin is None and not damaged:
            raise DriftError(f"There is no task to close: no pin here, and no handoff at {sources.name}.")
        title = handoff.title or (pin.title if pin else "")
        is_movable = is_there and _is_drifts_to_move(project, sources)
        archived = _archive(project, sources.file if is_movable else None, pin, handoff, title)
        if project.git:
            _close_state(project.git, pin, handoff, archived, is_last=not others)
    left = sources.name if is_there and not is_movable else None
    return Closing(title, archived, left, damaged, [other.title for other in others])


def _owner(project: Project, given: Path | None) -> Project:
    """In a worktree, the task of its home, unless its own handoff holds another."""
    if project.place is None or not project.is_away:
        return project
    sources = find_sources(project, given, tolerant=True)
    owner = project.place.home if sources.pin or sources.is_borrowed else project.place.worktree
    return Project(Place(owner, owner))


def _pin_to_close(sources: Sources, given: Path | None) -> tuple[Pin | None, list[Pin]]:
    """With the pins that stay. An open task can be closed from a branch that has another handoff checked out."""
    others = sources.other_pins
    if sources.pin or given or not others:
        return sources.pin, others
    return others[-1], others[:-1]


def _is_drifts_to_move(project: Project, sources: Sources) -> bool:
    """A file such as AGENTS.md or a planning tool's story has a life beyond the task."""
    named = project.name_of(project.root / sources.settings.handoff.replace("\\", "/"))
    return is_own(sources.name) or (sources.name == named and project.holds(sources.file))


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


def _archive(project: Project, file: Path | None, pin: Pin | None, handoff: Handoff, title: str) -> list[str]:
    slug = "-".join(re.findall(r"[^\W_]+", title.lower())[:6])[:60] or "handoff"
    stem = project.root / ARCHIVE / f"{now()[:10]}-{slug}"
    archived = []
    project.refuse_link_out(ARCHIVE)
    if file:
        archived.append(_unused(stem, ".md"))
        _move(file, archived[-1])
    if pin and not set(required_texts(pin.items)) <= set(required_texts(handoff.items)):
        archived.append(_unused(stem, ".pinned.md"))
        write_atomically(archived[-1], pin.source.encode())
    return [path.relative_to(project.root).as_posix() for path in archived]


def _close_state(git: Git, pin: Pin | None, handoff: Handoff, archived: list[str], is_last: bool) -> None:
    worktree = git.worktree
    stem = Path(worktree.state("closed", re.sub(r"\D", "", now())))
    name = _unused(stem, ".json").stem
    items = pin.items if pin else list(handoff.items)
    save_closed(worktree, name, Closed(version=2, at=now(), archive=next(iter(archived), None), items=items, pin=pin))
    if pin:
        git.keep(pin.id, None)
    if is_last:
        forget_start(worktree)
    if (record := Path(record_path(worktree, pin.id if pin else None))).exists():
        _move(record, stem.with_name(f"{name}.record"))


def _unused(stem: Path, suffix: str) -> Path:
    names = chain([Path(f"{stem}{suffix}")], (Path(f"{stem}-{number}{suffix}") for number in count(2)))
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
