"""Judges a recitation against the brief. A retry needs only what failed, and either wording of a rule counts."""

from msgspec.structs import replace

from handoff_drift.agents.state import Gate
from handoff_drift.handoff.handoff import Item
from handoff_drift.recall.recital import compare_reply


def outstanding(gate: Gate) -> list[Item]:
    recited = set(gate.recited)
    return [item for item in gate.terms.items if item.required and item.text not in recited]


def judge_recitation(gate: Gate, reply: str) -> list[str]:
    """Notes in the gate what was right, and returns what was not."""
    terms = gate.terms
    others = {at: item for at, item in terms.other_wordings if item.text != terms.items[at].text}
    # A rule that the handoff moved to Decisions is still a rule here.
    extra = [item if item.required else replace(item, kind=terms.items[at].kind) for at, item in others.items()]
    recital = compare_reply([*terms.items, *extra], reply, terms.labels, terms.other_entries)
    other_answers = dict(zip(others, recital.answers[len(terms.items) :], strict=True))
    recited, faults = set(gate.recited), []
    for at, answer in enumerate(recital.answers[: len(terms.items)]):
        item, other = answer.item, other_answers.get(at)
        if other and (other.status == "verbatim" or answer.status == "missing"):
            answer = other
        if answer.status == "verbatim":
            recited.add(item.text)
        elif answer.status == "altered" or (item.required and (answer.status != "missing" or item.text not in recited)):
            recited.discard(item.text)
            faults.append(f"{answer.status} ({answer.message}): {item.text}")
    gate.recited = sorted(recited)
    return faults + [f"invented (not a rule of this task, so leave it out): {text}" for text in recital.invented]
