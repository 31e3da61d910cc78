"""Reads where the work stands. A list for the agent needs less of git than the scope check does."""

import os
import time

from handoff_drift.agents.brief.progress import WorkSoFar
from handoff_drift.agents.faults import log_fault
from handoff_drift.agents.task_cache import cached_task
from handoff_drift.agents.terms import Terms
from handoff_drift.errors import DriftError
from handoff_drift.git.base import choose_base
from handoff_drift.git.changed_files import changed_files
from handoff_drift.git.repository import Git
from handoff_drift.git.status import read_status
from handoff_drift.git.worktree import Worktree
from handoff_drift.hosts.settings_files import is_settings_file
from handoff_drift.task.changes.listings import is_own
from handoff_drift.task.changes.since_start import changes_since, excuse_dirty
from handoff_drift.task.history.commits import History
from handoff_drift.task.pin.pin import Start
from handoff_drift.task.place import Place
from handoff_drift.task.task import Task
from handoff_drift.text.ages import ago


def read_progress(place: Place, terms: Terms | None) -> WorkSoFar:
    """With no terms, any task that is open here is another conversation's, and its start does not count."""
    if terms is None:
        return WorkSoFar(_changed_so_far(place.worktree, None))
    task = cached_task(place)
    age = ago(time.time() - _next_step_written(place, task, terms.next_step))
    return WorkSoFar(_changed_so_far(place.worktree, task.start), terms.next_step, age, terms.test_command)


def _changed_so_far(worktree: Worktree, start: Start | None) -> list[str]:
    try:
        paths = _changed_paths(Git(worktree), start)
    except (DriftError, OSError) as error:
        log_fault(worktree, "listing the changed files", error)
        return []
    return sorted(path for path in paths if not is_own(path) and not is_settings_file(path))


def _changed_paths(git: Git, start: Start | None) -> set[str]:
    dirty = read_status(git).dirty
    if start is None:
        return set(changed_files(git, choose_base(git, None).commit, dirty))
    _, files = changes_since(History(git, start), dirty)
    return {path for path, change in files.items() if not change.undone} - excuse_dirty(git.worktree.root, start, files)


def _next_step_written(place: Place, task: Task, next_step: str) -> float:
    """The latest time that it can be from. Agents often add to Done and leave the step as it was pinned."""
    files = (os.path.join(worktree.root, task.handoff.path) for worktree in (place.worktree, place.home))
    saved = next((os.path.getmtime(file) for file in files if os.path.exists(file)), time.time())
    if task.pin and next_step in " ".join(task.pin.source.split()):
        return min(saved, task.pin.time)
    return saved
