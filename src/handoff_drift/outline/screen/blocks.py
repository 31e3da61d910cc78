"""Tells headings from entries, and entries from talk, and passes them through the heading stack."""

from collections.abc import Iterable, Sequence

from handoff_drift.outline.block import BOLD_LABEL, Block, BlockKind
from handoff_drift.outline.headings import Heading, HeadingNames
from handoff_drift.outline.screen.labels import CHANGES, column_roles, is_changes, is_talk, label_roles, named_roles
from handoff_drift.outline.screen.lines import split_lines
from handoff_drift.outline.screen.markers import MESSAGE_BULLET, Line
from handoff_drift.outline.screen.paragraphs import LONGEST_BLOCK, ScreenBlock, is_title, join_lines
from handoff_drift.outline.screen.passage import Quotation
from handoff_drift.outline.screen.screen import Screen
from handoff_drift.outline.screen.unmarked import list_unmarked
from handoff_drift.outline.sections import HeadingStack
from handoff_drift.words.lexicon import words
from handoff_drift.words.roles import (
    ITEM_ROLES,
    NO_ROLES,
    OTHER,
    REPLY_ROLES,
    REQUIRED_ROLES,
    Roles,
    heading_roles,
    mentioned_roles,
    only_roles,
)
from handoff_drift.words.sentences import label_kind, split_label
from handoff_drift.words.tables.structure import Label, Role

# In words.
_LONGEST_HEADING, _LONGEST_BARE_HEADING = 8, 5


def read_blocks(
    screen: Screen, quotations: Sequence[Quotation], headings: Sequence[Heading], labels: Iterable[str]
) -> list[ScreenBlock]:
    """`headings` and `labels` are the handoff's own, which a reply may use."""
    reader = _BlockReader(headings, labels)
    joined = list(join_lines(split_lines(screen, quotations)))
    for block, following in zip(joined, [*joined[1:], None], strict=False):
        reader.take(block, following)
    for block in reader.blocks:
        block.text = block.passage.text
    for section in reader.stack.sections:
        list_unmarked([block for block in section.blocks if isinstance(block, ScreenBlock)], reader.last_quoting)
    return reader.blocks


class _BlockReader:
    def __init__(self, headings: Sequence[Heading], labels: Iterable[str]) -> None:
        self.names = HeadingNames(known=headings)
        self.labels = {words(label) for label in labels}
        # A handoff may keep rules of its own under that heading.
        self.asks_for_changes = not any(heading.roles & ITEM_ROLES and is_changes(heading.text) for heading in headings)
        self.stack = HeadingStack()
        self.blocks: list[ScreenBlock] = []
        # The first entry with a marker since the last heading.
        self.first_listed: Line | None = None
        self.last_quoting = 0

    def take(self, block: ScreenBlock, following: ScreenBlock | None) -> None:
        if block.passage.quotations:
            self.last_quoting = block.line
        if self.stack.current.blocks and _is_detail_of(block, self.blocks[-1]):
            parent = self.blocks[-1]
            parent.passage = parent.passage + " — " + block.passage
            parent.notes += block.notes
            return
        if self._is_heading(block, following):
            self._take_heading(block)
        else:
            self._place(block)
        self.blocks.append(block)

    def _is_heading(self, block: ScreenBlock, following: ScreenBlock | None) -> bool:
        text, line = block.passage.prose, block.first_line
        if block.passage.quotations or not text:
            return False
        label, rest = split_label(text)
        in_changes = Role.CHANGES in self.stack.current.roles
        # Under Changes, "- Criterion 2:" names a rule.
        if line.headers or (named_roles(text) and not (in_changes and any(map(str.isdigit, text)))):
            return True
        if in_changes:
            return bool(line.heading_level) and line.heading_level <= self.stack.current.heading.level
        if words(text) in self.labels:
            return True
        is_labelled_entry = rest and named_roles(label) and (is_changes(label) or not line.heading_level)
        if line.is_row or is_labelled_entry:
            return False
        return _looks_like_heading(block, following, self.first_listed)

    def _take_heading(self, block: ScreenBlock) -> None:
        line, text = block.first_line, block.passage.prose
        block.kind, block.text = BlockKind.HEADING, text
        roles = column_roles(line.headers) if line.headers else self._roles(text)
        is_first = not self.stack.current.blocks
        if line.headers and (not roles or (is_first and self.stack.current.roles)):
            self.first_listed = None
        elif is_talk(text) and not roles and not is_first and words(text) not in self.labels:
            self._close(block)
        else:
            self._open(block, roles, _level(line))
        block.roles = self.stack.current.roles

    def _roles(self, text: str) -> Roles:
        if self.asks_for_changes and is_changes(text):
            return CHANGES
        given = self.names.given(text)
        if given is not None:
            return given or only_roles(text) & ITEM_ROLES
        roles = label_roles(text)
        if words(text) in self.labels:
            return roles & REQUIRED_ROLES or only_roles(text) - {Role.TESTS}
        return roles

    def _open(self, block: ScreenBlock, roles: Roles, level: int) -> None:
        # A reply's "Next steps:" ends the criteria, where a handoff's "Tests:" may be a group of them.
        if roles and not roles & (ITEM_ROLES | REPLY_ROLES):
            self.stack.close(block.line)
        self.stack.open(Block(BlockKind.HEADING, block.line, block.text, level), roles)
        # An approach that is a heading was found by its words, so this heading is something else.
        self.stack.current.is_option = False
        self.first_listed = None

    def _close(self, block: ScreenBlock) -> None:
        self.stack.close(block.line)
        self.first_listed = None

    def _place(self, block: ScreenBlock) -> None:
        passage = block.passage
        label, rest = split_label(passage.lead)
        if self._ends_nested_list(block):
            self._open(block, NO_ROLES, _level(block.first_line))
        in_list = block.is_listed and not (self.first_listed and _leaves_list(block, self.first_listed))
        in_changes = Role.CHANGES in self.stack.current.roles
        if label and is_changes(label) and self.asks_for_changes:
            self._open(block, CHANGES, _level(block.first_line))
            block.passage = passage.with_lead(rest)
        elif in_changes:
            # Entries there are talk by their nature, so talk does not end them.
            pass
        elif passage.quotations and not block.is_listed and label and (roles := label_roles(label)):
            # The label of a run of rules holds for the lines below. That of a single rule is its own.
            self._open(block, roles if len(passage.quotations) > 1 else NO_ROLES, BOLD_LABEL)
        elif not in_list and self._is_talk(block):
            self._end_list(block)
            return
        block.roles, block.in_list = self.stack.current.roles, in_list
        self.stack.add(block)
        if in_list and not self.first_listed:
            self.first_listed = block.first_line

    def _ends_nested_list(self, block: ScreenBlock) -> bool:
        """A heading that is a bullet holds the entries nested under it, and not the bullets after them."""
        line, first = block.first_line, self.first_listed
        is_outdented = first is not None and line.indent < first.indent and line.marker not in ("", MESSAGE_BULLET)
        return is_outdented and _level(line) <= self.stack.current.heading.level

    def _is_talk(self, block: ScreenBlock) -> bool:
        """For a block that is in no list."""
        if block.passage.quotations:
            return bool(self.stack.current.blocks) and is_talk(block.passage.prose)
        return self.first_listed is not None or is_talk(block.passage.prose)

    def _end_list(self, block: ScreenBlock) -> None:
        """Talk ends a list, and may announce the next."""
        if not self.stack.current.blocks:
            return
        has_headings = len(self.stack.sections) > 1
        announced = mentioned_roles(block.passage.prose) if has_headings and not block.passage.quotations else NO_ROLES
        if self.first_listed or announced:
            self._close(block)
        if announced:
            self._open(block, announced, BOLD_LABEL)


def _level(line: Line) -> int:
    """Bold and plain labels rank alike on a screen, which may not show the bold. A bullet's ranks by its indent."""
    if line.heading_level:
        return line.heading_level
    return BOLD_LABEL if line.marker in ("", MESSAGE_BULLET) else BOLD_LABEL + 1 + line.indent


def _looks_like_heading(block: ScreenBlock, following: ScreenBlock | None, first_listed: Line | None) -> bool:
    passage, line = block.passage, block.first_line
    opens_list = bool(following and following.first_line.marker)
    has_details = bool(following and label_kind(following.passage.lead))
    has_children = bool(following and opens_list and following.first_line.indent > line.indent)
    is_bare_entry = bool(line.marker) and not has_children
    if is_bare_entry and first_listed and line.indent >= first_listed.indent:
        return False
    if passage.ends_with(":"):
        return not has_details
    length = len(words(passage.lead))
    is_short = length <= _LONGEST_HEADING and not passage.ends_with(".?!")
    if line.heading_level:
        return is_short or bool(label_roles(passage.lead))
    if is_bare_entry or not is_short:
        return False
    if line.is_bold or heading_roles(passage.lead) - OTHER:
        return True
    return opens_list and length <= _LONGEST_BARE_HEADING and not has_details


def _is_detail_of(block: ScreenBlock, parent: ScreenBlock) -> bool:
    passage, line = block.passage, block.first_line
    if passage.quotations or line.heading_level or line.is_row:
        return False
    if parent.kind is BlockKind.HEADING or len(parent.passage) >= LONGEST_BLOCK:
        return False
    label = label_kind(passage.lead)
    if label == Label.REASON and line.indent >= parent.first_line.indent:
        return True
    is_nested = parent.kind is BlockKind.ITEM and line.indent > parent.first_line.indent
    if not is_nested or is_title(passage):
        return False
    if block.after_blank and (line.opens_message or is_talk(passage.prose)):
        return False
    is_entry = parent.in_list and parent.roles & (REQUIRED_ROLES | CHANGES)
    return bool(parent.passage.quotations or is_entry or label)


def _leaves_list(block: ScreenBlock, first: Line) -> bool:
    """A bullet that opens a message is no part of the list above it."""
    line = block.first_line
    if block.passage.quotations or line.is_row or line.marker == first.marker:
        return False
    return line.indent < first.indent or (block.after_blank and (bool(line.id) or is_talk(block.passage.prose)))
