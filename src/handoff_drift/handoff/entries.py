"""The entries of a section: list items, table rows or, where there is no list, paragraphs."""

import re
from collections.abc import Iterator

from msgspec import Struct

from handoff_drift.outline.markdown import Block
from handoff_drift.outline.sections import CHOICE_ROLES, ITEM_ROLES, RULES, Section
from handoff_drift.words.lexicon import words
from handoff_drift.words.roles import heading_roles, is_withdrawn, only_roles
from handoff_drift.words.sentences import ID, label_kind, split_label
from handoff_drift.words.tables.meaning import MEANING
from handoff_drift.words.tables.structure import COLUMNS

_CHECKBOX = re.compile(r"(?:\[[ xX~✓-]\]|[☐☑☒])\s+")
_ROW_NUMBER = re.compile(rf"\W*(?:\d{{1,4}}|{ID})?\W*")
_TRAILER = re.compile(r"(?:refs?|closes|fixes|resolves|see):? #\d+\W*", re.IGNORECASE)
_BOLD = re.compile(r"\W{0,3}\*\*[^*]+\*\*\W*")
_LONGEST_GROUP_LABEL = 4


class Entry(Struct):
    line: int
    text: str
    roles: frozenset[str]
    block: Block
    # Prose beside a list or table, such as the goal above the criteria.
    beside_list: bool = False
    forbid: list[str] = []
    # Cells that are no part of the text, such as Status.
    aside: str = ""
    # A group label, not the section, gave the roles.
    relabelled: bool = False
    heading: str = ""


def section_entries(section: Section, labels: list[str]) -> list[Entry]:
    """Group labels met on the way are added to `labels`."""
    if section.is_option:
        heading = section.heading
        whole = Block("item", heading.line, heading.text, children=section.blocks, forbid=heading.forbid)
        return [_entry(whole, section.roles)]
    entries = list(_entries(section.blocks, section.roles, labels))
    for entry in entries:
        entry.heading = entry.heading or section.heading.text
    return entries


def _entries(blocks: list[Block], roles: frozenset[str], labels: list[str]) -> Iterator[Entry]:
    has_list = any(block.kind in ("item", "row") for block in blocks)
    previous: Entry | None = None
    for block in blocks:
        if block.kind == "code" or _TRAILER.fullmatch(block.text):
            continue
        if block.kind == "item" and _is_group(block, roles):
            labels.append(block.text)
            for entry in _entries(block.children, _group_roles(block.text, roles), labels):
                entry.relabelled = entry.roles != roles
                entry.heading = entry.heading or (block.text if entry.relabelled else "")
                yield entry
            previous = None
        elif block.kind != "item" and block.text.rstrip("*_").endswith((":", "：")):
            labels.append(block.text)
        elif previous and roles & CHOICE_ROLES and label_kind(block.text) == "reason":
            previous.text = _join(previous.text, _text(block))
        else:
            previous = _entry(block, roles)
            previous.beside_list = has_list and block.kind not in ("item", "row")
            yield previous


def _is_group(item: Block, roles: frozenset[str]) -> bool:
    if not any(child.kind in ("item", "row") for child in item.children):
        return False
    text = _CHECKBOX.sub("", item.text, count=1)
    if not text or (only_roles(text) and "`" not in text):
        return True
    if label_kind(item.children[0].text):
        return False
    short, colon = len(words(text)) <= _LONGEST_GROUP_LABEL, text.rstrip("*_").endswith((":", "："))
    if roles & CHOICE_ROLES:
        return colon and (len(words(text)) <= 2 or bool(heading_roles(text))) and "`" not in text
    if roles & RULES:
        bare = bool(_BOLD.fullmatch(text)) or _is_topic(text, item.children[0].text)
        return short and (colon or bare) and not MEANING.tags(text)
    return (colon or bool(_BOLD.fullmatch(text))) and not roles & {"done", "work"}


def _is_topic(text: str, first_child: str) -> bool:
    """ "Error handling" is one. "Returns 404" over "when the user is missing" is a rule."""
    is_name = len(words(text)) <= 2 and not re.search(r"[\d`]|\.$", text)
    return is_name and (len(words(text)) == 1 or not first_child[:1].islower())


def _group_roles(label: str, roles: frozenset[str]) -> frozenset[str]:
    named = heading_roles(label)
    if roles & RULES and is_withdrawn(label):
        return frozenset()
    if roles & ITEM_ROLES:
        return named & ITEM_ROLES or roles
    return named or roles


def _entry(block: Block, roles: frozenset[str]) -> Entry:
    entry = Entry(block.line, _text(block), roles, block, forbid=_forbidden(block))
    if block.kind == "row":
        entry.aside = " ".join(cell for header, cell in block.cells if _is_aside(header, cell))
        headers = frozenset(role for header, _ in block.cells for role in only_roles(header))
        if roles & CHOICE_ROLES and "rejected" in headers:
            entry.roles = frozenset({"rejected"})
    return entry


def _text(block: Block) -> str:
    if block.kind == "row":
        cells = [cell for header, cell in block.cells if words(cell) and not _is_aside(header, cell)]
        return re.sub(r"\s*(?<!`)<br ?/?>\s*", " ", " — ".join(cells))
    text = block.text
    if checkbox := _CHECKBOX.match(text):
        text = text[checkbox.end() :]
    for child in block.children:
        if child.kind != "code":
            text = _join(text, _text(child))
    return text


def _is_aside(header: str, cell: str) -> bool:
    if words(header):
        return COLUMNS.whole(header) == "aside"
    return bool(_ROW_NUMBER.fullmatch(cell))


def _join(first: str, second: str) -> str:
    if not first or not second:
        return first or second
    return f"{first} {second}" if first.rstrip("*_")[-1:] in ".:;!?。：；" else f"{first} — {second}"


def _forbidden(block: Block) -> list[str]:
    return [*block.forbid, *(text for child in block.children for text in _forbidden(child))]


def label_roles(entry: Entry) -> frozenset[str]:
    """The roles that the entry's own leading label names."""
    return only_roles(split_label(entry.text)[0])
