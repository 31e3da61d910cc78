"""What a heading or label says about the entries under it."""

from functools import lru_cache

from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.lexicon import Hit, Lexicon, Tag, is_unspaced, places_covered, words
from handoff_drift.words.tables.meaning import STOP_WORDS
from handoff_drift.words.tables.structure import (
    APPROACHES,
    BARE_HEADINGS,
    HEADING_FILLERS,
    HEADINGS,
    HeadingFiller,
    Role,
)
from handoff_drift.words.tables.talk import HEDGES, Hedge

Roles = frozenset[Role]

NO_ROLES: Roles = frozenset()
OTHER = frozenset({Role.OTHER})
DROPPED = frozenset({Role.DROPPED})
CRITERION_ROLES = frozenset({Role.CRITERION, Role.REQUIREMENT})
RULE_ROLES = CRITERION_ROLES | {Role.CONSTRAINT, Role.EXCLUDED}
REJECTION_ROLES = frozenset({Role.REJECTED, Role.ATTEMPT})
CHOICE_ROLES = REJECTION_ROLES | {Role.DECISION}
# What is listed under these must be repeated.
REQUIRED_ROLES = RULE_ROLES | REJECTION_ROLES
ITEM_ROLES = RULE_ROLES | CHOICE_ROLES | {Role.GOAL}
WORK_ROLES = frozenset({Role.DONE, Role.WORK})
# The sections that an agent rewrites as it goes.
STATUS_ROLES = frozenset({Role.DONE, Role.STATE, Role.TESTS, Role.NEXT})
REPLY_ROLES = frozenset({Role.CHANGES, Role.DROPPED, Role.CONDITIONAL})

_PARTS = lazy_pattern(r"[(（)）:：/&+,、|→]|\s[-–—]+\s|—")
_LONGEST_LABEL = 120
_LONGEST_TAIL = 5
_LONGEST_LEAD = 3


@lru_cache(maxsize=10_000)
def heading_roles(heading: str, *, bare: bool = True) -> Roles:
    """The roles of a handoff heading. A keyword deep inside a title names none."""
    return frozenset(role for part in _PARTS.split(heading) for role in _part_roles(words(part), bare))


def only_roles(text: str) -> Roles:
    """The roles of a text that holds nothing but role words, such as the label "Rejected approach 2"."""
    return _only_roles(words(text)) if len(text) <= _LONGEST_LABEL else frozenset()


def mentioned_roles(text: str) -> Roles:
    """The roles that a sentence speaks of, anywhere in it."""
    rest, roles = _take(words(text), HEADINGS)
    nouns = _take(rest, BARE_HEADINGS)[1] & {Role.CRITERION, Role.REQUIREMENT, Role.CONSTRAINT, Role.DECISION}
    return frozenset(roles | nouns)


def is_withdrawn(label: str) -> bool:
    """True for "Dropped" or "Optional criteria"; false for "Cancelled orders"."""
    rest, hedges = _take(words(label), HEDGES)
    withdraws = bool(hedges) and hedges <= {Hedge.RETRACTION, Hedge.SET_ASIDE}
    return withdraws and (not rest or bool(_only_roles(rest)))


def _part_roles(part: tuple[str, ...], bare: bool) -> Roles:
    while part and part[0].isdigit():
        part = part[1:]
    hits = HEADINGS.scan(part)
    scale = 3 if part and is_unspaced(part[0][0]) else 1
    roles: set[Role] = set()
    if hits and hits[0].start <= _LONGEST_LEAD * scale and len(part) - hits[-1].end <= _LONGEST_TAIL * scale:
        roles = {hit.tag for hit in hits}
    if scale == 1 and roles & REJECTION_ROLES and not _is_about_approaches(part, hits):
        roles -= REJECTION_ROLES
    if bare:
        joints = [hit for hit in HEADING_FILLERS.scan(part) if hit.tag is HeadingFiller.AND]
        starts, ends = [0, *(hit.end for hit in joints)], [*(hit.start for hit in joints), len(part)]
        for start, end in zip(starts, ends, strict=True):
            roles |= _only_roles(part[start:end])
    return frozenset(roles)


def _is_about_approaches(part: tuple[str, ...], hits: list[Hit[Role]]) -> bool:
    """True for "Rejected cache designs" and "Rejected in review". "Wrong password rejected" is a mere title."""
    verdict = next(hit for hit in hits if hit.tag in REJECTION_ROLES)
    nouns = APPROACHES.scan(part)
    if _foreign_words(part[: verdict.start]):
        return any(noun.start <= verdict.start for noun in nouns)
    after = part[verdict.end :]
    return bool(nouns or not _foreign_words(after) or STOP_WORDS.whole(after[0]) or HEADING_FILLERS.whole(after[0]))


def _foreign_words(text: tuple[str, ...]) -> list[str]:
    rest = _take(_take(_take(text, HEADINGS)[0], BARE_HEADINGS)[0], HEADING_FILLERS)[0]
    return [word for word in rest if not word.isdigit() and len(word) > 1]


@lru_cache(maxsize=10_000)
def _only_roles(text: tuple[str, ...]) -> Roles:
    if not 0 < len(text) <= 16:
        return frozenset()
    rest, roles = _take(text, HEADINGS)
    rest, bare = _take(rest, BARE_HEADINGS)
    if not roles and not bare:
        return frozenset()
    rest = _take(rest, HEADING_FILLERS)[0]
    numbering = all(word.isdigit() or (len(word) == 1 and word.isascii()) for word in rest)
    return frozenset(roles | bare) if numbering else frozenset()


def _take(text: tuple[str, ...], phrases: Lexicon[Tag]) -> tuple[tuple[str, ...], set[Tag]]:
    """The words that no phrase covers, and the tags of the phrases."""
    hits = phrases.scan(text)
    covered = places_covered(hits)
    return tuple(word for at, word in enumerate(text) if at not in covered), {hit.tag for hit in hits}
