"""Decides which entries are items, and of which kind."""

import re
from enum import IntEnum, auto

from msgspec import Struct
from msgspec.structs import replace

from handoff_drift.handoff.choices import is_rejection
from handoff_drift.handoff.entries import Entry, Form
from handoff_drift.handoff.handoff import Item, Kind
from handoff_drift.handoff.prose import ProseUse, prose_use
from handoff_drift.handoff.winners import winning_lines
from handoff_drift.outline.block import BlockKind, walk
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.choices import read_choice
from handoff_drift.words.placeholders import is_placeholder
from handoff_drift.words.roles import (
    CHOICE_ROLES,
    CRITERION_ROLES,
    ITEM_ROLES,
    NO_ROLES,
    RULE_ROLES,
    STATUS_ROLES,
    Roles,
    heading_roles,
)
from handoff_drift.words.rules import BINDING, FORBIDDING, reads_as_rule, rule_cues
from handoff_drift.words.sentences import mask_code, split_label
from handoff_drift.words.tables.bans import BANS, BanWord
from handoff_drift.words.tables.structure import Role

# In capitals, it is how EARS and RFC 2119 mark a requirement.
_SHALL = lazy_pattern(r"\bSHALL\b")
_USER_STORY = lazy_pattern(r"\W*(?:user story\W*)?as (?:an?|the)\b.{1,200}\bI (?:want|need)\b", re.IGNORECASE)
_CHOSEN = frozenset({Role.DECISION})


class _StandIn(IntEnum):
    """What serves as the criteria of a file that has none, best first."""

    REQUIREMENT_PROSE = auto()
    LISTED_GOAL = auto()
    CRITERION_PROSE = auto()
    GOAL_PROSE = auto()


class _ItemKind(Struct, frozen=True):
    kind: Kind
    stand_in: _StandIn | None = None


def find_items(entries: list[Entry]) -> list[Item]:
    winners = winning_lines(entries)
    entries = [entry for entry in entries if not _is_empty(entry)]
    entries = [replace(entry, roles=_CHOSEN) if entry.line in winners else entry for entry in entries]
    marked = any(Role.DECISION in entry.roles and _is_worded_as_rejection(entry) for entry in entries)
    readings = [(entry, reading) for entry in entries if (reading := _read(entry, marked))]
    stand_in = _best_stand_in([reading for _, reading in readings])
    return [
        as_item(entry, Kind.CRITERION if stand_in and reading.stand_in is stand_in else reading.kind)
        for entry, reading in readings
    ]


def _is_empty(entry: Entry) -> bool:
    if entry.form is Form.CODE:
        return not entry.text
    return is_placeholder(split_label(entry.text)[1] if entry.label_roles else entry.text)


def _is_worded_as_rejection(entry: Entry) -> bool:
    return not entry.is_label and read_choice(entry.text).rejects


def _best_stand_in(readings: list[_ItemKind]) -> _StandIn | None:
    if any(reading.kind is Kind.CRITERION for reading in readings):
        return None
    return min((reading.stand_in for reading in readings if reading.stand_in), default=None)


def _read(entry: Entry, rejections_are_marked: bool) -> _ItemKind | None:
    labelled = _labelled_roles(entry)
    roles = labelled or entry.roles
    is_paragraph = entry.form in (Form.PROSE, Form.BESIDE_LIST)
    if is_paragraph and _USER_STORY.match(entry.text):
        return _ItemKind(Kind.GOAL, _StandIn.GOAL_PROSE)
    if Role.GOAL in roles and is_paragraph:
        return _read_goal_prose(entry, roles)
    if not labelled and entry.form not in (Form.LISTED, Form.PROSE):
        use = prose_use(entry)
        if use is not ProseUse.ENTRY:
            return _ItemKind(Kind.NOTE) if use is ProseUse.NOTE else None
    if Role.GOAL in roles and not roles & RULE_ROLES:
        return _ItemKind(Kind.GOAL, _StandIn.GOAL_PROSE if labelled else _StandIn.LISTED_GOAL)
    if roles == {Role.REQUIREMENT} and entry.form is Form.PROSE and not reads_as_rule(entry.text):
        return _ItemKind(Kind.NOTE, _StandIn.REQUIREMENT_PROSE)
    kind = _kind(entry, roles, rejections_are_marked)
    return _ItemKind(kind) if kind else None


def _read_goal_prose(entry: Entry, roles: Roles) -> _ItemKind:
    """Under "Goal and acceptance criteria" the first paragraph is the goal, even with a "must" in it."""
    if not roles & RULE_ROLES:
        return _ItemKind(Kind.GOAL, _StandIn.GOAL_PROSE)
    if entry.form is Form.PROSE and roles & CRITERION_ROLES:
        return _ItemKind(Kind.GOAL, _StandIn.CRITERION_PROSE)
    if rule_cues(entry.text) & (FORBIDDING if entry.opens_section else BINDING):
        return _ItemKind(Kind.CRITERION if roles & CRITERION_ROLES else Kind.CONSTRAINT)
    return _ItemKind(Kind.GOAL, _StandIn.GOAL_PROSE)


def _kind(entry: Entry, roles: Roles, rejections_are_marked: bool) -> Kind | None:
    if Role.CRITERION in roles:
        return Kind.CRITERION
    if roles & CHOICE_ROLES and is_rejection(entry, roles, rejections_are_marked):
        return Kind.REJECTED
    if roles & {Role.CONSTRAINT, Role.EXCLUDED}:
        return Kind.CONSTRAINT
    if Role.REQUIREMENT in roles:
        return Kind.CRITERION
    if roles & CHOICE_ROLES:
        return Kind.DECISION
    if not roles and _SHALL.search(mask_code(entry.text)):
        return Kind.CRITERION
    return None


def _labelled_roles(entry: Entry) -> Roles:
    """A label such as "Rejected:" outranks the section, but never makes a rule optional."""
    if entry.is_label or entry.form is Form.CODE or Role.DROPPED in entry.roles:
        return NO_ROLES
    named, section = entry.label_roles & ITEM_ROLES, entry.roles
    if section & RULE_ROLES and entry.block.kind is not BlockKind.PARAGRAPH:
        return named & ({Role.GOAL, Role.CONSTRAINT, Role.EXCLUDED} if Role.GOAL in section else {Role.CONSTRAINT})
    if section & CHOICE_ROLES:
        return named
    if section & ITEM_ROLES:
        return named if named - {Role.DECISION, Role.ATTEMPT} else NO_ROLES
    if section & STATUS_ROLES:
        return named & {Role.REJECTED} if entry.form is Form.BESIDE_LIST else NO_ROLES
    explicit = heading_roles(split_label(entry.text)[0], bare=False)
    return named & explicit or named & {Role.GOAL, Role.CONSTRAINT}


def as_item(entry: Entry, kind: Kind) -> Item:
    blocks = list(walk([entry.block]))
    among_decisions = Role.DECISION in (_labelled_roles(entry) or entry.roles)
    return Item(
        kind,
        entry.line,
        entry.text,
        forbid=tuple(text for block in blocks for text in block.forbid),
        also_chooses=kind is Kind.REJECTED and among_decisions and _is_worded_as_rejection(entry),
        excluded=kind is Kind.CONSTRAINT and _is_excluded(entry),
        tests=tuple(command for block in blocks for command in block.tests),
        heading=entry.heading if entry.form in (Form.LISTED, Form.PROSE) else "",
    )


def _is_excluded(entry: Entry) -> bool:
    """Its "not" is in the heading alone. Prose beside the list is a sentence of its own."""
    if entry.form not in (Form.LISTED, Form.PROSE) or entry.roles & RULE_ROLES != {Role.EXCLUDED}:
        return False
    return not entry.label_roles and BANS.opening(entry.text) is not BanWord.BAN
