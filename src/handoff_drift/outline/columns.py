"""Which cells of a table's row are its item, and what role the header gives the rows."""

from collections.abc import Iterable
from enum import Enum, auto

from handoff_drift.outline.block import Cell
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.lexicon import words
from handoff_drift.words.roles import ITEM_ROLES, Roles, only_roles
from handoff_drift.words.sentences import ID
from handoff_drift.words.tables.structure import COLUMNS, Column

_ROW_NUMBER = lazy_pattern(rf"\W*(?:\d{{1,4}}|{ID})?\W*")
_LINE_BREAK = lazy_pattern(r"\s*(?<!`)<br ?/?>\s*")


class CellUse(Enum):
    TEXT = auto()
    # Such as Source or Evidence. A handoff's item holds it; a reply may also have added the column.
    OPTIONAL = auto()
    # A number, a Status or a Result: no part of the item.
    ASIDE = auto()


def cell_use(cell: Cell) -> CellUse:
    if not words(cell.header):
        return CellUse.ASIDE if _ROW_NUMBER.fullmatch(cell.text) else CellUse.TEXT
    column = COLUMNS.whole(cell.header)
    if column is Column.ASIDE:
        return CellUse.ASIDE
    return CellUse.OPTIONAL if column is Column.EXTRA else CellUse.TEXT


def row_text(cells: Iterable[Cell]) -> str:
    kept = [cell.text for cell in cells if words(cell.text) and cell_use(cell) is not CellUse.ASIDE]
    return _LINE_BREAK.sub(" ", " — ".join(kept))


def row_aside(cells: Iterable[Cell]) -> str:
    return " ".join(cell.text for cell in cells if cell_use(cell) is CellUse.ASIDE)


def header_roles(headers: Iterable[str]) -> Roles:
    """A header such as "Criterion" or "Why rejected" is a role label for the rows."""
    return frozenset(role for header in headers for role in only_roles(header)) & ITEM_ROLES
