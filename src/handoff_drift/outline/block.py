"""The one kind of entry that both tokenisers yield."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto

from msgspec import Struct

# Labels act as headings, and rank below the six levels of real ones.
BOLD_LABEL, PLAIN_LABEL = 7, 8


class BlockKind(Enum):
    HEADING = auto()
    PARAGRAPH = auto()
    ITEM = auto()
    ROW = auto()
    CODE = auto()


class Cell(Struct, frozen=True):
    # Empty where the table has no header.
    header: str
    text: str


class Block(Struct):
    kind: BlockKind
    line: int
    text: str = ""
    # Of a heading: 1 to 6, BOLD_LABEL or PLAIN_LABEL.
    level: int = 0
    # What is nested under a list item.
    children: list["Block"] = []
    cells: list[Cell] = []
    # What follows the opening marks of a fence.
    language: str = ""
    # What its `<!-- forbid: TEXT -->` and `<!-- test: COMMAND -->` comments hold.
    forbid: list[str] = []
    tests: list[str] = []

    @property
    def is_listed(self) -> bool:
        return self.kind in (BlockKind.ITEM, BlockKind.ROW)


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    """Each block and all that is nested under it, in the order of the text."""
    for block in blocks:
        yield block
        yield from walk(block.children)
