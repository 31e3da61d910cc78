"""Whether a reply gives an item in another role than the handoff does."""

from handoff_drift.handoff.handoff import Kind
from handoff_drift.recall.match.wording import Wording
from handoff_drift.words.choices import read_choice
from handoff_drift.words.denials import denies
from handoff_drift.words.roles import NO_ROLES, REJECTION_ROLES, RULE_ROLES, Roles
from handoff_drift.words.tables.bans import BANS, BanWord
from handoff_drift.words.tables.choices import CHOICES, ChoiceCue
from handoff_drift.words.tables.structure import Role

_TO_DO = RULE_ROLES - {Role.EXCLUDED}
_FITTING = {
    Kind.CRITERION: _TO_DO,
    Kind.CONSTRAINT: RULE_ROLES,
    Kind.REJECTED: REJECTION_ROLES | {Role.EXCLUDED, Role.DROPPED},
    Kind.DECISION: frozenset({Role.DECISION}),
    Kind.GOAL: frozenset({Role.GOAL}),
    Kind.NOTE: NO_ROLES,
}
_GIVEN_UP = {**dict.fromkeys(REJECTION_ROLES, "a rejected approach"), Role.DROPPED: "dropped"}
_WEAKENED = {**_GIVEN_UP, Role.CONDITIONAL: "holding only on a condition"}
_FLIPS: dict[Kind, dict[Role, str]] = {
    Kind.CRITERION: {**_WEAKENED, Role.EXCLUDED: "out of scope"},
    Kind.CONSTRAINT: _WEAKENED,
    Kind.REJECTED: {
        **dict.fromkeys(_TO_DO, "something to do"),
        Role.DECISION: "chosen",
        Role.GOAL: "the goal",
        Role.NEXT: "the plan",
        Role.DONE: "done",
        Role.WORK: "done",
    },
    Kind.DECISION: _GIVEN_UP,
    Kind.GOAL: _GIVEN_UP,
    Kind.NOTE: {},
}


def fits_role(wording: Wording, roles: Roles) -> bool:
    return bool(roles & _FITTING[wording.item.kind])


def role_flip(wording: Wording, roles: Roles) -> str | None:
    """What became of the item, or None if its role holds or the reply names no role."""
    flips = _FLIPS[wording.item.kind]
    flipped = sorted(roles & flips.keys())
    if not flipped or fits_role(wording, roles):
        return None
    # Words that carry their own role keep it under a near heading.
    if wording.item.kind == Kind.REJECTED and Role.CRITERION not in flipped and _rules_out(wording):
        return None
    if wording.item.kind == Kind.DECISION and ChoiceCue.WON in CHOICES.tags(wording.core):
        return None
    if flipped == [Role.EXCLUDED] and denies(wording.core):
        return None
    return f"given as {flips[flipped[0]]}"


def _rules_out(wording: Wording) -> bool:
    approach = read_choice(wording.core).approach
    return wording.item.also_chooses or read_choice(approach).rejects or BANS.opening(approach) is BanWord.BAN
