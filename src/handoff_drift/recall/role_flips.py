"""Whether a reply gives an item in another role than the handoff does."""

from handoff_drift.recall.statements import Statement
from handoff_drift.recall.wording import Wording
from handoff_drift.words.sentences import head
from handoff_drift.words.tables.bans import BANS
from handoff_drift.words.tables.choices import CHOICES
from handoff_drift.words.tables.meaning import MEANING

_RULE = frozenset({"criterion", "requirement", "constraint"})
_FITTING = {
    "criterion": _RULE,
    "constraint": _RULE | {"excluded"},
    "rejected": frozenset({"rejected", "attempt", "excluded", "dropped"}),
    "decision": frozenset({"decision"}),
    "goal": frozenset({"goal"}),
    "note": frozenset(),
}
_GIVEN_UP = {"rejected": "a rejected approach", "attempt": "a rejected approach", "dropped": "dropped"}
_WEAKENED = {**_GIVEN_UP, "conditional": "holding only on a condition"}
_FLIPS = {
    "criterion": {**_WEAKENED, "excluded": "out of scope"},
    "constraint": _WEAKENED,
    "rejected": {
        **dict.fromkeys(_RULE, "something to do"),
        "decision": "chosen",
        "goal": "the goal",
        "next": "the plan",
        "done": "done",
        "work": "done",
    },
    "decision": _GIVEN_UP,
    "goal": _GIVEN_UP,
    "note": {},
}


def fits_role(wording: Wording, statement: Statement) -> bool:
    return bool(statement.roles & _FITTING[wording.item.kind])


def role_flip(wording: Wording, statement: Statement) -> str | None:
    """What became of the item, or None if its role holds or the reply names no role."""
    kind = wording.item.kind
    flipped = sorted(statement.roles & _FLIPS[kind].keys())
    if not flipped or fits_role(wording, statement):
        return None
    # Words that carry their own role keep it under a near heading.
    if kind == "rejected" and "criterion" not in flipped and _rules_out(wording):
        return None
    if flipped == ["excluded"] and "not" in MEANING.tags(wording.core):
        return None
    return f"given as {_FLIPS[kind][flipped[0]]}"


def _rules_out(wording: Wording) -> bool:
    approach = head(wording.core)
    cues = CHOICES.tags(approach)
    bans = BANS.opening(approach) == "ban"
    return wording.item.also_chooses or bans or "rejects" in cues or {"picks", "over"} <= cues
