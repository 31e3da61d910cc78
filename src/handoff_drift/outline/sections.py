"""The heading stack: it cuts blocks into sections, and gives each its roles."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from handoff_drift.outline.block import BOLD_LABEL, Block, BlockKind
from handoff_drift.words.lexicon import words
from handoff_drift.words.roles import (
    CHOICE_ROLES,
    CRITERION_ROLES,
    DROPPED,
    ITEM_ROLES,
    NO_ROLES,
    OTHER,
    REJECTION_ROLES,
    REPLY_ROLES,
    RULE_ROLES,
    Roles,
    heading_roles,
    is_withdrawn,
)
from handoff_drift.words.sentences import ends_in_colon, split_label
from handoff_drift.words.tables.structure import WORK_TITLES, Role, WorkTitle


class Section(Struct):
    heading: Block
    roles: Roles
    # False where the roles come from a heading above.
    named: bool
    # The heading names one approach, and the blocks are its reasons.
    is_option: bool = False
    blocks: list[Block] = []
    parent: "Section | None" = None
    has_subsections: bool = False

    @property
    def has_list(self) -> bool:
        return any(block.is_listed for block in self.blocks)

    def lineage(self) -> list["Section"]:
        """The section, then each that it stands under."""
        return [self, *self.parent.lineage()] if self.parent else [self]


class HeadingStack:
    """Follows the headings down a text. Give it each block in turn."""

    def __init__(self) -> None:
        self.sections = [Section(Block(BlockKind.HEADING, 0), NO_ROLES, named=False)]
        self._open: list[Section] = []

    @property
    def current(self) -> Section:
        return self.sections[-1]

    def add(self, block: Block) -> None:
        self.current.blocks.append(block)

    def open(self, heading: Block, own: Roles) -> None:
        """`own` holds the roles that the heading names by itself."""
        if self._is_first_group(heading, own):
            self.current.heading.level = BOLD_LABEL - 1
        while self._open and self._open[-1].heading.level >= heading.level:
            self._open.pop()
        parent = self._open[-1] if self._open else None
        if parent and parent.is_option:
            parent.blocks.append(Block(BlockKind.PARAGRAPH, heading.line, heading.text))
            return
        if parent:
            parent.has_subsections = True
        self.sections.append(_section(heading, own, parent))
        self._open.append(self.current)

    def close(self, line: int) -> None:
        """Ends every open section, as talk does after a reply's list."""
        self._open.clear()
        self.sections.append(Section(Block(BlockKind.HEADING, line), NO_ROLES, named=False))

    def _is_first_group(self, heading: Block, own: Roles) -> bool:
        """A label straight under another label is a group inside it."""
        above = self.current
        both_labels = heading.level >= BOLD_LABEL and above.heading.level >= BOLD_LABEL
        return both_labels and above.named and not above.blocks and not own


def split_sections(blocks: Iterable[Block], own_roles: Callable[[Block], Roles]) -> list[Section]:
    stack = HeadingStack()
    for block in blocks:
        if block.kind is BlockKind.HEADING:
            stack.open(block, own_roles(block))
        else:
            stack.add(block)
    return stack.sections


def _section(heading: Block, own: Roles, parent: Section | None) -> Section:
    inherited = parent.roles if parent and not _starts_a_task(heading, parent) else NO_ROLES
    if own & REPLY_ROLES:
        return Section(heading, own, named=True, parent=parent)
    if parent and parent.heading.level > 1 and not _may_switch(heading, own, inherited):
        own = NO_ROLES
    if (own or inherited) & RULE_ROLES and is_withdrawn(heading.text):
        own = DROPPED
    is_option = _is_option(heading, own, inherited)
    return Section(heading, own or inherited, named=bool(own), is_option=is_option, parent=parent)


def _starts_a_task(heading: Block, parent: Section) -> bool:
    """Plans put "### Task 1: …" straight after "## Constraints" and its list, with no heading for the tasks."""
    said = words(heading.text)
    is_numbered = any(word[0].isdigit() for word in said[1:2])
    work = WORK_TITLES.opening(heading.text) if is_numbered else None
    if work is None or not parent.roles & ITEM_ROLES:
        return False
    if parent.roles & CRITERION_ROLES:
        return work is WorkTitle.TASK and parent.has_list
    return bool(parent.blocks) if work is WorkTitle.TASK else parent.has_list


def _is_option(heading: Block, own: Roles, inherited: Roles) -> bool:
    """As "Rejected: polling" is, and "Polling" under "Rejected approaches"."""
    if not own:
        is_group = not heading.text or ends_in_colon(heading.text)
        return bool(inherited) and inherited <= REJECTION_ROLES and not is_group
    label, rest = split_label(heading.text)
    names_one = bool(label and rest) and not heading_roles(rest)
    return names_one and own <= CHOICE_ROLES and Role.DECISION not in own


def _may_switch(heading: Block, own: Roles, inherited: Roles) -> bool:
    """Inside the criteria, "Tests" or "Done" is a group of criteria. So is "Files" inside a ban."""
    if inherited == DROPPED and own == {Role.REQUIREMENT}:
        return False
    if own & ITEM_ROLES:
        return True
    if inherited & RULE_ROLES:
        return heading.level < BOLD_LABEL and own == OTHER
    is_explicit = bool(heading_roles(heading.text, bare=False))
    if inherited and inherited <= REJECTION_ROLES:
        return is_explicit
    if Role.DONE in inherited:
        return is_explicit or bool(own & {Role.NEXT, Role.STATE})
    return True
