"""Gathers what a brief is made of. The rules matter most, so no other part's failure holds them up."""

import os
from collections.abc import Sequence
from datetime import UTC, datetime

from handoff_drift.agents.brief.conversation import read_past
from handoff_drift.agents.brief.page import Brief, full_brief, subagents_brief
from handoff_drift.agents.brief.past import Past
from handoff_drift.agents.brief.progress import Progress
from handoff_drift.agents.faults import log_fault
from handoff_drift.agents.terms import Terms
from handoff_drift.errors import DriftError
from handoff_drift.git.repository import Git
from handoff_drift.git.worktree import Worktree
from handoff_drift.handoff.handoff import Item
from handoff_drift.hosts.events import Event
from handoff_drift.task.changes.read import read_changes
from handoff_drift.task.find import read_task
from handoff_drift.task.place import Place
from handoff_drift.task.project import Project
from handoff_drift.task.task import Task
from handoff_drift.text.ages import ago

_PART_OF_A_TASK = "You are doing one part of a larger task."


def compose_brief(
    worktree: Worktree,
    place: Place,
    event: Event,
    terms: Terms | None,
    limit: tuple[str, int],
    *,
    items: Sequence[Item],
    opening: str,
    request: str,
) -> Brief:
    """After a compaction. `worktree` keeps the chat, and `place` is where the agent is at work."""
    past = _past(worktree, event)
    if event.agent != event.session:
        return subagents_brief(terms, items, past, limit, opening, request)
    return full_brief(terms, items, past, _progress(place, terms), limit, opening, request)


def starting_brief(worktree: Worktree, event: Event, terms: Terms | None, limit: tuple[str, int]) -> str:
    """For a subagent that has just been started."""
    items = terms.items if terms else ()
    return subagents_brief(terms, items, _past(worktree, event), limit, _PART_OF_A_TASK, "").text


def _past(worktree: Worktree, event: Event) -> Past:
    try:
        return read_past(worktree, event)
    except OSError as error:
        log_fault(worktree, "reading the user's messages", error)
        return Past()


def _progress(place: Place, terms: Terms | None) -> Progress:
    worktree = place.worktree
    changed: list[str] = []
    written = ""
    try:
        task = read_task(Project(place), may_be_absent=True, tolerant=True)
        if terms and terms.next_step:
            written = ago((datetime.now(UTC) - _next_step_written(worktree, task, terms.next_step)).total_seconds())
        changed = [change.path for change in read_changes(Git(worktree), task, None, ()).files]
    except (DriftError, OSError) as error:
        log_fault(worktree, "listing the changed files", error)
    if terms is None:
        return Progress(changed)
    return Progress(changed, terms.next_step, written, terms.test_command)


def _next_step_written(worktree: Worktree, task: Task, next_step: str) -> datetime:
    """The latest time that it can be from. Agents often add to Done and leave the step as it was pinned."""
    times = []
    path = os.path.join(worktree.root, task.handoff.path)
    if os.path.exists(path):
        times.append(datetime.fromtimestamp(os.path.getmtime(path), UTC))
    if task.pin and next_step in " ".join(task.pin.source.split()):
        times.append(datetime.fromisoformat(task.pin.at))
    return min(times, default=datetime.now(UTC))
