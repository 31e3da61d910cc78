"""Judges a recitation against the brief. A retry needs only what failed, and either wording of a rule counts."""

from handoff_drift.agents.state import Gate
from handoff_drift.handoff.handoff import Item
from handoff_drift.recall.judge import judge_reply
from handoff_drift.recall.rulebook import Rulebook


def outstanding(gate: Gate) -> list[Item]:
    recited = set(gate.recited)
    return [item for item in gate.terms.items if item.required and item.text not in recited]


def judge_recitation(gate: Gate, reply: str) -> list[str]:
    """Notes in the gate what was right, and returns what was not."""
    terms = gate.terms
    rulebook = Rulebook(terms.items, terms.labels, terms.other_entries, dict(terms.other_wordings))
    recital = judge_reply(reply, rulebook, gate.recited)
    gate.recited = recital.recited
    faults = [f"{fault.status} ({fault.message}): {fault.item.text}" for fault in recital.faults]
    return faults + [f"invented (not in the handoff): {text}" for text in recital.invented]
