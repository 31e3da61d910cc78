"""Gathers what a brief is made of. The rules matter most, so no other part's failure holds them up."""

from collections.abc import Sequence

from handoff_drift.agents.brief.conversation import read_past
from handoff_drift.agents.brief.page import Brief, full_brief, subagents_brief
from handoff_drift.agents.brief.past import Past
from handoff_drift.agents.brief.work import read_progress
from handoff_drift.agents.faults import log_fault
from handoff_drift.agents.terms import Terms
from handoff_drift.git.worktree import Worktree
from handoff_drift.handoff.handoff import Item
from handoff_drift.hosts.events import Event, Limit
from handoff_drift.task.place import Place

_PART_OF_A_TASK = "You are doing one part of a larger task."


def compose_brief(
    worktree: Worktree,
    place: Place,
    event: Event,
    terms: Terms | None,
    limit: Limit,
    *,
    items: Sequence[Item],
    opening: str,
    request: str,
) -> Brief:
    """After a compaction. `worktree` keeps the chat, and `place` is where the agent is at work."""
    past = _past(worktree, event)
    if event.agent != event.session:
        return subagents_brief(terms, items, past, limit, opening, request)
    return full_brief(terms, items, past, read_progress(place, terms), limit, opening, request)


def starting_brief(worktree: Worktree, event: Event, terms: Terms | None, limit: Limit) -> str:
    """For a subagent that has just been started."""
    items = terms.items if terms else ()
    return subagents_brief(terms, items, _past(worktree, event), limit, _PART_OF_A_TASK, "").text


def _past(worktree: Worktree, event: Event) -> Past:
    try:
        return read_past(worktree, event)
    except OSError as error:
        log_fault(worktree, "reading the user's messages", error)
        return Past()
