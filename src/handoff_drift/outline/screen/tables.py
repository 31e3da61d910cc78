"""Finds the tables and panels of a reply, however they are drawn."""

import re
from itertools import groupby, pairwise, zip_longest

from msgspec import Struct

from handoff_drift.outline.block import Cell
from handoff_drift.outline.screen.characters import BORDER
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.lexicon import words
from handoff_drift.words.roles import only_roles
from handoff_drift.words.tables.structure import COLUMNS

_BARS = "│┃║"
_RULE = lazy_pattern(r"[\s>]*[\u2500-\u257f+|:=-][\s\u2500-\u257f+|:=-]{2,}")
_PANEL = lazy_pattern(r"(\s*)[│┃║](.*?)[│┃║]?\s*|(\s*)\|( [^|]*)\|\s*")
_PIPE = lazy_pattern(r"(?<!\\)\|")
_COLUMN_RULE = lazy_pattern(r"\s*(?:[─━=-]{2,} +)+[─━=-]{2,}\s*")
_CELL_BREAK = lazy_pattern(r"(?<!`)<br ?/?>")
_LONGEST_HEADER = 4


class Row(Struct, frozen=True):
    # A cell that was wrapped keeps its line breaks.
    cells: list[Cell]
    is_header: bool = False


def split_tables(lines: list[str]) -> list[str | Row]:
    """Each line without its borders, or the row that it and the lines below it make."""
    lines = _ruled_columns(_without_panels(_with_outer_pipes(lines)))
    found: list[str | Row] = []
    for is_table, run in groupby(lines, key=lambda line: bool(_cells(line) or _is_rule(line))):
        if is_table:
            found += _table(list(run))
        else:
            found += [BORDER.sub(" ", line) for line in run]
    return found


def _with_outer_pipes(lines: list[str]) -> list[str]:
    """Markdown lets a table leave them out."""
    closed: list[str] = []
    for _, run in groupby(lines, key=lambda line: "|" in line):
        rows = list(run)
        rule = rows[1].strip() if len(rows) > 1 else ""
        if "|" in rule[1:-1] and _is_rule(rule) and rule[0] in "-:":
            rows = [f"| {row.strip()} |" for row in rows]
        closed += rows
    return closed


def _without_panels(lines: list[str]) -> list[str]:
    """A box around the reply, which may hold tables of its own."""
    opened: list[str] = []
    for in_box, run in groupby(lines, key=lambda line: bool(_PANEL.fullmatch(line))):
        box = list(run)
        one_column = in_box and any(sum(map(line.count, _BARS + "|")) <= 2 for line in box)
        opened += map(_inside, box) if one_column else box
    return opened


def _inside(line: str) -> str:
    found = _PANEL.fullmatch(line)
    return f"{found[1] or found[3] or ''} {found[2] or found[4] or ''}" if found else line


def _ruled_columns(lines: list[str]) -> list[str]:
    """Tables with no bars, whose columns only the gaps in the rule under the header show."""
    redrawn = list(lines)
    starts: list[int] = []
    for number, line in enumerate(lines):
        if _COLUMN_RULE.fullmatch(line):
            if not starts and number:
                starts = [found.start() for found in re.finditer(r"\S+", line)]
                redrawn[number - 1] = _with_bars(lines[number - 1], starts)
        elif not line.strip():
            starts = []
        elif starts:
            redrawn[number] = _with_bars(line, starts)
    return redrawn


def _with_bars(line: str, starts: list[int]) -> str:
    cuts = [0, *starts[1:], len(line) + starts[-1]]
    return "│" + "│".join(line[start:end] for start, end in pairwise(cuts)) + "│"


def _is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line)) and bool(line.strip(" \t>│┃║|"))


def _cells(line: str) -> list[str]:
    if "|" not in line and "\t" not in line and line.isascii():
        return []
    row = line.lstrip(" \t>⏺●•").rstrip()
    if row.startswith(tuple(_BARS)):
        cells = re.split(f"[{_BARS}]", row.removesuffix(row[0])[1:])
    elif row.startswith("||") and row.endswith("||"):
        cells = row[2:-2].split("||")
    elif row.startswith("|") and row.endswith("|") and len(row) > 1:
        cells = _PIPE.split(_CELL_BREAK.sub("\n", row[1:-1]))
    else:
        cells = row.split("\t")
        if len(cells) == 1 or not (words(cells[0]) or cells[0] == "#"):
            return []
    return [cell.strip() for cell in cells]


def _table(lines: list[str]) -> list[str | Row]:
    # A band is the lines between two rules.
    bands = [[_cells(line) for line in band] for ruled, band in groupby(lines, key=_is_rule) if not ruled]
    is_drawn = any("+-" in line or not line.isascii() for line in lines if _is_rule(line))
    rows: list[list[str]] = []
    for band in bands:
        rows += _unwrapped(band, is_one_row=len(bands) > 2) if is_drawn else band
    found: list[str | Row] = []
    header: list[str] = []
    if rows and _is_header(rows[0], ruled=len(bands) > 1 and len(bands[0]) == 1):
        header = rows.pop(0)
        found.append(Row([Cell("", name) for name in header], is_header=True))
    found += [Row([Cell(*pair) for pair in zip_longest(header, row, fillvalue="")]) for row in rows]
    if _is_rule(lines[-1]):
        found.append("")
    return found


def _unwrapped(band: list[list[str]], is_one_row: bool) -> list[list[str]]:
    """Where no rule follows each row, a line that is part empty continues the row above."""
    rows: list[list[str]] = []
    for cells in band:
        if rows and (is_one_row or not all(cells) or cells[0][0].islower()):
            pairs = zip_longest(rows[-1], cells, fillvalue="")
            rows[-1] = [f"{above}\n{below}".strip() for above, below in pairs]
        else:
            rows.append(cells)
    return rows


def _is_header(row: list[str], ruled: bool) -> bool:
    known = [bool(COLUMNS.whole(cell) or only_roles(cell)) for cell in row if words(cell)]
    if all(known):
        return True
    if any(len(words(cell)) > _LONGEST_HEADER for cell in row):
        return False
    return ruled or sum(known) * 2 > len(known)
