"""Styled, wrapped lines. They are built as `Text`, so that nothing in them is read as markup."""

import io
from typing import TextIO

from rich.console import Console
from rich.text import Text

from handoff_drift.text.safe import without_workflow_commands

_FILE_WIDTH = 80
_NARROWEST, _WIDEST = 40, 120
_NARROWEST_BODY = 10


class Page:
    def __init__(self, stream: TextIO | None = None) -> None:
        """Takes its width and colours from the stream. With none, it is for a file: 80 columns and no colour."""
        self._console = Console(file=stream) if stream else Console(file=io.StringIO(), force_terminal=False)
        self._lines: list[Text] = []
        self.coloured = self._console.color_system is not None and not self._console.no_color
        self.width = _FILE_WIDTH
        if self._console.is_terminal:
            self.width = max(_NARROWEST, min(self._console.width, _WIDEST))

    def add(self, body: Text | str = "", lead: Text | str = "") -> None:
        """Wrapped lines hang under the end of the lead."""
        margin = Text.assemble(lead)
        room = max(_NARROWEST_BODY, self.width - margin.cell_len)
        for part in Text.assemble(body).wrap(self._console, room, overflow="fold"):
            line = margin + part
            line.rstrip()
            self._lines.append(line)
            margin = Text(" " * margin.cell_len)

    def text(self) -> str:
        plain = "".join(f"{line.plain}\n" for line in self._lines)
        safe = without_workflow_commands(plain)
        if safe != plain or not self.coloured:
            return safe
        with self._console.capture() as capture:
            self._console.print(Text("\n").join(self._lines), soft_wrap=True)
        return capture.get()
