"""Entries that say only that there is nothing to say."""

import re

from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.lexicon import places_covered, words
from handoff_drift.words.roles import only_roles
from handoff_drift.words.tables.rules import RULE_OPENINGS, RuleWord
from handoff_drift.words.tables.structure import PLACEHOLDERS, Placeholder, Role

_HINT = lazy_pattern(r"[*_]*(?:\[[^\]]*\]|<[^>]*>|\([^)]*\)|\{[^}]*\}|~~.*~~)[*_.]*")
_FIRST_CLAUSE = lazy_pattern(r"[,;.:(，。]|\s[-–—]+\s|—")


def is_placeholder(text: str) -> bool:
    """True for "None yet", "TBD" or a bracketed hint; false for "None of the tests may be skipped"."""
    if not words(text):
        return True
    if _HINT.fullmatch(text):
        # "(Do not touch the schema.)" is an aside, and no hint.
        return not (text.lstrip("*_").startswith("(") and RULE_OPENINGS.opening(text) is RuleWord.ORDER)
    clause = words(_FIRST_CLAUSE.split(text.lstrip("(_*"), maxsplit=1)[0])
    hits = PLACEHOLDERS.scan(clause)
    tags = {hit.tag for hit in hits}
    if not hits or hits[0].start or tags == {Placeholder.YET}:
        return False
    if tags == {Placeholder.NOTHING} and clause != words(text):
        return False
    covered = places_covered(hits)
    rest = " ".join(word for at, word in enumerate(clause) if at not in covered)
    if not rest:
        return tags != {Placeholder.NONE} and not re.match(r"\W*\w+:\s+\S", text)
    # "No changes" alone is a rule; "No rejected approaches" and "No changes yet" are not.
    roles = only_roles(rest)
    return bool(roles) and (Placeholder.YET in tags or not roles & {Role.WORK, Role.TESTS, Role.STATE, Role.OTHER})
