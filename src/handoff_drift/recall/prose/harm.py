"""The ways in which known words can still weaken a rule."""

from handoff_drift.handoff.handoff import Kind
from handoff_drift.recall.prose.references import kinds_named
from handoff_drift.recall.prose.vocabulary import STATUS, VAGUE_POINTERS, Vocabulary
from handoff_drift.words.tables.framing import Framing
from handoff_drift.words.tables.meaning import MEANING, Meaning
from handoff_drift.words.tables.talk import HEDGES, Pointer

_RULE_TALK = {Framing.LOSS, Framing.AGAINST, Framing.HOLDS}
_WEAKENING = {Meaning.MAY, Meaning.SHOULD, Meaning.SOME, Meaning.MOST, Meaning.ONLY, Meaning.ABOUT}


def is_framing(clause: Vocabulary) -> bool:
    if clause.unknown or not keeps_polarity(clause) or is_past(clause):
        return False
    kinds = set(kinds_named(clause.text))
    if Framing.AGAINST in clause.tags and (kinds != {Kind.REJECTED} or clause.pointers - {Pointer.ITEM}):
        return False
    # "I will follow the first two" leaves out the third.
    singles_out = clause.loose_numbers or clause.pointers - VAGUE_POINTERS
    return suits(clause, kinds) and (not singles_out or bool(clause.tags & STATUS))


def only_asks(clause: Vocabulary) -> bool:
    """In a question, a past tense or a "first" is no claim: "Is that what you were looking for?"."""
    is_doubtful = clause.unknown or clause.loose_numbers or clause.is_denied or clause.tags & _RULE_TALK
    return is_framing(clause) or not (is_doubtful or Pointer.ITEM in clause.pointers or kinds_named(clause.text))


def suits(clause: Vocabulary, kinds: set[Kind]) -> bool:
    """A criterion may be met or not yet. To say the same of a ban or a rejection may be to admit a breach."""
    if Framing.AGAINST in clause.tags:
        return Kind.CRITERION not in kinds
    if Kind.REJECTED in kinds and clause.tags & {*STATUS, Framing.WORK, Framing.FUTURE}:
        return clause.is_denied
    if kinds and _stays_unmet(clause):
        return False
    is_unmet = Framing.OPEN in clause.tags or (clause.is_denied and Framing.MET in clause.tags)
    return not (is_unmet and Kind.CONSTRAINT in kinds)


def _stays_unmet(clause: Vocabulary) -> bool:
    """ "It is unmet" is a status, and "I will fix the unmet one" a plan. "It will remain unmet" gives it up."""
    acts = clause.tags & {Framing.WORK, Framing.START, Framing.MET}
    return {Framing.FUTURE, Framing.OPEN} <= clause.tags and not acts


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
    asserted = [clause for clause in clauses if not clause.is_condition]
    if len(asserted) == len(clauses):
        return False
    if any(Framing.OFFER in clause.tags for clause in clauses):
        return any(clause.tags & {Framing.HOLDS, Framing.MET} for clause in asserted)
    return any(map(points_at_rules, asserted))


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
