"""Tells a list item that only labels the items under it from one that they give details of."""

import re

from handoff_drift.outline.block import Block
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
from handoff_drift.words.tables.meaning import MEANING
from handoff_drift.words.tables.rules import STEPS

_BOLD = re.compile(r"\W{0,3}\*\*[^*]+\*\*\W*")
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


def _is_topic(text: str, first_child: str) -> bool:
    """The words "Error handling" are one. "Returns 404" over "when the user is missing" is a rule."""
    length = len(words(text))
    if length > _LONGEST_TOPIC or re.search(r"[\d`]|\.$", text):
        return False
    return length == 1 or not first_child[:1].islower()
