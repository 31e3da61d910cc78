"""Untrusted text as Markdown that shows it and does nothing else."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.text.safe import one_line, printable, shortened
from handoff_drift.words.sentences import CODE_SPAN

_LONGEST, _LONGEST_CELL = 1_000, 300
# GitHub makes mentions, links and emoji of these anywhere but in code.
_ACTIVE = lazy_pattern(r"[@#]\w|://|www\.|\bGH-\d|:[\w+-]+:", re.IGNORECASE)
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
_SPECIAL = lazy_pattern(r"[\\`*\[\]<>&|~$]|(?<![^\W_])_|_(?![^\W_])")
_BLOCK_START = lazy_pattern(r"^(\d*)([-+#=]|(?<=\d)[.)])(?=\s|[-#=]|$)")


class _Piece(Struct, frozen=True):
    text: str
    is_code: bool


def code(text: str) -> str:
    shown = one_line(shortened(text, _LONGEST))
    ticks = "`" * (_longest_run(shown) + 1)
    padding = " " if len(ticks) > 1 or not shown else ""
    return f"{ticks}{padding}{shown}{padding}{ticks}"


def prose(text: str) -> str:
    """Its own code spans stay code, and its bold marks go."""
    shown = ""
    for piece in _pieces(one_line(shortened(text, _LONGEST))):
        if not piece.is_code:
            shown += _escaped(piece.text)
        elif shown.endswith("`"):
            # Two spans that touch would read as one run of backticks.
            shown += f" {code(piece.text)}"
        else:
            shown += code(piece.text)
    return _BLOCK_START.sub(r"\1\\\2", shown.lstrip())


def cell(text: str) -> str:
    return prose(shortened(text.replace("|", "¦"), _LONGEST_CELL))


def _pieces(text: str) -> Iterator[_Piece]:
    at = 0
    for span in CODE_SPAN.finditer(text):
        yield from _words(text[at : span.start()])
        yield _Piece(span[2], is_code=True)
        at = span.end()
    yield from _words(text[at:])


def _words(text: str) -> list[_Piece]:
    plain = re.sub(r"(?<![\w/*])\*\*(\w[^*]*)\*\*", r"\1", text)
    return [_Piece(word, is_code=bool(_ACTIVE.search(word))) for word in re.split(r"( )", plain) if word]


def _escaped(text: str) -> str:
    return _SPECIAL.sub(lambda found: _ENTITIES.get(found[0], "\\" + found[0]), text)


def fenced(text: str, info: str) -> str:
    ticks = "`" * max(3, _longest_run(text) + 1)
    return f"{ticks}{info}\n{printable(text).rstrip()}\n{ticks}"


def folded(title: str, body: str, opened: bool = False) -> str:
    """Nothing, for an empty body."""
    tag = "<details open>" if opened else "<details>"
    return f"{tag}\n<summary>{title}</summary>\n\n{body}\n\n</details>" if body else ""


def bullets(rows: Sequence[str], most: int) -> str:
    lines = [f"- {row}" for row in rows[:most]]
    if len(rows) > most:
        lines.append(f"- … and {len(rows) - most:,} more, left out for length. `--format json` lists all.")
    return "\n".join(lines)


def _longest_run(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)
