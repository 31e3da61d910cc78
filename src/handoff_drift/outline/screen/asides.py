"""What stands in a reply's lines and may be no part of them: citation marks, comments, a table's Status cells."""

import re
from collections.abc import Iterator
from enum import IntEnum

from msgspec import Struct

from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.sentences import mask_code


class Layer(IntEnum):
    """How far a character lies from the words of an entry. To read at one layer is to skip those beyond it."""

    TEXT = 0
    # A cell such as Source, which a rule from a table holds and a rule from a list does not.
    OPTIONAL = 1
    ASIDE = 2
    EMPHASIS = 3


class Aside(Struct, frozen=True, order=True):
    start: int
    end: int
    layer: Layer = Layer.ASIDE
    # What it says, for someone to judge. A citation mark says nothing.
    note: str = ""


_NUMBERS = r"\d{1,3}(?:[,-] ?\d{1,3}){0,9}"
_FILE = r"`?[\w./-]{1,200}\.(?:md|txt)(?:[:#]L?\d+(?:-L?\d+)?)?`?"
_LINK_TARGET = r"(?:\([^\s()]{1,500}\))?"
_SOURCE_WORD = "(?i:doc|file|web|ref|source|[a-z_]{2,20}(?=:))"
_AT_CLAUSE_END = r"(?=[.,;:\"*]*(?: ?\[|[ \t]*$)|[.,;] )"
_CITATIONS = (
    # Footnotes. `argv[1]` is told from one by the word that follows it.
    r"\[\^\w{1,20}\^?\]:?",
    rf"(?<=[^\s\[]) ?\[\[?(?:{_SOURCE_WORD}[:_ ]? ?)?(?!0){_NUMBERS}\]\]?{_LINK_TARGET}{_AT_CLAUSE_END}",
    r"(?<=[.!?\"])[⁰¹²³⁴-⁹]+|(?<=\S) ?[†‡]|<sup>\[?\d{1,3}\]?</sup>(?=\.?$)",
    # A file as the source, bare or as a link.
    rf"(?<=\s)(?:\({_FILE}\)|\[{_FILE}\]{_LINK_TARGET}|\(\[{_FILE}\]{_LINK_TARGET}\))(?=\.?[ \t]*$)",
    # The marks of chat apps, which their own pages would have drawn as chips.
    r"【[^\s【】]{0,200}[\d†][^\s【】]{0,200}】",
    r"\[cite[_:][\w ,-]{0,40}\]",
    r":?contentReference\[\w+:\d+\]\{index=\d+\}",
    r"[\ue200-\ue20f]?(?:file)?cite(?:[\ue200-\ue20f]?(?:turn\d+[a-z]+\d+|L\d+-L\d+))+[\ue200-\ue20f]?",
)
_CITATION = lazy_pattern("|".join(_CITATIONS), re.MULTILINE)
_REMARK = lazy_pattern(r"<!--((?:(?!<!--).){0,5000}?)-->|<(source|ref)\b[^<>]{0,200}>([^<>]{0,200})</\2>", re.DOTALL)


def find_asides(text: str) -> Iterator[Aside]:
    masked = mask_code(text)
    for mark in _CITATION.finditer(text):
        if masked[mark.start()] == text[mark.start()]:
            yield Aside(*mark.span())
    for remark in _REMARK.finditer(masked):
        start, end = remark.span(3 if remark[2] else 1)
        yield Aside(*remark.span(), note=text[start:end])
