"""A reply out of its dress: one text, with typed spans for all that is not plain words."""

from bisect import bisect_left
from collections.abc import Iterable

from handoff_drift.errors import DriftError
from handoff_drift.outline.block import Cell
from handoff_drift.outline.columns import CellUse, cell_use
from handoff_drift.outline.screen.asides import Aside, Layer, find_asides
from handoff_drift.outline.screen.characters import clean
from handoff_drift.outline.screen.emphasis import find_emphasis
from handoff_drift.outline.screen.furniture import find_furniture
from handoff_drift.outline.screen.json_reply import unfold_json
from handoff_drift.outline.screen.margins import without_line_ends, without_margin
from handoff_drift.outline.screen.markup import as_markdown, with_markdown_lines
from handoff_drift.outline.screen.tables import Row, split_tables
from handoff_drift.words.lexicon import words

MAX_LINES = 50_000
CELL_JOINT = " — "

_CELL_LAYERS = {CellUse.TEXT: Layer.TEXT, CellUse.OPTIONAL: Layer.OPTIONAL, CellUse.ASIDE: Layer.ASIDE}


class Screen:
    def __init__(self, lines: Iterable[str | Row]) -> None:
        # By where each line starts in the text. A row is one line, though its cells may hold line breaks.
        self.rows: dict[int, Row] = {}
        self.line_starts: list[int] = []
        self.asides: list[Aside] = []
        texts, start = [], 0
        for line in lines:
            self.line_starts.append(start)
            if isinstance(line, Row):
                self.rows[start] = line
                line = self._lay_out(line, start)
            texts.append(line)
            start += len(line) + 1
        self.text = "\n".join(texts)
        self.emphases = find_emphasis(self.text)
        self._layers = bytearray(len(self.text))
        self.set_aside([*find_asides(self.text), *find_furniture(self.text)])
        for emphasis in self.emphases:
            for marks in emphasis.marks:
                self._paint(marks.start, marks.stop, Layer.EMPHASIS)

    def set_aside(self, asides: Iterable[Aside]) -> None:
        self.asides = sorted([*self.asides, *asides])
        for aside in self.asides:
            self._paint(aside.start, aside.end, aside.layer)

    def read(self, start: int, end: int, layer: Layer = Layer.TEXT) -> str:
        """A stretch of the text, without what lies beyond the layer."""
        text, layers = self.text[start:end], self._layers[start:end]
        if not any(layers):
            return text
        return "".join(char for char, own in zip(text, layers, strict=True) if own <= layer)

    def first_emphasised(self, start: int, end: int) -> str:
        at = bisect_left(self.emphases, start, key=lambda emphasis: emphasis.start)
        if at == len(self.emphases) or self.emphases[at].start >= end:
            return ""
        return self.read(self.emphases[at].start, self.emphases[at].end)

    def _paint(self, start: int, end: int, layer: Layer) -> None:
        self._layers[start:end] = [layer] * (end - start)

    def _lay_out(self, row: Row, start: int) -> str:
        """Joins the cells as a handoff's are joined. A cell that is set aside takes one joint with it."""
        cells = [cell for cell in row.cells if cell.text]
        follows_text = False
        for number, cell in enumerate(cells, start=1):
            end = start + len(cell.text)
            layer = Layer.TEXT if row.is_header else _cell_layer(cell)
            if layer is Layer.TEXT:
                follows_text = True
            elif follows_text:
                self.asides.append(Aside(start - len(CELL_JOINT), end, layer, cell.text))
            else:
                joint = len(CELL_JOINT) if number < len(cells) else 0
                self.asides.append(Aside(start, end + joint, layer, cell.text))
            start = end + len(CELL_JOINT)
        return CELL_JOINT.join(cell.text for cell in cells)


def _cell_layer(cell: Cell) -> Layer:
    return _CELL_LAYERS[cell_use(cell)] if words(cell.text) else Layer.ASIDE


def read_screen(reply: str) -> Screen:
    reply = unfold_json(reply)
    if reply.count("\n") >= MAX_LINES:
        raise DriftError(f"The reply is over the limit of {MAX_LINES:,} lines. Save only the agent's answer.")
    lines = without_margin(without_line_ends(clean(as_markdown(reply)).split("\n")))
    return Screen(split_tables(with_markdown_lines("\n".join(lines)).split("\n")))
