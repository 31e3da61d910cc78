"""The bullet, number or heading signs that open a line."""

import itertools
import re
import unicodedata
from collections.abc import Iterable

from msgspec import Struct

from handoff_drift.outline.screen.passage import Passage
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.sentences import ID

ORDINAL = rf"\d{{1,4}}(?:\.\d{{1,3}})*|[^\W\d_]|[ivxIVX]{{2,5}}|{ID}"
# The shape that all numbers, letters, ids and checkboxes share.
NUMBERED = "1."
# Codex opens each message with this bullet, so it may make no list.
MESSAGE_BULLET = "•"

_NUMBER = lazy_pattern(
    rf"""`?(?:
        [(\[](?:{ORDINAL}|[ ✓✔~-]?)[)\]]:?
      | \#?(?:{ORDINAL})`?(?:[.)]+|(?<=\d):|(?<=\d)\ [-—|→])
      | \#\d+ | [^\W\d_]{{1,5}}-\d+(?!\s[a-zа-я]) | \d\u20e3 | [①-⒇]
    )`?(?:\s+|(?<=[)①-⒇])|(?<=[^\d.]\.)$)""",
    re.VERBOSE,
)
_BARE_NUMBER = lazy_pattern(r"\d{1,4}(?:\.\d{1,3})* ")
# These open a message in an agent's screen; they make no list.
_SPEECH_GLYPHS = frozenset('⏺●✦✻✶❯›"')
_UNSPACED_BULLETS = tuple("•◦▪・‣")
_NO_BULLETS = "<>=≤≥≠≈±¬~!\"'/%&"
_MOST_MARKERS = 6


class Line(Struct):
    passage: Passage = Passage()
    indent: int = 0
    # Its bullet, NUMBERED, or empty.
    marker: str = ""
    # Its number or id as written.
    number: str = ""
    heading_level: int = 0
    opens_message: bool = False
    is_bold: bool = False
    is_row: bool = False
    # The names of a table's columns, if the line is its header.
    headers: list[str] = []
    # What its asides say.
    notes: list[str] = []
    # As it stood on the screen; of its last part, if it holds line breaks.
    width: int = 0

    @property
    def id(self) -> str:
        """Its number, if that is one like AC-2, which names a rule wherever it stands."""
        return self.number if re.fullmatch(ID, self.number) else ""

    @property
    def is_blank(self) -> bool:
        return not self.passage and not self.notes and not self.id


def take_markers(line: Line) -> None:
    """Moves them from the line's text to its fields."""
    for _ in range(_MOST_MARKERS):
        if not _take_marker(line):
            break
    if line.heading_level:
        line.marker = ""


def take_bare_numbers(lines: Iterable[Line]) -> None:
    """A number with no dot after it is a marker only in a list that counts: "120 requests" is content."""
    numbered = [line for line in lines if not line.marker and _BARE_NUMBER.match(line.passage.lead)]
    numbers = [line.passage.lead.partition(" ")[0] for line in numbered]
    counts = [int(number.rpartition(".")[2]) for number in numbers]
    steps = [after == before + 1 for before, after in itertools.pairwise(counts)]
    has_steps = any(steps)
    for at, (line, number) in enumerate(zip(numbered, numbers, strict=True)):
        if any(steps[max(at - 1, 0) : at + 1]) or (counts[at] == 1 and has_steps):
            line.marker, line.number = NUMBERED, number
            line.passage = line.passage.with_lead(line.passage.lead.removeprefix(number).lstrip())


def _take_marker(line: Line) -> bool:
    # A marker needs a space after it, which the end of the line gives and a quotation does not.
    is_all = not line.passage.quotations
    text = line.passage.lead + " " if is_all else line.passage.lead
    token, space, rest = text.replace("\t", " ", 1).partition(" ")
    shape = ""
    if number := _NUMBER.match(text):
        line.number = line.number or number[0].strip(" .:()[]#-—|→`")
        shape, rest = NUMBERED, text[number.end() :]
    elif text.startswith(_UNSPACED_BULLETS):
        shape, rest = text[0], text[1:]
    elif not token or not space:
        return False
    elif not token.strip("#") and not line.marker:
        line.heading_level = len(token)
    elif token in _SPEECH_GLYPHS and not line.marker:
        line.indent, line.opens_message = line.indent + 2, True
    elif _is_bullet(token):
        shape = token
    elif not _is_inner_quote(line, token, rest):
        return False
    line.marker = line.marker or shape
    line.passage = line.passage.with_lead(rest.strip() if is_all else rest.lstrip())
    return True


def _is_bullet(token: str) -> bool:
    """Any one or two symbols that are no operator, bracket or quote."""
    if token in ("->", "=>"):
        return True
    is_symbols = all(unicodedata.category(char) in ("Pd", "Po", "So", "Sm") for char in token)
    return len(token) <= 2 and is_symbols and not any(char in _NO_BULLETS for char in token)


def _is_inner_quote(line: Line, token: str, rest: str) -> bool:
    """After a bullet, ">" opens a block quote. Before a number or a name in code, it is a comparison."""
    following = line.passage.with_lead(rest).text
    return token == ">" and bool(line.marker) and following[:1].isupper()
