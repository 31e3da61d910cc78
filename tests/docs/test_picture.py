"""The README's picture is the demo's real report. `UPDATE_DOCS=1` draws it again."""

import io
import os
from xml.etree import ElementTree

from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text
from support import PROJECT

PICTURE = PROJECT / "docs/report.svg"
# rich's own frame loads a web font.
FRAME = """<svg viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg" xml:space="preserve">
<style>
.{unique_id}-matrix {{ font: {char_height}px Menlo, Consolas, "DejaVu Sans Mono", monospace; }}
text {{ white-space: pre; }}
{styles}
</style>
<defs>{lines}</defs>
{chrome}
<g transform="translate({terminal_x}, {terminal_y})" class="{unique_id}-matrix">
{matrix}
</g>
</svg>
"""


def test_the_picture_shows_the_real_report(folder):
    shown = folder.drift("demo", env={"FORCE_COLOR": "1", "TERM": "xterm", "COLUMNS": "80"}).out
    report = Text.from_ansi(shown[: shown.rindex("\n\n", 0, shown.index("Paste this"))])
    if os.environ.get("UPDATE_DOCS"):
        console = Console(record=True, width=80, file=io.StringIO())
        console.print(report)
        PICTURE.write_text(console.export_svg(title="", theme=MONOKAI, code_format=FRAME, unique_id="drift"), "utf-8")
    drawn = "".join(text.text or "" for text in ElementTree.parse(PICTURE).findall(".//{*}text"))
    assert "".join(drawn.split()) == "".join(report.plain.split())
    assert report.spans and all(word in drawn for word in ("FAIL", "altered", "missing", "unlisted"))
