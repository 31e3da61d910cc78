"""Finds the lists of changed files in a handoff, and the paths in them."""

from collections.abc import Iterable
from enum import Enum, auto

from msgspec.structs import replace

from handoff_drift.handoff.done.mentions import what_was_done
from handoff_drift.handoff.done.pieces import opens_with_path
from handoff_drift.handoff.done.subjects import read_subjects
from handoff_drift.handoff.handoff import DonePath
from handoff_drift.outline.block import Block, BlockKind
from handoff_drift.outline.sections import Section
from handoff_drift.words.placeholders import is_placeholder
from handoff_drift.words.roles import ITEM_ROLES, heading_roles, only_roles
from handoff_drift.words.sentences import split_label, without_checkbox
from handoff_drift.words.tables.files import LIST_WORDS, FileWord, ListWord
from handoff_drift.words.tables.structure import COLUMNS, Column, Role

_TREE_MARKS = "├└│─ "
_UNTICKED = "[ ]"


class _Standing(Enum):
    RECORD = auto()
    # It counts only in a file that has no record.
    PLANNED = auto()
    # It is of another task.
    EARLIER = auto()


def find_done(sections: list[Section]) -> tuple[DonePath, ...] | None:
    """None where the handoff has no Done section. "Completed" counts as one only if it lists paths."""
    lists: dict[_Standing, list[DonePath]] = {}
    for section in sections:
        if (paths := _listed_as_changed(section)) is not None:
            lists.setdefault(_standing(section), []).extend(paths)
    found = lists.get(_Standing.RECORD, lists.get(_Standing.PLANNED))
    if not _any_certain(found or ()):
        work = [path for section in sections for path in _finished_work(section)]
        if found is None and not _any_certain(work):
            return None
        found = [*(found or ()), *work]
    first_mentions: dict[tuple[str, bool], DonePath] = {}
    for path in found or ():
        first_mentions.setdefault((path.path, path.certain), path)
    return tuple(first_mentions.values())


def _any_certain(paths: Iterable[DonePath]) -> bool:
    return any(path.certain for path in paths)


def _standing(section: Section) -> _Standing:
    """By its own heading and those above it, the file's title aside."""
    headings = [above.heading for above in section.lineage() if above is section or above.heading.level > 1]
    said = {tag for heading in headings for tag in LIST_WORDS.tags(heading.text)}
    if ListWord.EARLIER in said:
        return _Standing.EARLIER
    return _Standing.PLANNED if ListWord.PLANNED in said else _Standing.RECORD


def _listed_as_changed(section: Section) -> list[DonePath] | None:
    """Under a heading such as "Files changed", or after such a label. None where the section has neither."""
    if Role.DONE in section.roles:
        return _section_paths(section, section.blocks)
    if section.roles & ITEM_ROLES:
        return None
    labelled = _labelled_blocks(section.blocks)
    return [path for block in labelled for path in _paths(block)] if labelled else None


def _labelled_blocks(blocks: list[Block]) -> list[Block]:
    """Each "Files changed: …" entry, less its label."""
    found = []
    for block in blocks:
        label, rest = split_label(block.text)
        if Role.DONE in heading_roles(label, bare=False) or (not rest and only_roles(label) == {Role.DONE}):
            found.append(replace(block, text=rest))
        elif label and not rest:
            found += _labelled_blocks(block.children)
    return found


def _finished_work(section: Section) -> list[DonePath]:
    if Role.WORK not in section.roles or _standing(section) is _Standing.EARLIER:
        return []
    return _section_paths(section, [block for block in section.blocks if not block.text.startswith(_UNTICKED)])


def _section_paths(section: Section, blocks: list[Block]) -> list[DonePath]:
    if what_was_done(section.heading.text) in (FileWord.UNDONE, FileWord.LOOKED):
        return []
    # A subheading may be the path itself, with the reason below.
    named = [] if section.named else [path for path in _paths(section.heading) if path.certain]
    if named and not named[0].path.endswith("/"):
        return named
    return _listed(blocks) or named


def _listed(blocks: list[Block]) -> list[DonePath]:
    if any(block.is_listed for block in blocks):
        return [path for block in blocks if block.is_listed for path in _paths(block)]
    return [path for block in blocks for path in _paths(block)] or _fenced(blocks)


def _fenced(blocks: list[Block]) -> list[DonePath]:
    found = []
    for fence in (block for block in blocks if block.kind is BlockKind.CODE):
        for number, line in enumerate(fence.text.split("\n"), start=fence.line + 1):
            if opens_with_path(text := line.lstrip(_TREE_MARKS).strip()):
                found += _paths(Block(BlockKind.ITEM, number, text))
    return found


def _paths(block: Block) -> list[DonePath]:
    if block.kind is BlockKind.CODE:
        return []
    text = _file_cells(block) if block.kind is BlockKind.ROW else without_checkbox(block.text)
    if text and is_placeholder(text) and not opens_with_path(text):
        return []
    own = [DonePath(subject.path, block.line, subject.certain) for subject in read_subjects(text)]
    certain = [path.path for path in own if path.certain]
    if not certain and what_was_done(text) in (FileWord.UNDONE, FileWord.LOOKED):
        return own
    if any(not path.endswith("/") for path in certain):
        return own
    # A label or a folder gives way to the files listed under it.
    children = [child for child in block.children if not certain or opens_with_path(child.text)]
    inside = [path for child in children for path in _paths(child)]
    return inside if _any_certain(inside) else own


def _file_cells(row: Block) -> str:
    """The row as an entry: its paths, then the other cells as the reason."""
    files = [cell.text for cell in row.cells if COLUMNS.opening(cell.header) is Column.FILE]
    files = files or [cell.text for cell in row.cells if opens_with_path(cell.text)][:1]
    if not files:
        return ""
    rest = [cell.text for cell in row.cells if cell.text not in files]
    return " — ".join([", ".join(files).replace("<br>", ", "), *rest])
