"""Rewrites the tables and panels of a reply as plain lines, one line a row."""

import re
from itertools import groupby, pairwise, zip_longest

from handoff_drift.outline.screen.clean import ASIDE_CLOSE, ASIDE_OPEN, BORDER, CELL_BREAK, HEADER
from handoff_drift.words.lexicon import words
from handoff_drift.words.roles import only_roles
from handoff_drift.words.tables.structure import COLUMNS

_BARS = "│┃║"
_RULE = re.compile(r"[\s>]*[\u2500-\u257f+|:=-][\s\u2500-\u257f+|:=-]{2,}")
_PANEL = re.compile(r"(\s*)[│┃║](.*?)[│┃║]?\s*|(\s*)\|( [^|]*)\|\s*")
_PIPE = re.compile(r"(?<!\\)\|")
_COLUMN_RULE = re.compile(r"\s*(?:[─━=-]{2,} +)+[─━=-]{2,}\s*")


def flatten_tables(text: str) -> str:
    lines = _ruled_columns(_without_panels(_with_outer_pipes(text.split("\n"))))
    flat: list[str] = []
    for is_table, block in groupby(lines, key=lambda line: bool(_cells(line) or _is_rule(line))):
        run = list(block)
        flat += _table(run) if is_table else [BORDER.sub(" ", line) for line in run]
    return "\n".join(flat)


def _with_outer_pipes(lines: list[str]) -> list[str]:
    """Markdown lets a table leave them out."""
    closed: list[str] = []
    for _, block in groupby(lines, key=lambda line: "|" in line):
        rows = list(block)
        is_open = len(rows) > 1 and "|" in rows[1].strip()[1:-1] and _is_rule(rows[1]) and rows[1].strip()[0] in "-:"
        closed += [f"| {row.strip()} |" for row in rows] if is_open else rows
    return closed


def _without_panels(lines: list[str]) -> list[str]:
    """A box around the reply, which may hold tables of its own."""
    opened: list[str] = []
    for in_box, block in groupby(lines, key=lambda line: bool(_PANEL.fullmatch(line))):
        box = list(block)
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
    if row[:1] and row[0] in _BARS:
        cells = re.split(f"[{_BARS}]", row.removesuffix(row[0])[1:])
    elif row.startswith("|") and row.endswith("|") and len(row) > 1:
        cells = _PIPE.split(re.sub("<br ?/?>", CELL_BREAK, row[1:-1]))
    else:
        cells = row.split("\t")
        return [cell.strip() for cell in cells] if len(cells) > 1 and (words(cells[0]) or cells[0] == "#") else []
    return cells


def _table(lines: list[str]) -> list[str]:
    bands = [[_cells(line) for line in band] for ruled, band in groupby(lines, key=_is_rule) if not ruled]
    drawn = any("+-" in line or not line.isascii() for line in lines if _is_rule(line))
    rows = [row for band in bands for row in (_unwrap(band, whole=len(bands) > 2) if drawn else band)]
    if not rows:
        return [""]
    header = rows.pop(0) if _is_header(rows[0], ruled=len(bands) > 1 and len(bands[0]) == 1) else []
    flat = [HEADER + " | ".join(cell.strip() for cell in header)] if header else []
    asides = [COLUMNS.whole(cell) in ("aside", "extra") for cell in header]
    for row in rows:
        cells = [
            f"{ASIDE_OPEN}{cell}{ASIDE_CLOSE}" if aside else cell or ""
            for cell, aside in zip_longest(row, asides[: len(row)])
        ]
        flat.append("| " + " | ".join(_trimmed(cells)) + " |")
    return [*flat, ""] if any(map(_is_rule, lines[-1:])) else flat


def _trimmed(cells: list[str]) -> list[str]:
    return [cell.strip(" " + CELL_BREAK) for cell in cells]


def _unwrap(band: list[list[str]], whole: bool) -> list[list[str]]:
    """`whole` says that the table has a rule after each row. Without, a part-empty line continues one."""
    rows: list[list[str]] = []
    for cells in map(_trimmed, band):
        if rows and (whole or not all(cells) or cells[0][0].islower()):
            pairs = zip_longest(rows[-1], cells, fillvalue="")
            rows[-1] = [f"{above}{CELL_BREAK}{below}" if below else above for above, below in pairs]
        else:
            rows.append(cells)
    return rows


def _is_header(row: list[str], ruled: bool) -> bool:
    known = [bool(COLUMNS.whole(cell) or only_roles(cell)) for cell in row if words(cell)]
    short = all(len(words(cell)) <= 4 for cell in row)
    return all(known) or (short and (any(known) if ruled else sum(known) * 2 > len(known)))
