"""Whether a sentence reads as a rule."""

import re

from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.lexicon import words
from handoff_drift.words.roles import only_roles
from handoff_drift.words.sentences import ends_in_colon, head, mask_code, sentences, split_label
from handoff_drift.words.tables.rules import ORDER_ENDINGS, RULE_OPENINGS, RULE_WORDS, RuleWord

SHORTEST_RULE = 3
FORBIDDING = frozenset({RuleWord.ORDER, RuleWord.PROHIBITION})
BINDING = FORBIDDING | {RuleWord.DUTY}
# What makes a rule of a sentence under any heading.
PLAIN_CUES = BINDING | {RuleWord.KEPT}

_PAIRS = {
    (RuleWord.KEEP, RuleWord.AS_IS): RuleWord.ORDER,
    (RuleWord.NO, RuleWord.CHANGES): RuleWord.KEPT,
    (RuleWord.ONLY, RuleWord.MAY): RuleWord.KEPT,
}
_SECOND_HALVES = {RuleWord.CHANGES, RuleWord.MAY}
_KEYWORD = lazy_pattern(r"\b(?:MUST|SHALL)\b")
_QUOTED = lazy_pattern(r'"[^"]{1,200}"|“[^”]{1,200}”|«[^»]{1,200}»')
_CLAUSE_BREAK = lazy_pattern(r"[:：(]|\s[-–—]+\s|—|\b(?:[Pp]lease|[Ss]o|[Aa]lso,?) ")
_CONDITION = lazy_pattern(r"\W*(?:if|when|while|before|after|for|in|until|whatever)\b[^,]*, ", re.IGNORECASE)


def rule_cues(text: str) -> set[RuleWord]:
    """Code, quotations and questions give none."""
    spoken = _QUOTED.sub("", mask_code(text))
    cues: set[RuleWord] = set()
    for sentence in sentences(spoken):
        if sentence.rstrip("*_ ").endswith("?"):
            continue
        found = RULE_WORDS.tags(sentence) | _opening_cues(sentence)
        cues |= found - _SECOND_HALVES
        cues |= {cue for pair, cue in _PAIRS.items() if found.issuperset(pair)}
    return cues


def reads_as_rule(text: str) -> bool:
    """For prose in a section of rules, where a "should" is enough."""
    for sentence in sentences(mask_code(text)):
        cues = rule_cues(sentence)
        if cues & FORBIDDING or _KEYWORD.search(sentence) or (cues and RuleWord.POINTER not in cues):
            return True
    return False


def states_a_rule(heading: str) -> bool:
    """True for "Never push to main"; false for "Do not touch" and "Must haves", which only head a list."""
    cues = rule_cues(heading)
    if not cues & BINDING or RuleWord.POINTER in cues or ends_in_colon(heading) or ends_in_prohibition(heading):
        return False
    return len(words(heading)) >= SHORTEST_RULE and not only_roles(head(heading))


def ends_in_prohibition(lead_in: str) -> bool:
    """As "The exporter must never:" does."""
    spoken = words(lead_in)
    return any(hit.tag is RuleWord.PROHIBITION and hit.end == len(spoken) for hit in RULE_WORDS.scan(spoken))


def _opening_cues(sentence: str) -> set[RuleWord]:
    """An order may open any clause. "No new …" is a rule only as a sentence: after a dash it is a remark."""
    condition = _CONDITION.match(sentence)
    first, *later = _CLAUSE_BREAK.split(sentence[condition.end() :] if condition else sentence)
    cues = {_opening_cue(clause) for clause in later} - {RuleWord.KEPT, RuleWord.NO, RuleWord.ONLY}
    cues |= {_opening_cue(first), _opening_cue(split_label(sentence)[1])}
    return {cue for cue in cues if cue and cue is not RuleWord.UPKEEP}


def _opening_cue(clause: str) -> RuleWord | None:
    cue = RULE_OPENINGS.opening(clause)
    if cue is not RuleWord.NOT:
        return cue
    has_verb = any(word.endswith(ORDER_ENDINGS) for word in words(clause)[1:2])
    return RuleWord.ORDER if has_verb else None
