"""The entries of a section: list items, table rows or, where there is no list, paragraphs."""

import re
from collections.abc import Iterator

from msgspec import Struct

from handoff_drift.outline.block import Block, BlockKind, walk
from handoff_drift.outline.columns import header_roles, row_aside, row_text
from handoff_drift.outline.sections import Section
from handoff_drift.words.lexicon import words
from handoff_drift.words.roles import (
    CHOICE_ROLES,
    ITEM_ROLES,
    RULE_ROLES,
    Roles,
    heading_roles,
    is_withdrawn,
    only_roles,
)
from handoff_drift.words.sentences import label_kind, split_label
from handoff_drift.words.tables.meaning import MEANING
from handoff_drift.words.tables.structure import Role

_CHECKBOX = re.compile(r"(?:\[[ xX~✓-]\]|[☐☑☒])\s+")
_TRAILER = re.compile(r"(?:refs?|closes|fixes|resolves|see):? #\d+\W*", re.IGNORECASE)
_BOLD = re.compile(r"\W{0,3}\*\*[^*]+\*\*\W*")
_LONGEST_GROUP_LABEL = 4


class Entry(Struct):
    line: int
    text: str
    roles: Roles
    block: Block
    # Prose beside a list or table, such as the goal above the criteria.
    beside_list: bool = False
    forbid: list[str] = []
    tests: list[str] = []
    # Cells that are no part of the text, such as Status.
    aside: str = ""
    # A group label, not the section, gave the roles.
    relabelled: bool = False
    heading: str = ""


def section_entries(section: Section, labels: list[str]) -> list[Entry]:
    """Group labels met on the way are added to `labels`."""
    if section.is_option:
        heading = section.heading
        whole = Block(
            BlockKind.ITEM,
            heading.line,
            heading.text,
            children=section.blocks,
            forbid=heading.forbid,
            tests=heading.tests,
        )
        return [_entry(whole, section.roles)]
    entries = list(_entries(section.blocks, section.roles, labels))
    for entry in entries:
        entry.heading = entry.heading or section.heading.text
    return entries


def _entries(blocks: list[Block], roles: Roles, labels: list[str]) -> Iterator[Entry]:
    has_list = any(block.is_listed for block in blocks)
    previous: Entry | None = None
    for block in blocks:
        if block.kind is BlockKind.CODE or _TRAILER.fullmatch(block.text):
            continue
        if block.kind is BlockKind.ITEM and _is_group(block, roles):
            labels.append(block.text)
            for entry in _entries(block.children, _group_roles(block.text, roles), labels):
                entry.relabelled = entry.roles != roles
                entry.heading = entry.heading or (block.text if entry.relabelled else "")
                yield entry
            previous = None
        elif block.kind is not BlockKind.ITEM and block.text.rstrip("*_").endswith((":", "：")):
            labels.append(block.text)
        elif previous and roles & CHOICE_ROLES and label_kind(block.text) == "reason":
            previous.text = _join(previous.text, _text(block))
        else:
            previous = _entry(block, roles)
            previous.beside_list = has_list and not block.is_listed
            yield previous


def _is_group(item: Block, roles: Roles) -> bool:
    if not any(child.is_listed for child in item.children):
        return False
    text = _CHECKBOX.sub("", item.text, count=1)
    if not text or (only_roles(text) and "`" not in text):
        return True
    if label_kind(item.children[0].text):
        return False
    short, colon = len(words(text)) <= _LONGEST_GROUP_LABEL, text.rstrip("*_").endswith((":", "："))
    if roles & CHOICE_ROLES:
        return colon and (len(words(text)) <= 2 or bool(heading_roles(text))) and "`" not in text
    if roles & RULE_ROLES:
        bare = bool(_BOLD.fullmatch(text)) or _is_topic(text, item.children[0].text)
        return short and (colon or bare) and not MEANING.tags(text)
    return (colon or bool(_BOLD.fullmatch(text))) and not roles & {"done", "work"}


def _is_topic(text: str, first_child: str) -> bool:
    """ "Error handling" is one. "Returns 404" over "when the user is missing" is a rule."""
    is_name = len(words(text)) <= 2 and not re.search(r"[\d`]|\.$", text)
    return is_name and (len(words(text)) == 1 or not first_child[:1].islower())


def _group_roles(label: str, roles: Roles) -> Roles:
    named = heading_roles(label)
    if roles & RULE_ROLES and is_withdrawn(label):
        return frozenset()
    if roles & ITEM_ROLES:
        return named & ITEM_ROLES or roles
    return named or roles


def _entry(block: Block, roles: Roles) -> Entry:
    entry = Entry(
        block.line, _text(block), roles, block, forbid=[text for inner in walk([block]) for text in inner.forbid]
    )
    entry.tests = [command for inner in walk([block]) for command in inner.tests]
    if block.kind is BlockKind.ROW:
        entry.aside = row_aside(block.cells)
        headers = header_roles(cell.header for cell in block.cells)
        if roles & CHOICE_ROLES and "rejected" in headers:
            entry.roles = frozenset({Role.REJECTED})
    return entry


def _text(block: Block) -> str:
    if block.kind is BlockKind.ROW:
        return row_text(block.cells)
    text = block.text
    if checkbox := _CHECKBOX.match(text):
        text = text[checkbox.end() :]
    for child in block.children:
        if child.kind is not BlockKind.CODE:
            text = _join(text, _text(child))
    return text


def _join(first: str, second: str) -> str:
    if not first or not second:
        return first or second
    return f"{first} {second}" if first.rstrip("*_")[-1:] in ".:;!?。：；" else f"{first} — {second}"


def label_roles(entry: Entry) -> Roles:
    """The roles that the entry's own leading label names."""
    return only_roles(split_label(entry.text)[0])
