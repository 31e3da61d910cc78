"""Wrapping and colour, on a terminal and in a file."""

import io
import random
import re

from rich.cells import cell_len
from rich.text import Text

from handoff_drift.render.terminal import Page


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_wrapping_fits_the_width_and_colour_changes_no_text(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("TERM", "xterm")
    rng = random.Random(1)
    pieces = ["a", "word", " ", " ", "  ", "日本語", "é", "e\u0301", "✅", "x" * 90, "長" * 50, "[red]"]
    for _ in range(300):
        body = [("".join(rng.choices(pieces, k=8)), rng.choice(["", "bold red"])) for _ in range(rng.randint(1, 4))]
        plain, coloured = Page(), Page(Terminal())
        for page in (plain, coloured):
            page.add(Text.assemble(*body), "lead: ")
        assert max(map(cell_len, plain.text().splitlines())) <= 80
        assert "".join(plain.text().split()) == "".join(f"lead:{''.join(run for run, _ in body)}".split())
        assert re.sub(r"\x1b\[[\d;]*m", "", coloured.text()) == plain.text()
