"""What a reply's heading, label or lead-in says about the entries that follow."""

from handoff_drift.outline.columns import header_roles
from handoff_drift.outline.screen.passage import CLOSERS
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.denials import is_denied
from handoff_drift.words.lexicon import words
from handoff_drift.words.roles import (
    NO_ROLES,
    OTHER,
    REQUIRED_ROLES,
    Roles,
    heading_roles,
    is_withdrawn,
    mentioned_roles,
    only_roles,
)
from handoff_drift.words.tables.meaning import DENIALS, MEANING, Meaning
from handoff_drift.words.tables.structure import COLUMNS, Column, Role
from handoff_drift.words.tables.talk import HEDGES, TALK, Hedge, Talk

CHANGES = frozenset({Role.CHANGES})

_QUALIFIER = lazy_pattern(r" \([^()]*\):?$| [-—] .*")
_COURSES = frozenset({Role.DECISION, Role.NEXT, Role.DONE, Role.WORK})
_TAKING_UP = {Hedge.REVIVAL, Hedge.ADOPTION}


def is_talk(text: str) -> bool:
    return bool(TALK.tags(text) & {Talk.SPEAKER, Talk.CHROME}) or text.rstrip(CLOSERS).endswith("?")


def hedges_in(text: str) -> set[Hedge]:
    """Those that the text does not deny. A word like "but" may only join two thoughts, and is left out."""
    spoken = words(text)
    standing = (hit for hit in HEDGES.scan(spoken) if not is_denied(spoken, hit.start))
    return {hit.tag for hit in standing if TALK.whole(" ".join(spoken[hit.start : hit.end])) is not Talk.CONTRAST}


def is_changes(label: str) -> bool:
    """Whether it is the question's fourth heading."""
    name = _QUALIFIER.sub("", label)
    return TALK.whole(name.strip("0123456789")) is Talk.CHANGES


def named_roles(label: str) -> Roles:
    """The roles of a label that holds nothing but their names."""
    return CHANGES if is_changes(label) else only_roles(label)


def label_roles(label: str) -> Roles:
    """The roles of any heading or lead-in. Some arise only in replies: see REPLY_ROLES."""
    if is_changes(label):
        return CHANGES
    roles = heading_roles(label) | mentioned_roles(label)
    hedges, meanings = hedges_in(label), MEANING.tags(label)
    if is_withdrawn(label):
        return frozenset({Role.DROPPED})
    if HEDGES.tags(label) & _TAKING_UP and Role.REJECTED not in roles:
        return frozenset({Role.DECISION if hedges & _TAKING_UP else Role.REJECTED})
    if not roles and Talk.COURSE in TALK.tags(label) and not meanings & DENIALS:
        return frozenset({Role.NEXT})
    has_condition = Hedge.EXCEPTION in hedges or Meaning.ONLY in meanings
    if has_condition and not roles & REQUIRED_ROLES and not is_talk(label):
        return frozenset({Role.CONDITIONAL})
    # "What we decided not to do", "Not the plan".
    if meanings & DENIALS and roles <= _COURSES:
        return NO_ROLES
    return roles - OTHER or roles


def column_roles(headers: list[str]) -> Roles:
    """In a reply, a table of approaches lists rejected ones."""
    has_approaches = any(COLUMNS.whole(header) is Column.APPROACH for header in headers)
    return header_roles(headers) or (frozenset({Role.REJECTED}) if has_approaches else NO_ROLES)
