"""Reads a handoff: blocks, then sections with roles, then entries, and from those all that the checks need."""

from collections.abc import Mapping, Sequence

from handoff_drift.errors import DriftError
from handoff_drift.handoff.done.lists import find_done
from handoff_drift.handoff.entries import Entry, Form, section_entries
from handoff_drift.handoff.handoff import CodeBlock, Handoff, Item, Kind
from handoff_drift.handoff.items import find_items
from handoff_drift.handoff.test_command import find_test_command
from handoff_drift.handoff.unread import find_unread
from handoff_drift.outline.block import PLAIN_LABEL, BlockKind
from handoff_drift.outline.front_matter import front_matter_sections
from handoff_drift.outline.headings import Heading, HeadingNames
from handoff_drift.outline.markdown import parse_blocks
from handoff_drift.outline.sections import Section, split_sections
from handoff_drift.words.lexicon import words
from handoff_drift.words.placeholders import is_placeholder
from handoff_drift.words.sentences import split_label
from handoff_drift.words.tables.structure import Role

MAX_ITEMS = 5_000
MAX_ITEM_LENGTH = 20_000
_LONGEST_TITLE = 100

# The user's extra heading words, by role.
CustomHeadings = Mapping[str, Sequence[str]]


def parse_handoff(source: str, path: str, headings: CustomHeadings | None = None) -> Handoff:
    sections = read_sections(source, path, headings)
    entries = [entry for section in sections for entry in section_entries(section)]
    items = find_items(entries)
    if len(items) > MAX_ITEMS or any(len(item.text) > MAX_ITEM_LENGTH for item in items):
        raise DriftError(
            f"{path} is over the limit of {MAX_ITEMS:,} items, or {MAX_ITEM_LENGTH:,} characters in an item. "
            "Split the task."
        )
    item_lines = {item.line for item in items}
    others = [entry for entry in entries if entry.text and entry.line not in item_lines]
    code = [entry.block for entry in entries if entry.form is Form.CODE]
    test_command = find_test_command(sections, source)
    return Handoff(
        path=path,
        source=source,
        title=_title(sections, items)[:_LONGEST_TITLE],
        items=tuple(items),
        unread=tuple(find_unread(entries, items, source)),
        done=find_done(sections),
        test_command=test_command.text,
        test_command_fault=test_command.fault,
        next_steps=tuple(step for step in map(_next_step, entries) if not is_placeholder(step)),
        headings=tuple(_headings(sections)),
        labels=tuple(entry.text for entry in others if entry.is_label),
        other_entries=tuple(entry.text for entry in others if not entry.is_label and entry.form is not Form.CODE),
        code_blocks=tuple(CodeBlock(block.line, block.text.count("\n")) for block in code),
    )


def read_sections(source: str, path: str, headings: CustomHeadings | None) -> list[Section]:
    names = HeadingNames(headings)
    blocks = parse_blocks(source, path)
    titles = [block for block in blocks if block.kind is BlockKind.HEADING and block.level == 1]
    body = split_sections(blocks, lambda heading: names.roles(heading, is_title=titles == [heading]))
    return front_matter_sections(source) + body


def _headings(sections: list[Section]) -> list[Heading]:
    return [
        Heading(section.heading.line, section.heading.text, section.roles, section.named)
        for section in sections
        if section.heading.text and (section.named or section.heading.level < PLAIN_LABEL)
    ]


def _next_step(entry: Entry) -> str:
    if Role.NEXT in entry.roles and entry.form in (Form.LISTED, Form.PROSE):
        return entry.text
    return split_label(entry.text)[1] if Role.NEXT in entry.label_roles else ""


def _title(sections: list[Section], items: list[Item]) -> str:
    """The task's name: the file's title where it says more than "Handoff", else the goal or first rule."""
    titles = [section.heading.text for section in sections if section.heading.level == 1]
    names = titles if len(titles) == 1 and len(words(titles[0])) > 1 else []
    names += [item.text for item in items if item.kind is Kind.GOAL]
    names += [item.text for item in items if item.kind is not Kind.NOTE]
    return next((name for name in names if not is_placeholder(split_label(name)[1])), "")
