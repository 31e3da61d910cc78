"""The lines of a reply, with each exact occurrence as one character and each list marker set apart."""

import itertools
import re
import unicodedata
from collections.abc import Sequence

from msgspec import Struct

from handoff_drift.errors import DriftError
from handoff_drift.outline.screen.clean import HEADER, STAR, UNDERSCORE
from handoff_drift.recall.exact import ASIDE, Occurrence
from handoff_drift.words.roles import only_roles
from handoff_drift.words.sentences import ID
from handoff_drift.words.tables.talk import HEDGES

# Occurrence n stands in the text as the private-use character _FIRST + n.
_FIRST = 0xF0000
PLACE = re.compile("[\U000f0000-\U0010fffd]")
_MOST_PLACES = 100_000

_E = f"[{STAR}{UNDERSCORE}`]*"
ORDINAL = rf"\d{{1,4}}(?:\.\d{{1,3}})*|[^\W\d_]|[ivxIVX]{{2,5}}|{ID}"
_MARKER = re.compile(
    rf"""{_E}(?:
        [(\[](?:{ORDINAL}|[ ✓✔~-]?)[)\]]:?
      | \#?(?:{ORDINAL}){_E}(?:[.)]+|(?<=\d){_E}:|(?<=\d){_E}\ [-—|])
      | \#\d+ | [^\W\d_]{{1,5}}-\d+(?!\s[a-zа-я]) | \d\u20e3 | [①-⒇]
    ){_E}(?:\s+|$|(?<=\D[.)])(?={PLACE.pattern})|(?<=[)①-⒇]))
    | (?<=^){_E}{ID}[{STAR}`]+\s+""",
    re.VERBOSE,
)
_BARE_NUMBER = re.compile(r"\d{1,4}(?:\.\d{1,3})* ")
_QUOTE = re.compile(r"^(?:[ \t]*>(?!=))*[ \t]*")
_FENCE = re.compile(r"(?:`{3,}|~{3,})[\w-]*|[-=*_ ]{3,}|<[/\w -]+>")
# These open a message in an agent's screen; they make no list.
_SPEECH_GLYPHS = '⏺●✦✻✶❯›"'
_MOST_MARKERS = 6
_OPERATORS = "<>=≤≥≠≈±¬~!"


class Line(Struct):
    text: str
    indent: int = 0
    # The shape of its bullet or number, "|" for a table row, or empty.
    marker: str = ""
    # Its number or id as written.
    number: str = ""
    heading_level: int = 0
    is_header: bool = False
    width: int = 0


def place_number(char: str) -> int:
    return ord(char) - _FIRST


def split_lines(text: str, occurrences: Sequence[Occurrence]) -> list[Line]:
    """A blank line, a rule and a fence each give a line with no text."""
    if len(occurrences) > _MOST_PLACES:
        raise DriftError(f"The reply repeats the items over {_MOST_PLACES:,} times. Save only the agent's answer.")
    pieces, at = [], 0
    text = PLACE.sub(" ", text)
    for number, occurrence in enumerate(occurrences):
        pieces += [text[at : occurrence.start], chr(_FIRST + number)]
        at = occurrence.end
    lines = []
    for source in "".join([*pieces, text[at:]]).split("\n"):
        line = _line(ASIDE.sub(_telling_aside, source).rstrip())
        line.width = len(restore(source, text, occurrences).rpartition("\n")[2].rstrip())
        lines.append(line)
    _take_bare_numbers([line for line in lines if not line.marker and _BARE_NUMBER.match(line.text)])
    return lines


def _take_bare_numbers(lines: list[Line]) -> None:
    """A number with no dot after it is a marker only in a list that counts: "120 requests" is content."""
    numbers = [line.text.partition(" ")[0] for line in lines]
    counts = [int(number.rpartition(".")[2]) for number in numbers]
    steps = [after == before + 1 for before, after in itertools.pairwise(counts)]
    for at, line in enumerate(lines):
        if any(steps[max(at - 1, 0) : at + 1]) or (counts[at] == 1 and any(steps)):
            line.marker, line.number, line.text = "1", numbers[at], line.text[len(numbers[at]) :].lstrip()


def restore(masked: str, text: str, occurrences: Sequence[Occurrence]) -> str:
    def original(found: re.Match[str]) -> str:
        occurrence = occurrences[place_number(found[0])]
        return text[occurrence.start : occurrence.end]

    return PLACE.sub(original, masked)


def _telling_aside(found: re.Match[str]) -> str:
    """A status cell matters only if it names a role, or takes the item back."""
    cell = found[0][1:-1]
    tells = only_roles(cell) - {"done", "work", "next", "tests"} or HEDGES.tags(cell) - {"revival"}
    return cell if tells or PLACE.search(cell) else ""


def _line(source: str) -> Line:
    text = _QUOTE.sub("", source)
    if not text or _FENCE.fullmatch(text):
        return Line("")
    if text[0] == HEADER:
        return Line(text[1:], is_header=True)
    line = Line(text, len(source) - len(text))
    for _ in range(_MOST_MARKERS):
        if not _take_marker(line):
            break
    if line.heading_level:
        line.marker = ""
    return line


def _take_marker(line: Line) -> bool:
    text = line.text
    token, _, rest = text.replace("\t", " ", 1).partition(" ")
    if numbered := _MARKER.match(text):
        line.number = line.number or numbered[0].strip(f" .:()[]#-—|`{STAR}{UNDERSCORE}")
        shape, rest = "1", text[numbered.end() :]
        # "**1. Title**" keeps its opening marks.
        rest = STAR * 2 + rest if numbered[0].count(STAR) == 2 else rest
    elif token and not token.strip("#") and not line.marker:
        line.heading_level, shape = len(token), ""
    elif len(token) == 1 and token in _SPEECH_GLYPHS and not line.marker:
        line.indent, shape = line.indent + 2, ""
    elif token == ">" and line.marker and not rest[:1].isdigit() and not PLACE.match(rest):
        shape = ""
    elif _is_bullet(token):
        shape = token
    elif text[:1] in "•◦▪・‣" and text:
        shape, rest = text[0], text[1:]
    else:
        return False
    line.marker, line.text = line.marker or shape, rest.lstrip()
    return True


def _is_bullet(token: str) -> bool:
    """Any one or two symbols that are no operator, bracket or quote."""
    if token in ("->", "=>"):
        return True
    return 0 < len(token) <= 2 and all(
        unicodedata.category(char) in ("Pd", "Po", "So", "Sm") and char not in _OPERATORS + "\"'/%&" for char in token
    )
