"""The entries of a section: list items, table rows, paragraphs and fences, each with all that belongs to it."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from handoff_drift.handoff.fences import open_prose_fences
from handoff_drift.handoff.groups import banning_label, group_roles, is_group, section_ban
from handoff_drift.handoff.scenarios import is_scenario, join_scenarios
from handoff_drift.outline.block import Block, BlockKind, walk
from handoff_drift.outline.columns import header_roles, row_aside, row_text
from handoff_drift.outline.sections import Section
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.lexicon import words
from handoff_drift.words.roles import CHOICE_ROLES, REQUIRED_ROLES, RULE_ROLES, Roles, only_roles
from handoff_drift.words.rules import SHORTEST_RULE, ends_in_prohibition, states_a_rule
from handoff_drift.words.sentences import ends_in_colon, label_kind, split_label, without_checkbox
from handoff_drift.words.tables.structure import Label, Role

_TRAILER = lazy_pattern(r"(?:refs?|closes|fixes|resolves|see):? #\d+\W*", re.IGNORECASE)


class Form(Enum):
    # A list item, a table row or a scenario.
    LISTED = auto()
    # A paragraph in a section that has no list.
    PROSE = auto()
    BESIDE_LIST = auto()
    # It ends in a colon, and a list follows.
    LEAD_IN = auto()
    # A heading that names its section's roles, and one that does not.
    TITLE = auto()
    HEADING = auto()
    CODE = auto()


class Entry(Struct):
    line: int
    text: str
    roles: Roles
    form: Form
    block: Block
    # The nearest heading or lead-in that forbids what it lists, such as "Do not touch".
    heading: str = ""
    opens_section: bool = False

    @property
    def is_label(self) -> bool:
        return self.form in (Form.TITLE, Form.HEADING, Form.LEAD_IN)

    @property
    def aside(self) -> str:
        """Cells that are no part of the text, such as Status."""
        return row_aside(self.block.cells)

    @property
    def label_roles(self) -> Roles:
        """The roles that its own leading label names."""
        return only_roles(split_label(self.text)[0])


def section_entries(section: Section) -> list[Entry]:
    """Its heading and group labels are entries too, so that every line of the file is in one."""
    heading, roles = section.heading, section.roles
    if section.is_option:
        return [_entry(replace(heading, kind=BlockKind.ITEM, children=section.blocks), roles, Form.LISTED)]
    blocks = open_prose_fences(section.blocks) if roles & REQUIRED_ROLES else section.blocks
    entries = list(_entries(blocks, roles, section_ban(section)))
    if entries:
        entries[0].opens_section = True
    if not heading.text:
        return entries
    return [_entry(heading, roles, _heading_form(section)), *entries]


def _heading_form(section: Section) -> Form:
    text = section.heading.text
    if section.named:
        # "Do not modify `legacy/`" is a rule as well as a heading.
        return Form.HEADING if "`" in text and states_a_rule(text) else Form.TITLE
    if ends_in_colon(text):
        return Form.LEAD_IN if section.has_list else Form.HEADING
    if section.blocks and is_scenario(" ".join(map(_text, section.blocks))):
        return Form.TITLE
    heads_nothing = not section.blocks and not section.has_subsections
    is_statement = heads_nothing and len(words(text)) >= SHORTEST_RULE
    return Form.PROSE if is_statement and section.roles & RULE_ROLES else Form.HEADING


def _entries(blocks: list[Block], roles: Roles, heading: str) -> Iterator[Entry]:
    if roles & RULE_ROLES:
        blocks = join_scenarios(blocks)
    blocks = _attach_reasons(blocks, roles)
    has_list = any(block.is_listed for block in blocks)
    # What the list at hand stands under: the section's heading, or a lead-in.
    list_roles, list_heading = roles, heading
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if block.kind is BlockKind.ITEM and is_group(block, roles):
            yield from _group(block, list_roles, list_heading)
            continue
        if block.is_listed:
            yield _entry(block, _row_roles(block, list_roles), Form.LISTED, list_heading)
        elif not _TRAILER.fullmatch(block.text):
            entry = _entry(block, roles, _unlisted_form(block, following, has_list), heading)
            yield entry
            list_roles, list_heading = roles, heading
            if entry.form is Form.LEAD_IN:
                list_roles, list_heading = _lead_in_roles(block.text, roles), banning_label(block.text, heading)
        yield from (_entry(code, roles, Form.CODE) for code in walk(block.children) if code.kind is BlockKind.CODE)


def _unlisted_form(block: Block, following: Block | None, has_list: bool) -> Form:
    if block.kind is BlockKind.CODE:
        return Form.CODE
    if is_scenario(_text(block)) and not ends_in_colon(_text(block)):
        return Form.LISTED
    if ends_in_colon(block.text) and following:
        return Form.LEAD_IN if following.is_listed else Form.BESIDE_LIST
    return Form.BESIDE_LIST if has_list else Form.PROSE


def _lead_in_roles(lead_in: str, roles: Roles) -> Roles:
    forbids = roles & RULE_ROLES and ends_in_prohibition(lead_in)
    return frozenset({Role.EXCLUDED}) if forbids else roles


def _group(label: Block, roles: Roles, heading: str) -> Iterator[Entry]:
    yield _entry(replace(label, children=[]), roles, Form.LEAD_IN)
    yield from _entries(label.children, group_roles(label.text, roles), banning_label(label.text, heading))


def _attach_reasons(blocks: list[Block], roles: Roles) -> list[Block]:
    attached: list[Block] = []
    for block in blocks:
        if attached and _is_reason_for(block, attached[-1], roles):
            attached[-1] = replace(attached[-1], children=[*attached[-1].children, block])
        else:
            attached.append(block)
    return attached


def _is_reason_for(block: Block, above: Block, roles: Roles) -> bool:
    if BlockKind.CODE in (block.kind, above.kind) or ends_in_colon(above.text):
        return False
    return bool(roles & CHOICE_ROLES) and label_kind(block.text) == Label.REASON


def _entry(block: Block, roles: Roles, form: Form, heading: str = "") -> Entry:
    return Entry(block.line, _text(block), roles, form, block, heading)


def _row_roles(block: Block, roles: Roles) -> Roles:
    """Among decisions, a table with a column "Rejected" lists rejections."""
    if roles & CHOICE_ROLES and Role.REJECTED in header_roles(cell.header for cell in block.cells):
        return frozenset({Role.REJECTED})
    return roles


def _text(block: Block) -> str:
    if block.kind is BlockKind.ROW:
        return row_text(block.cells)
    if block.kind is BlockKind.CODE:
        return " ".join(block.text.split())
    text = without_checkbox(block.text)
    for child in block.children:
        if child.kind is not BlockKind.CODE:
            text = _join(text, _text(child))
    return text


def _join(first: str, second: str) -> str:
    if not first or not second:
        return first or second
    if first.rstrip("*_")[-1:] in ".:;!?。：；":
        return f"{first} {second}"
    return f"{first} — {second}"
