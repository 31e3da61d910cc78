"""Chooses what the draft copies, word for word, and accounts for the rest."""

from bisect import bisect_left

from msgspec import Struct

from handoff_drift.errors import DriftError
from handoff_drift.handoff.draft.documents import Document
from handoff_drift.handoff.draft.extract import Extract, read_extract
from handoff_drift.handoff.handoff import Item, Kind
from handoff_drift.handoff.parse import CustomHeadings
from handoff_drift.outline.block import BOLD_LABEL
from handoff_drift.words.lexicon import words
from handoff_drift.words.roles import ITEM_ROLES


class LeftOut(Struct, frozen=True):
    document: str
    # The headings of the sections that gave nothing, or only some lines. None where the whole document gave nothing.
    sections: list[str] | None
    notes: int = 0


class HandoffDraft(Struct, frozen=True):
    title: str
    items: list[Item]
    test_command: str | None
    # Those of the items that stood under no heading of rules.
    guessed: list[Item]
    left: list[LeftOut]


def draft_handoff(documents: list[Document], headings: CustomHeadings) -> HandoffDraft:
    extracts = [read_extract(document, headings) for document in documents]
    chosen = _choose(extracts)
    items = _without_repeats([item for extract in extracts for item in chosen[extract.name]])
    if not items:
        names = ", ".join(document.name for document in documents[:3])
        raise DriftError(f"Found no goal or rule in {names}. Run `drift init` alone, and fill in the template.")
    strays = {item for extract in extracts for item in extract.strays}
    left = [_left_out(extract, chosen[extract.name]) for extract in extracts]
    return HandoffDraft(
        title=next((extract.title for extract in extracts if extract.title), ""),
        items=items,
        test_command=next((extract.test_command for extract in extracts if extract.test_command), None),
        guessed=[item for item in items if item in strays],
        left=[part for part in left if part.sections != [] or part.notes],
    )


def _choose(extracts: list[Extract]) -> dict[str, list[Item]]:
    """By document. With no section of criteria, a test plan serves; with no criterion at all, a checklist."""
    chosen = {extract.name: [item for item in extract.items if item.kind is not Kind.NOTE] for extract in extracts}

    def has(kind: Kind) -> bool:
        return any(item.kind is kind for items in chosen.values() for item in items)

    if not any(extract.has_criteria for extract in extracts):
        for extract in extracts:
            chosen[extract.name] += extract.test_plan
    if not has(Kind.CRITERION):
        for extract in extracts:
            chosen[extract.name] += extract.checklist
    for extract in extracts:
        if not has(Kind.GOAL):
            chosen[extract.name] += extract.opening
        required = {item.line for item in chosen[extract.name] if item.required}
        chosen[extract.name] += [item for item in extract.strays if item.line not in required]
    return chosen


def _without_repeats(items: list[Item]) -> list[Item]:
    """Only the very same text is a repeat: "x > 5" and "x < 5" have the same words. A rule outranks a goal."""
    rules = {item.text for item in items if item.required}
    first: dict[tuple[object, ...], Item] = {}
    for item in items:
        if item.required or item.text not in rules:
            first.setdefault((item.group, item.heading, item.text, item.forbid, item.tests), item)
    return list(first.values())


def _left_out(extract: Extract, copied: list[Item]) -> LeftOut:
    if not copied:
        return LeftOut(extract.name, sections=None)
    lines = sorted(item.line for item in copied)
    parts = [section for section in extract.sections if 0 < section.heading.level < BOLD_LABEL - 1]
    ends = [section.heading.line for section in parts[1:]]
    names = []
    for section, end in zip(parts, [*ends, float("inf")], strict=False):
        name = section.heading.text
        if not section.blocks or section.heading.level == 1 or not words(name):
            continue
        given = bisect_left(lines, end) - bisect_left(lines, section.heading.line)
        if not given:
            names.append(name)
        elif given < len(section.blocks) and not section.roles & ITEM_ROLES:
            names.append(f"the rest of {name}")
    notes = sum(item.kind is Kind.NOTE for item in extract.items)
    return LeftOut(extract.name, list(dict.fromkeys(names)), notes)
