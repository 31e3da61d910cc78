"""Styled, wrapped lines. Text is never read as markup. Importing rich's Console would add a tenth to a run."""

import os
import re
import shutil
from collections.abc import Iterator
from typing import TextIO

from rich.cells import cell_len, chop_cells

from handoff_drift.text.safe import without_workflow_commands

WIDEST = 110

# Runs of text, each with a style as rich names it.
Styled = list[tuple[str, str]]

_WORD = re.compile(r"\s*\S+\s*")


def styled(text: str, style: str = "") -> Styled:
    return [(text, style)]


class Page:
    def __init__(self, stream: TextIO | None = None) -> None:
        """Takes its width and colours from the stream. For a file or a pipe: 80 columns, no colour."""
        on_screen = stream is not None and (stream.isatty() or bool(os.environ.get("FORCE_COLOR")))
        self.coloured = on_screen and os.environ.get("TERM") != "dumb" and not os.environ.get("NO_COLOR")
        self.width = max(40, min(shutil.get_terminal_size().columns, WIDEST)) if on_screen else 80
        self._lines: list[Styled] = []

    def add(self, body: Styled | str = "", lead: Styled | str = "") -> None:
        """Wrapped lines hang under the end of the lead."""
        body, lead = (styled(part) if isinstance(part, str) else part for part in (body, lead))
        indent, start = cell_len(_plain(lead)), 0
        for line in _wrap(_plain(body), max(10, self.width - indent)):
            whole = (styled(" " * indent) if start else lead) + _cut(body, start, start + len(line))
            self._lines.append(_cut(whole, 0, len(_plain(whole).rstrip())))
            start += len(line)

    def text(self) -> str:
        plain = "".join(f"{_plain(line)}\n" for line in self._lines)
        safe = without_workflow_commands(plain)
        if safe != plain or not self.coloured:
            return safe
        from rich.style import Style

        return "".join("".join(Style.parse(style).render(run) for run, style in line) + "\n" for line in self._lines)


def _plain(text: Styled) -> str:
    return "".join(run for run, _ in text)


def _cut(text: Styled, start: int, end: int) -> Styled:
    kept, at = [], 0
    for run, style in text:
        if part := run[max(0, start - at) : max(0, end - at)]:
            kept.append((part, style))
        at += len(run)
    return kept


def _wrap(text: str, room: int) -> Iterator[str]:
    """Joined, the lines give the text. Unlike textwrap, this counts a wide character as two columns."""
    line = ""
    for word in _WORD.findall(text) if text.strip() else ():
        if line and cell_len(line + word.rstrip()) > room:
            yield line
            line = ""
        line += word
        if cell_len(bare := line.rstrip()) > room:
            *full, last = chop_cells(bare, room)
            yield from full
            line = last + line[len(bare) :]
    yield line
