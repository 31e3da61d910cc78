"""The task as the hooks last read it, so that most of them need not import the Markdown parser."""

import os
from contextlib import suppress
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from handoff_drift import __version__
from handoff_drift.agents.faults import log_fault
from handoff_drift.bans.ban import ban_from_json
from handoff_drift.errors import DriftError
from handoff_drift.handoff.handoff import DEFAULT_PATH
from handoff_drift.task.pin.store import start_file
from handoff_drift.task.place import Place
from handoff_drift.task.stored import load, save
from handoff_drift.task.task import Task


class _Cache(Struct, frozen=True):
    version: Literal[1]
    # Of the files that the task was read from.
    stamp: str
    # Its bans are plain classes, so they are stored beside it.
    task: Task
    bans: list[dict[str, Any]]


def cached_task(place: Place) -> Task:
    """Read afresh if its files have changed. A pin stands on its own where the handoff cannot be read."""
    file, cache = place.worktree.state("task.json"), None
    with suppress(DriftError):
        cache = load(file, _Cache, "It is made again.")
    # Taken before the reading, so that a file that changes meanwhile is read again.
    stamp = _stamp(place, cache.task.handoff.path if cache else DEFAULT_PATH)
    if cache and cache.stamp == stamp:
        return replace(cache.task, bans=[ban_from_json(ban) for ban in cache.bans])
    from handoff_drift.task.find import read_task
    from handoff_drift.task.project import Project

    task = read_task(Project(place), may_be_absent=True, tolerant=True)
    try:
        save(file, _Cache(1, stamp, replace(task, bans=[]), [ban.to_json() for ban in task.bans]))
    except DriftError as error:
        # Without the cache each call is slower, but no less right.
        log_fault(place.worktree, "keeping the task", error)
    return task


def _stamp(place: Place, handoff: str) -> str:
    starts = (start_file(place.home), start_file(place.worktree), place.joined)
    times = [os.stat(file).st_mtime_ns for file in starts if os.path.exists(file)]
    return f"{__version__} {place.home.root} {place.stamp(handoff)} {times}"
