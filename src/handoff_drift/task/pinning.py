"""`drift pin`: fixes a task's terms and starting point, or amends the terms."""

import os
import re
from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict, replace

from handoff_drift.errors import DriftError
from handoff_drift.git.base import choose_base
from handoff_drift.git.repository import Git
from handoff_drift.git.status import read_status
from handoff_drift.handoff.handoff import Handoff
from handoff_drift.task.atomic import locked
from handoff_drift.task.changes.ignored import fingerprint_named_files
from handoff_drift.task.changes.listings import listings
from handoff_drift.task.find import need_items, with_bans
from handoff_drift.task.identity import is_same_task
from handoff_drift.task.pin.amendments import amendments_between, continues
from handoff_drift.task.pin.find import reread
from handoff_drift.task.pin.pin import Amendment, Pin
from handoff_drift.task.pin.store import forget_start, load_closed, save_pin
from handoff_drift.task.place import Place
from handoff_drift.task.project import Project
from handoff_drift.task.record_store import adopt_record
from handoff_drift.task.sources import Sources, find_sources, find_start
from handoff_drift.task.start import followed_branch, join, mark_beginning, take_start
from handoff_drift.task.stored import now
from handoff_drift.task.task import Task


class Pinned(Struct, frozen=True):
    pin: Pin
    task: Task
    # None for a first pin.
    amendments: list[Amendment] | None


def pin_task(project: Project, handoff_file: Path | None, base: str | None) -> Pinned:
    owner = _owner(project, handoff_file)
    git = owner.need_git("`drift pin`")
    home = owner.home or git.worktree
    with locked(home.state("lock")):
        sources = find_sources(owner, handoff_file, pinning=True)
        task = _task_to_pin(owner, sources)
        old = task.pin
        pin = _amended(Git(home), old, task, sources, base) if old else _first(git, task, sources, base)
        save_pin(home, pin)
        Git(home).keep(pin.id, pin.commit)
        if old is None:
            adopt_record(home, pin)
    if old is None and project.is_away and owner.root != project.root:
        join(project)
    return Pinned(pin, task, pin.amendments[len(old.amendments) :] if old else None)


def preview_pin(project: Project) -> list[str]:
    """What `drift pin` would change, a line for each thing. Nothing is written."""
    owner = _owner(project, None)
    sources = find_sources(owner, pinning=True)
    task = _task_to_pin(owner, sources)
    if task.pin is None:
        return [f"pinned: {item.text}" for item in task.required]
    amended = _with_terms(task.pin, task, sources)
    return [amendment.line for amendment in amendments_between(task.pin, amended, str(owner.root))]


def _owner(project: Project, given: Path | None) -> Project:
    """A worktree gets a pin of its own for a handoff of its own. The task's tracked handoff is every worktree's."""
    if project.place is None or not project.is_away:
        return project
    sources = find_sources(project, given, pinning=True)
    home, worktree = project.place.home, project.place.worktree
    if sources.is_borrowed:
        return Project(Place(home, home))
    if sources.pin and project.need_git("`drift pin`").tracked(sources.name):
        return project
    return Project(Place(worktree, worktree))


def _task_to_pin(project: Project, sources: Sources) -> Task:
    handoff = sources.read_handoff()
    need_items(handoff)
    old = sources.pin or next(iter(sources.other_pins), None)
    if old and not _is_amendment(project, old, handoff, sources):
        raise DriftError(
            f'The task "{old.title}" is still open, pinned from {old.handoff} on {old.at[:10]}, and {handoff.path} '
            "holds another. Run `drift close` first, or give the new task a worktree of its own."
        )
    pin = old and reread(old, handoff)
    task = Task(handoff, sources.settings, list(handoff.items), "", pin=pin, start=find_start(project, pin, handoff))
    return with_bans(task, project.root)


def _is_amendment(project: Project, old: Pin, handoff: Handoff, sources: Sources) -> bool:
    setting_moved = sources.table.get("handoff") != old.settings.get("handoff")
    is_second_file = handoff.path != old.handoff and (project.root / old.handoff).exists() and not setting_moved
    return not is_second_file and continues(old, handoff)


def _first(git: Git, task: Task, sources: Sources, base: str | None) -> Pin:
    handoff, home = task.handoff, git.worktree
    if task.start and handoff.done_paths and base is None:
        # Work has begun, and `drift init` saw where.
        start = task.start
        named = fingerprint_named_files(home.root, read_status(git), task, unchanged_since=start.time)
        start = replace(start, ignored=named | start.ignored)
    else:
        start = take_start(git, task, base, "the pin")
        forget_start(home)
        mark_beginning(home)
    closed = (old for old in load_closed(home) if is_same_task(old.items, old.pin.title if old.pin else "", handoff))
    pin = Pin(
        **asdict(replace(start, at=now())),
        id=f"{re.sub(r'[^0-9]', '', now())}-{os.urandom(3).hex()}",
        source="",
        test_command=None,
        settings={},
        done=[entry.path for entry in listings(handoff, home.root)],
        closed_before=next((old.at for old in closed), None),
    )
    return _with_terms(pin, task, sources)


def _amended(git: Git, old: Pin, task: Task, sources: Sources, base: str | None) -> Pin:
    """Keeps the starting point and the excused files, so that pinning again hides nothing."""
    named = fingerprint_named_files(git.worktree.root, read_status(git), task, unchanged_since=old.time)
    pin = replace(_with_terms(old, task, sources), ignored=named | old.ignored)
    if base is not None:
        start = choose_base(git, base)
        pin = replace(pin, commit=start.commit, why=start.why, follows=followed_branch(git, base))
    return replace(pin, amendments=old.amendments + amendments_between(old, pin, git.worktree.root))


def _with_terms(pin: Pin, task: Task, sources: Sources) -> Pin:
    handoff = task.handoff
    return replace(
        pin,
        version=2,
        title=handoff.title,
        handoff=handoff.path,
        source=handoff.source,
        items=list(handoff.items),
        test_command=handoff.test_command,
        settings=sources.table,
    )
