from collections.abc import Mapping, Sequence

from handoff_drift.errors import DriftError
from handoff_drift.handoff.done import find_done
from handoff_drift.handoff.entries import label_roles, section_entries
from handoff_drift.handoff.handoff import Handoff, Item
from handoff_drift.handoff.items import find_items
from handoff_drift.handoff.test_command import find_test_command
from handoff_drift.outline.block import PLAIN_LABEL, Block, BlockKind
from handoff_drift.outline.headings import Heading, HeadingNames
from handoff_drift.outline.markdown import parse_blocks
from handoff_drift.outline.sections import split_sections
from handoff_drift.words.lexicon import words
from handoff_drift.words.placeholders import is_placeholder
from handoff_drift.words.sentences import split_label

MAX_ITEMS = 5_000
MAX_ITEM_LENGTH = 20_000


def parse_handoff(source: str, path: str, headings: Mapping[str, Sequence[str]] | None = None) -> Handoff:
    """`headings` holds the user's extra heading words by role."""
    names = HeadingNames(headings)
    blocks = parse_blocks(source, path)
    titles = [block for block in blocks if block.kind is BlockKind.HEADING and block.level == 1]
    sections = split_sections(blocks, lambda heading: names.roles(heading, is_title=titles == [heading]))
    labels = [section.heading.text for section in sections if section.heading.text]
    entries = [entry for section in sections for entry in section_entries(section, labels)]
    items = find_items(entries)
    if len(items) > MAX_ITEMS or any(len(item.text) > MAX_ITEM_LENGTH for item in items):
        raise DriftError(
            f"{path} is over the limit of {MAX_ITEMS:,} items, or {MAX_ITEM_LENGTH:,} characters in an item. "
            "Split the task."
        )
    item_lines = {item.line for item in items}
    steps = [
        entry.text if "next" in entry.roles else split_label(entry.text)[1]
        for entry in entries
        if ("next" in entry.roles and not entry.beside_list) or "next" in label_roles(entry)
    ]
    return Handoff(
        path=path,
        source=source,
        title=_title(blocks, items),
        items=tuple(items),
        done=find_done(sections, entries),
        test_command=find_test_command(sections),
        next_steps=tuple(step for step in steps if not is_placeholder(step)),
        headings=tuple(
            Heading(section.heading.line, section.heading.text, section.roles, section.named)
            for section in sections
            if section.heading.text and (section.named or section.heading.level < PLAIN_LABEL)
        ),
        labels=tuple(labels),
        other_entries=tuple(entry.text for entry in entries if entry.line not in item_lines and entry.text),
        code_blocks=tuple((block.line, block.text.count("\n")) for block in _code_blocks(blocks)),
    )


def _title(blocks: list[Block], items: list[Item]) -> str:
    """The task's name: the file's title where it says more than "Handoff", else the goal or first item."""
    titles = [block.text for block in blocks[:1] if block.level == 1 and len(words(block.text)) > 1]
    names = [*titles, *(item.text for item in sorted(items, key=lambda item: item.kind != "goal"))]
    return next((name for name in names if not is_placeholder(split_label(name)[1])), "")[:100]


def _code_blocks(blocks: list[Block]) -> list[Block]:
    return [
        code for block in blocks for code in ([block] if block.kind is BlockKind.CODE else _code_blocks(block.children))
    ]
