"""Prose that plainly takes a rule back. All that is less plain stays a remark."""

from collections.abc import Sequence

from handoff_drift.handoff.handoff import Kind
from handoff_drift.outline.screen.labels import hedges_in
from handoff_drift.recall.match.stems import stem, stems
from handoff_drift.recall.match.wording import Wording
from handoff_drift.recall.prose.references import References, distinctive, subject
from handoff_drift.recall.prose.vocabulary import read_vocabulary, take_phrases
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.lexicon import words
from handoff_drift.words.tables.talk import HEDGES, POINTERS, TALK, Hedge, Pointer, Talk

_CLAUSE_END = lazy_pattern(r"[,:;(—]|\s-\s")


class Retractions:
    def __init__(self, wordings: Sequence[Wording], references: References) -> None:
        self.wordings = wordings
        self.references = references

    def find(self, sentence: str, beside: Sequence[int], above: Sequence[int]) -> list[int]:
        """`beside` holds the rules that its place ties it to, and `above` those that "that" or "these" may mean."""
        # A question or a condition takes nothing back.
        if not hedges_in(sentence) or sentence.endswith("?") or TALK.opening(sentence) is Talk.IF:
            return []
        clauses = [clause for clause in _CLAUSE_END.split(sentence) if hedges_in(clause)]
        return [
            index
            for clause in clauses
            for index in self._targets(clause, beside, above)
            if _takes_back(clause, self.wordings[index])
        ]

    def _targets(self, clause: str, beside: Sequence[int], above: Sequence[int]) -> Sequence[int]:
        rest = _without_hedges(clause)
        pointers = POINTERS.tags(rest)
        if singled_out := self.references.singled_out(clause):
            return singled_out
        for index in self.references.sharing(rest)[:1]:
            own = subject(self.wordings[index])
            needed = 1 if Pointer.ITEM in pointers else min(2, len(own))
            if len(distinctive(rest) & own) >= needed:
                return [index]
        if only_one := self.references.only_one(rest):
            return only_one
        if read_vocabulary(rest).unknown:
            return []
        if beside:
            return beside
        if Pointer.THESE in pointers:
            return above
        return above[-1:] if Pointer.THIS in pointers else []


def _takes_back(clause: str, wording: Wording) -> bool:
    """The clause must be about the rule and nothing else. It may call it by one other word, such as "limit"."""
    hedges = hedges_in(clause) - HEDGES.tags(wording.core)
    rest = _without_hedges(clause)
    is_rejection = wording.item.kind == Kind.REJECTED
    own = subject(wording) if is_rejection else stems(f"{wording.id} {wording.core}")
    others = read_vocabulary(" ".join(word for word in words(rest) if stem(word) not in own))
    # "None of these is waived" says the opposite.
    if len(others.unknown) > 1 or others.is_denied:
        return False
    says_no_more = not others.unknown and not others.subjects
    if is_rejection:
        return Hedge.REVIVAL in hedges or (Hedge.ADOPTION in hedges and says_no_more)
    names_the_rule = says_no_more and Pointer.ITEM in others.pointers
    return Hedge.RETRACTION in hedges or (Hedge.SET_ASIDE in hedges and names_the_rule)


def _without_hedges(clause: str) -> str:
    spoken = list(words(clause))
    take_phrases(spoken, HEDGES)
    return " ".join(filter(None, spoken))
