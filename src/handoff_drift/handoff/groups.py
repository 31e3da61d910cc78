"""Labels above a list: which list items are one, and what a label says of the entries under it."""

import re

from handoff_drift.bans.headings import heading_lead
from handoff_drift.outline.block import Block
from handoff_drift.outline.sections import Section
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.lexicon import words
from handoff_drift.words.roles import (
    CHOICE_ROLES,
    DROPPED,
    ITEM_ROLES,
    RULE_ROLES,
    WORK_ROLES,
    Roles,
    heading_roles,
    is_withdrawn,
    only_roles,
)
from handoff_drift.words.sentences import ends_in_colon, label_kind, without_checkbox
from handoff_drift.words.tables.bans import BANS, BanWord
from handoff_drift.words.tables.meaning import MEANING
from handoff_drift.words.tables.rules import RULE_WORDS, STEPS, RuleWord
from handoff_drift.words.tables.talk import HEDGES

_BOLD = lazy_pattern(r"\W{0,3}\*\*[^*]+\*\*\W*")
_LONGEST_LABEL = 4
_LONGEST_TOPIC = 2


def is_group(item: Block, roles: Roles) -> bool:
    if not any(child.is_listed for child in item.children):
        return False
    text, first_child = without_checkbox(item.text), item.children[0].text
    if not text or (only_roles(text) and "`" not in text):
        return True
    if label_kind(first_child) or STEPS.opening(text):
        return False
    if roles & CHOICE_ROLES:
        is_label = len(words(text)) <= _LONGEST_TOPIC or bool(heading_roles(text))
        return is_label and ends_in_colon(text) and "`" not in text
    is_marked = ends_in_colon(text) or bool(_BOLD.fullmatch(text))
    if roles & RULE_ROLES:
        says_little = len(words(text)) <= _LONGEST_LABEL and not MEANING.tags(text)
        return says_little and (is_marked or _is_topic(text, first_child))
    return is_marked and not roles & WORK_ROLES


def group_roles(label: str, roles: Roles) -> Roles:
    """The roles of the entries under a label that stands among entries with `roles`."""
    if roles & RULE_ROLES and is_withdrawn(label):
        return DROPPED
    named = heading_roles(label)
    if roles & ITEM_ROLES:
        named &= ITEM_ROLES
    return named or roles


def banning_label(label: str, above: str) -> str:
    """What forbids the entries under a label: itself, or the heading above, unless the label lifts that."""
    if heading_lead(label):
        return label
    if not above:
        return ""
    # "Exceptions", "Allowed", "Safe to edit".
    allows = RuleWord.MAY in RULE_WORDS.tags(label) or BANS.tags(label) & {BanWord.CHANGE, BanWord.CHANGED}
    return "" if allows or HEDGES.tags(label) else above


def section_ban(section: Section) -> str:
    if not section.roles & ITEM_ROLES:
        return ""
    above = section_ban(section.parent) if section.parent and not section.named else ""
    return banning_label(section.heading.text, above)


def _is_topic(text: str, first_child: str) -> bool:
    """The words "Error handling" are one. "Returns 404" over "when the user is missing" is a rule."""
    length = len(words(text))
    if length > _LONGEST_TOPIC or re.search(r"[\d`]|\.$", text):
        return False
    return length == 1 or not first_child[:1].islower()
