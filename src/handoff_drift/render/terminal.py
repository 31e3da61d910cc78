"""Styled, wrapped lines. Text is never read as markup."""

import io
import os
from typing import TextIO

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from handoff_drift.render.safe import without_workflow_commands

WIDEST = 110


class Page:
    def __init__(self, stream: TextIO | None = None) -> None:
        """Takes its width and colours from the stream. For a file or a pipe: 80 columns, no colour."""
        probe = Console(file=stream or io.StringIO())
        on_screen = bool(stream) and probe.is_terminal
        self.coloured = on_screen and probe.color_system is not None and not os.environ.get("NO_COLOR")
        self.width = max(40, min(probe.width, WIDEST)) if on_screen else 80
        self._console = Console(
            file=io.StringIO(), width=self.width, color_system="standard" if self.coloured else None, no_color=False
        )
        self._lines: list[Text] = []

    def add(self, body: Text | str = "", lead: Text | str = "") -> None:
        """Wrapped lines hang under the end of the lead."""
        lead, body = Text.assemble(lead), Text.assemble(body)
        room = max(10, self.width - lead.cell_len)
        lines = [body] if cell_len(body.plain) <= room else body.wrap(self._console, room, overflow="fold")
        for number, line in enumerate(lines):
            self._lines.append(Text.assemble(" " * lead.cell_len if number else lead, line))
            self._lines[-1].rstrip()

    def text(self) -> str:
        whole = Text("\n").join(self._lines)
        if without_workflow_commands(whole.plain) != whole.plain or not self.coloured:
            return without_workflow_commands(whole.plain) + "\n"
        with self._console.capture() as capture:
            self._console.print(whole, soft_wrap=True)
        return capture.get()
