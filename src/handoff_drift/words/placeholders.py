"""Entries that say only that there is nothing to say."""

import re

from handoff_drift.words.lexicon import words
from handoff_drift.words.roles import only_roles
from handoff_drift.words.tables.structure import PLACEHOLDERS

_HINT = re.compile(r"[*_]*(?:\[[^\]]*\]|<[^>]*>|\([^)]*\)|\{[^}]*\}|~~.*~~)[*_.]*")
_FIRST_CLAUSE = re.compile(r"[,;.:(，。]|\s[-–—]+\s|—")


def is_placeholder(text: str) -> bool:
    """True for "None yet", "TBD" or a bracketed hint; false for "None of the tests may be skipped"."""
    if not words(text) or _HINT.fullmatch(text):
        return True
    clause = words(_FIRST_CLAUSE.split(text.lstrip("(_*"), maxsplit=1)[0])
    hits = PLACEHOLDERS.scan(clause)
    tags = {hit.tag for hit in hits}
    if not hits or hits[0].start or not tags & {"empty", "none", "nothing"}:
        return False
    if tags == {"nothing"} and clause != words(text):
        return False
    covered = {at for hit in hits for at in range(hit.start, hit.end)}
    rest = " ".join(word for at, word in enumerate(clause) if at not in covered)
    if not rest:
        return tags != {"none"} and not re.match(r"\W*\w+:\s+\S", text)
    # "No changes" alone is a rule; "No rejected approaches" and "No changes yet" are not.
    roles = only_roles(rest)
    return bool(roles) and ("yet" in tags or not roles & {"work", "tests", "state", "other"})
