"""Removes what every line carries: a log's time stamp, a line number, a comment sign, a visible line end."""

import re
from itertools import groupby

from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.denials import denies
from handoff_drift.words.roles import only_roles
from handoff_drift.words.tables.talk import HEDGES

_LONGEST_MARGIN = 100
_FEWEST_LINES = 3
_MOST_LINES = 0.75
# A log's level changes from line to line, as its numbers do.
_VARYING = r"\d+(?:\.\d+)*|\b(?:TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR)\b"
_TOKEN = lazy_pattern(rf"({_VARYING})|[^\W\d]+|(\S)\2*")
# These are a list's or a table's own, and the tokeniser needs them.
_STRUCTURE = lazy_pattern(r"[-*•_\"'<\[\\\s]*(?:\d+[.)])?\**|\s*(?:[|│┃║>]|[-*•] ).*")
_BULLETED = lazy_pattern(r"\s*(?:[-*•]|\d+\.)\s")
# As `cat -A`, a diff or an editor shows it.
_LINE_END = lazy_pattern(r"(?:\^M\$?|[$¶⏎↵␍␊¬]|<CR>)$")


def without_line_ends(lines: list[str]) -> list[str]:
    """A rule too may end in `$`, so the mark must stand on most lines."""
    marked = sum(bool(_LINE_END.search(line)) for line in lines)
    filled = sum(bool(line.strip()) for line in lines)
    if marked < _FEWEST_LINES or marked < _MOST_LINES * filled:
        return lines
    return [_LINE_END.sub("", line) for line in lines]


def without_margin(lines: list[str]) -> list[str]:
    """A line that lacks the margin, such as the status line under a pane, stays as it is."""
    filled = [number for number, line in enumerate(lines) if line.strip()]
    fewest = max(_FEWEST_LINES, len(filled) // 2)
    # Where the prefix ends on each line of the longest run that shares it. It grows by a token at a time.
    ends = dict.fromkeys(filled, 0)
    margin: dict[int, int] = {}
    while len(ends := _extended(lines, ends)) >= fewest:
        if _is_margin(lines, ends):
            margin = ends
    return [line[margin.get(number, 0) :] for number, line in enumerate(lines)]


def _extended(lines: list[str], ends: dict[int, int]) -> dict[int, int]:
    tokens = {number: _TOKEN.search(lines[number], end, _LONGEST_MARGIN) for number, end in ends.items()}
    runs = (list(run) for _, run in groupby(tokens, key=lambda number: _shape(tokens[number])))
    longest = max(runs, key=len, default=[])
    return {number: token.end() for number in longest if (token := tokens[number])}


def _shape(token: re.Match[str] | None) -> str | None:
    if token is None:
        return None
    return "0" if token[1] else token[0]


def _is_margin(lines: list[str], ends: dict[int, int]) -> bool:
    """Rules too may all start alike. What also stands before a heading, a bullet or nothing is no part of them."""
    first = next(iter(ends))
    prefix = lines[first][: ends[first]]
    if _STRUCTURE.fullmatch(prefix) or denies(prefix) or HEDGES.tags(prefix):
        return False
    rests = [lines[number][end:] for number, end in ends.items()]
    if all(_BULLETED.match(rest) for rest in rests):
        return True
    is_heading = [bool(only_roles(rest)) for rest in rests]
    return not all(is_heading) and (any(is_heading) or not all(rest.strip() for rest in rests))
