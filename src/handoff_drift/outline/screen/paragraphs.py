"""Joins wrapped lines into blocks."""

from collections.abc import Iterator, Sequence

from handoff_drift.outline.block import Block, BlockKind
from handoff_drift.outline.screen.labels import is_talk
from handoff_drift.outline.screen.markers import MESSAGE_BULLET, Line
from handoff_drift.outline.screen.passage import CLOSERS, Passage
from handoff_drift.words.roles import NO_ROLES, Roles, mentioned_roles, only_roles
from handoff_drift.words.sentences import label_kind
from handoff_drift.words.tables.talk import HEDGES, TALK, Talk

# A quotation counts as one character, so a block this long has failed already. Cutting it keeps the work linear.
LONGEST_BLOCK = 2_000

_LOOK_AHEAD = 4
_FULL_LINE = 0.9


class ScreenBlock(Block, kw_only=True):
    passage: Passage
    first_line: Line
    after_blank: bool
    # What its asides say.
    notes: list[str]
    # Those of the section that it stands in. Empty where there is none, or it names no role.
    roles: Roles = NO_ROLES
    # It stands in a list, with or without bullets, as opposed to the talk around one.
    in_list: bool = False


def join_lines(lines: Sequence[Line]) -> Iterator[ScreenBlock]:
    width = max((line.width for line in lines if not line.is_blank), default=0)
    block: ScreenBlock | None = None
    previous = Line()
    for at, line in enumerate(lines):
        if block and _adjoins(block, previous, line):
            following = lines[at + 1 : at + _LOOK_AHEAD]
            goes_on = _continues(block, previous, line, width) or _is_inside_list(block, line, following)
        else:
            goes_on = False
        if block and goes_on:
            block.passage = block.passage + "\n" + line.passage
            block.notes += line.notes
        elif not line.is_blank:
            if block:
                yield block
            block = _block(line, at + 1, after_blank=previous.is_blank)
        previous = line
    if block:
        yield block


def is_title(passage: Passage) -> bool:
    is_capitalised = not passage.lead.lstrip(CLOSERS)[:1].islower()
    return not passage.quotations and is_capitalised and bool(only_roles(passage.lead))


def _block(line: Line, number: int, after_blank: bool) -> ScreenBlock:
    kind = BlockKind.ITEM if line.marker else BlockKind.PARAGRAPH
    if line.is_row:
        kind = BlockKind.ROW
    notes = list(line.notes)
    return ScreenBlock(kind, number, passage=line.passage, first_line=line, after_blank=after_blank, notes=notes)


def _adjoins(block: ScreenBlock, previous: Line, line: Line) -> bool:
    """Whether the line could be more of the block at all."""
    if not previous.passage or not line.passage or len(block.passage) >= LONGEST_BLOCK:
        return False
    stands_alone = line.is_row or line.heading_level or block.first_line.is_row or block.first_line.heading_level
    return not line.marker and not stands_alone


def _is_inside_list(block: ScreenBlock, line: Line, following: Sequence[Line]) -> bool:
    """A bare sentence between two entries of a list belongs to the first, however it is indented."""
    after = next((other for other in following if other.marker or other.is_blank), Line())
    if not after.marker or after.marker != block.first_line.marker:
        return False
    passage = line.passage
    return passage.ends_with(".") and not passage.quotations and not mentioned_roles(passage.lead)


def _continues(block: ScreenBlock, previous: Line, line: Line, width: int) -> bool:
    first, passage = block.first_line, line.passage
    if is_title(passage) or is_title(block.passage) or _opens_with_role(passage):
        return False
    if line.indent < first.indent and passage.ends_with(":"):
        return False
    hangs = bool(first.marker) and line.indent > first.indent
    if previous.passage.ends_with(":") and not block.passage.quotations:
        return hangs and first.marker != MESSAGE_BULLET and not mentioned_roles(block.passage.lead)
    if hangs or (block.passage.quotations and _qualifies(passage, first)):
        return True
    if previous.passage.ends_with(".!?;") or TALK.opening(passage.prose) is Talk.CHROME:
        return False
    # Flush left, only a line too full for the next word shows that the text was wrapped.
    next_word = passage.lead.partition(" ")[0]
    was_full = previous.width + 1 + len(next_word) > width * _FULL_LINE
    return _is_wrapped(block, previous.passage, passage, was_full)


def _opens_with_role(passage: Passage) -> bool:
    label, colon, _ = passage.lead.partition(": ")
    return bool(colon) and is_title(Passage.of(label))


def _qualifies(passage: Passage, first: Line) -> bool:
    """Whether a line under a rule adds to it: an exception, a reason, or something in brackets."""
    if HEDGES.opening(passage.lead) and not passage.ends_with(":"):
        return True
    if first.marker and passage.lead.startswith("(") and not is_talk(passage.prose):
        return True
    return bool(label_kind(passage.lead))


def _is_wrapped(block: ScreenBlock, above: Passage, passage: Passage, was_full: bool) -> bool:
    has_marker = bool(block.first_line.marker)
    if passage.opens_with_quotation:
        # A comma after a closing quote ends an entry, as in TOML.
        is_mid_sentence = above.ends_with(",") and not above.tail.endswith('",')
        is_open = not above.ends_with_quotation and not above.ends_with(",") and not block.first_line.is_bold
        return is_mid_sentence or (is_open and (has_marker or was_full))
    opening = passage.lead.lstrip(CLOSERS)[:1]
    if opening.isupper():
        return was_full and not is_talk(passage.prose) and (has_marker or not block.passage.quotations)
    return has_marker or was_full or opening in "(,-—"
