"""Each text that carries the rules to a model, as a pure function that keeps within a host's limit."""

from collections.abc import Sequence

from msgspec import Struct

from handoff_drift.agents.brief.draft import Draft
from handoff_drift.agents.brief.notice import notice
from handoff_drift.agents.brief.past import Past
from handoff_drift.agents.brief.progress import WorkSoFar
from handoff_drift.agents.terms import Terms
from handoff_drift.handoff.handoff import Item
from handoff_drift.hosts.events import Limit
from handoff_drift.text.safe import shortened

_MOST_FAULTS, _LONGEST_FAULT = 8, 300


class Brief(Struct, frozen=True):
    # For the agent. Empty where there is nothing to restore.
    text: str = ""
    # For the user: what was restored, and what was not.
    notice: str = ""
    has_every_rule: bool = False


def full_brief(
    terms: Terms | None,
    items: Sequence[Item],
    past: Past,
    progress: WorkSoFar,
    limit: Limit,
    opening: str,
    request: str,
) -> Brief:
    draft = Draft(limit, opening, request)
    if terms:
        draft.add_rules(terms, items)
    draft.add_conversation(past, progress)
    return Brief(draft.text(), notice(draft, terms, past), _has_every_rule(draft, terms))


def subagents_brief(
    terms: Terms | None, items: Sequence[Item], past: Past, limit: Limit, opening: str, request: str
) -> Brief:
    """Of the user's words a subagent gets only what reads as a rule, since it might take the rest for its task."""
    draft = Draft(limit, opening, request)
    if terms:
        draft.add_rules(terms, items)
    draft.add_instructions(past)
    return Brief(draft.text(), notice(draft, terms, Past()), _has_every_rule(draft, terms))


def reminder(
    terms: Terms, items: Sequence[Item], limit: Limit, opening: str, faults: Sequence[str], request: str
) -> str:
    """For a held edit or a refused recitation: the rules that are still due."""
    draft = Draft(limit, opening, request)
    for fault in faults[:_MOST_FAULTS]:
        draft.add(f"* {shortened(fault, _LONGEST_FAULT)}", "some differences")
    draft.add_rules(terms, items)
    return draft.text()


def summary_request(terms: Terms, limit: Limit) -> str:
    opening = f"Keep these rules of the task in the summary, word for word, and that they are in {terms.handoff}:"
    draft = Draft(limit, opening)
    draft.add_items([item for item in terms.items if item.required], terms.handoff)
    return draft.text()


def _has_every_rule(draft: Draft, terms: Terms | None) -> bool:
    return terms is not None and draft.rules_shown == sum(item.required for item in terms.items)
