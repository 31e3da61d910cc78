"""The ways in which known words can still weaken a rule."""

from handoff_drift.handoff.handoff import Kind
from handoff_drift.recall.prose.references import kinds_named
from handoff_drift.recall.prose.vocabulary import STATUS, Vocabulary
from handoff_drift.words.tables.framing import Framing
from handoff_drift.words.tables.meaning import MEANING, Meaning
from handoff_drift.words.tables.talk import HEDGES, Pointer

_VAGUE_POINTERS = {Pointer.ITEM, Pointer.THIS, Pointer.THESE}
_WEAKENING = {Meaning.MAY, Meaning.SHOULD, Meaning.SOME, Meaning.MOST, Meaning.ONLY, Meaning.ABOUT}


def is_framing(clause: Vocabulary) -> bool:
    if clause.unknown or not keeps_polarity(clause) or is_past(clause):
        return False
    kinds = set(kinds_named(clause.text))
    if Framing.AGAINST in clause.tags and (kinds != {Kind.REJECTED} or clause.pointers - {Pointer.ITEM}):
        return False
    # "I will follow the first two" leaves out the third.
    singles_out = clause.loose_numbers or clause.pointers - _VAGUE_POINTERS
    return suits(clause, kinds) and (not singles_out or bool(clause.tags & STATUS))


def suits(clause: Vocabulary, kinds: set[Kind]) -> bool:
    """A criterion may be met or not yet. To say the same of a ban or a rejection may be to admit a breach."""
    if Framing.AGAINST in clause.tags:
        return Kind.CRITERION not in kinds
    if Kind.REJECTED in kinds and clause.tags & {*STATUS, Framing.WORK, Framing.FUTURE}:
        return clause.is_denied
    is_unmet = Framing.OPEN in clause.tags or (clause.is_denied and Framing.MET in clause.tags)
    return not (is_unmet and Kind.CONSTRAINT in kinds)


def keeps_polarity(clause: Vocabulary) -> bool:
    """A loss must be denied. Nothing else may be, but a present status, and work that is no rule's."""
    if Framing.LOSS in clause.tags:
        return clause.denies_loss
    if not clause.is_denied:
        return True
    if Framing.HOLDS in clause.tags:
        return False
    is_other_work = Framing.WORK in clause.tags and not clause.pointers and Framing.RULES not in clause.tags
    return Framing.FUTURE not in clause.tags and (bool(clause.tags & STATUS) or is_other_work)


def is_past(clause: Vocabulary) -> bool:
    """As in "These were the rules"."""
    return Framing.PAST in clause.tags and bool(clause.pointers) and not clause.is_denied


def sets_a_condition(clauses: list[Vocabulary]) -> bool:
    """As "I will keep these if I can" does, unlike "Tell me if these are wrong"."""
    asserted = [clause for clause in clauses if not clause.is_condition and Framing.OFFER not in clause.tags]
    return any(clause.is_condition for clause in clauses) and any(map(points_at_rules, asserted))


def points_at_rules(clause: Vocabulary) -> bool:
    return bool(
        clause.pointers or kinds_named(clause.text) or clause.tags & {Framing.RULES, Framing.HOLDS, Framing.AGAINST}
    )


def is_hedged(sentence: str, clauses: list[Vocabulary]) -> bool:
    return bool(HEDGES.tags(sentence) or MEANING.tags(sentence) & _WEAKENING) or any(map(_may_give_up, clauses))


def _may_give_up(clause: Vocabulary) -> bool:
    if Framing.LOSS in clause.tags:
        return not clause.denies_loss
    return clause.is_denied and bool(clause.tags & {Framing.FUTURE, Framing.RECITING})
