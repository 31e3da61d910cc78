"""Writes the long text that a step ordered into its answer."""

from handoff_drift.agents.brief.page import Brief, reminder, summary_request
from handoff_drift.agents.brief.request import recite_request
from handoff_drift.agents.loop.observed import Observed
from handoff_drift.agents.loop.state import DueRecitation
from handoff_drift.agents.loop.transition import PageKind, PageOrder, Transition
from handoff_drift.agents.task_cache import cached_task
from handoff_drift.agents.terms import Terms, terms_of
from handoff_drift.agents.world.scene import Scene
from handoff_drift.hosts.events import Event, Limit


def write_pages(scene: Scene, event: Event, move: Transition, observed: Observed, limit: Limit) -> bool:
    """True if the agent gets a brief that holds every rule."""
    terms = terms_of(cached_task(scene.place)) if move.state.belongs(observed) else None
    order, answer = move.page, move.answer
    is_brief = order is not None and order.kind == PageKind.BRIEF
    brief = Brief()
    if is_brief or move.announces_brief:
        brief = _brief(scene, event, terms, move.agent.due, order.opening if order else "", limit)
    if move.announces_brief:
        answer.user = "\n".join(filter(None, [brief.notice, answer.user]))
    if order is None:
        return False
    text = brief.text if is_brief else _other_page(scene, event, terms, move.agent.due, order, limit)
    if order.refuses:
        answer.refusal = text or order.opening
    elif text:
        answer.context = "\n\n".join(filter(None, [answer.context, text]))
    return is_brief and brief.has_every_rule


def _brief(
    scene: Scene, event: Event, terms: Terms | None, due: DueRecitation | None, opening: str, limit: Limit
) -> Brief:
    # A held edit needs neither git nor the transcript's readers.
    from handoff_drift.agents.brief.compose import compose_brief

    items = terms.items if terms else []
    request = _request(event, terms, due) if terms else ""
    return compose_brief(scene.store, scene.place, event, terms, limit, items=items, opening=opening, request=request)


def _other_page(
    scene: Scene, event: Event, terms: Terms | None, due: DueRecitation | None, order: PageOrder, limit: Limit
) -> str:
    if order.kind == PageKind.FOR_SUBAGENT:
        from handoff_drift.agents.brief.compose import starting_brief

        return starting_brief(scene.store, event, terms, limit)
    if terms is None:
        return ""
    if order.kind == PageKind.FOR_SUMMARISER:
        return summary_request(terms, limit)
    items = terms.outstanding(due.recited if due else ())
    return reminder(terms, items, limit, order.opening, order.faults, _request(event, terms, due))


def _request(event: Event, terms: Terms, due: DueRecitation | None) -> str:
    if due is None:
        return ""
    items = terms.outstanding(due.recited)
    return recite_request(items, holding=due.holds_edits, retry=bool(due.recited), in_powershell=event.in_powershell)
