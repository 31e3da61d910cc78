"""Which sentences of a chat are likeliest to be standing instructions. Used only where they do not all fit."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from handoff_drift.agents.brief.past import PastMessage
from handoff_drift.words.lexicon import words
from handoff_drift.words.sentences import mask_code
from handoff_drift.words.tables.instructions import INSTRUCTION_SIGNS, InstructionSign

_SCORE_OF_A_RULE = 2.0
_SIGNS = {
    InstructionSign.LASTING: 3.0,
    InstructionSign.FORBIDS: 3.0,
    InstructionSign.DEMANDS: 2.0,
    InstructionSign.MANNER: 1.5,
    InstructionSign.LIMITS: 0.75,
    InstructionSign.REPORT: -0.5,
    InstructionSign.LEAD_IN: 0.0,
}
# "Use X" is an order, where "I use X" need not be.
_OPENS_WITH_SIGN = 1.5
_QUESTION = -2.5
_NOT_PROSE = -2.5
# People repeat what the agent keeps forgetting.
_REPEATED = 1.0
_REPEATED_WORDS = 5
# An answer or a note is a decision, and the sentences around a rule hold its reasons and exceptions.
_A_DECISION = 2.0
_BESIDE_A_RULE = 0.75
# The first message sets the task and the last is the one in hand, so their openings lead what is no rule.
_FIRST_OR_LAST = 1.95
_OPENING_LENGTH = 600
# Of two sentences that are otherwise alike, the shorter leaves room for more.
_FOR_EACH_CHARACTER = -0.005

# Not after the number of a list's entry, "e.g." or "i.e.".
_SENTENCE_END = re.compile(r"(?<![\d.!?])(?<!\b[ei]\.[ge])[.!?]++[ \t]+|[。！？]|\n\s*")


class RankedSentence(Struct, frozen=True):
    # The message's index, and the sentence's place in its text, with the white space after it.
    message: int
    start: int
    end: int
    score: float

    @property
    def reads_as_rule(self) -> bool:
        return self.score >= _SCORE_OF_A_RULE


def ranked_sentences(messages: Sequence[PastMessage]) -> list[RankedSentence]:
    """Of the messages that the agent has lost. Likeliest first and, among equals, newest first."""
    lost = {at: message for at, message in enumerate(messages) if not message.in_context}
    phrases = Counter(phrase for text in {message.text for message in lost.values()} for phrase in _phrases(text))
    ranked = []
    for at, message in lost.items():
        spans = _spans(message.text)
        scores = [_score(message.text[start:end].strip(), phrases) for start, end in spans]
        shared = _A_DECISION if message.label else 0.0
        for place, (start, end) in enumerate(spans):
            score = scores[place] + shared
            if max(scores[max(place - 1, 0) : place + 2]) >= _SCORE_OF_A_RULE:
                score += _BESIDE_A_RULE
            if at in (0, len(messages) - 1) and start < _OPENING_LENGTH:
                score = max(score, _FIRST_OR_LAST)
            ranked.append(RankedSentence(at, start, end, score))
    return sorted(ranked, key=_rank, reverse=True)


def _rank(sentence: RankedSentence) -> tuple[float, int]:
    return sentence.score + _FOR_EACH_CHARACTER * (sentence.end - sentence.start), sentence.message


def _spans(text: str) -> list[tuple[int, int]]:
    starts = [0, *(found.end() for found in _SENTENCE_END.finditer(mask_code(text)) if found.end() < len(text))]
    return list(zip(starts, [*starts[1:], len(text)], strict=True))


def _score(sentence: str, phrases: Counter[tuple[str, ...]]) -> float:
    prose = mask_code(sentence)
    score = sum(_SIGNS[sign] for sign in INSTRUCTION_SIGNS.tags(prose))
    if any(map(_opens_with_sign, prose.split(", "))):
        score += _OPENS_WITH_SIGN
    if prose.endswith(("?", "？")):
        score += _QUESTION
    if not _is_prose(prose):
        score += _NOT_PROSE
    elif any(phrases[phrase] > 1 for phrase in _phrases(sentence)):
        score += _REPEATED
    return score


def _opens_with_sign(clause: str) -> bool:
    reached = 0
    for hit in INSTRUCTION_SIGNS.scan(words(clause)):
        if hit.start > reached:
            break
        if hit.tag is not InstructionSign.LEAD_IN:
            return hit.tag is not InstructionSign.REPORT
        reached = hit.end
    return False


def _is_prose(text: str) -> bool:
    """Code and logs are full of signs, digits and padding."""
    letters = sum(char.isalpha() for char in text)
    return letters * 5 >= len(text) * 3 and "    " not in text


def _phrases(text: str) -> set[tuple[str, ...]]:
    spoken = words(mask_code(text))
    return {spoken[at : at + _REPEATED_WORDS] for at in range(len(spoken) - _REPEATED_WORDS + 1)}
