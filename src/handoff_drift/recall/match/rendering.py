"""A text with its optional presentation taken out, and the way back to positions in the original."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator

from msgspec import Struct

from handoff_drift.outline.screen.characters import clean
from handoff_drift.outline.screen.emphasis import find_emphasis
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.lexicon import words
from handoff_drift.words.sentences import mask_code
from handoff_drift.words.tables.structure import LABELS, Label

LINK = lazy_pattern(r"\[([^\[\]]{1,300})\]\(([^\s()]{1,500})\)")

_LABEL_BEFORE_COLON = lazy_pattern(
    r"(?<=[^\w\s])\s{0,40}_{0,2}([^\W\d_]{1,20}(?: [^\W\d_]{1,20}){0,2})[*_]{0,3}:|\n[ \t]*+([^\W\d_]+):"
)
_NESTED_MARKER = lazy_pattern(r"\n[ \t>]*([-*+•] \[[ xX]\]|(?:[-*+•] )?(?:\d{1,2}|[a-z])[.)]|#{1,6})(?= )")
_NESTED_FENCE = lazy_pattern(r"\n[ \t]*(```|~~~)(.{0,5000}?)\1", re.DOTALL)
_ESCAPE = lazy_pattern(r"\\(?=[^\w\s\\])")
_ENTITY = lazy_pattern(r"&(?:[a-z]{2,8}|#\d{2,5}|#x[\da-fA-F]{2,4});")
_CONTRACTION = lazy_pattern(
    r"(?i)\b(?:can't|cannot|won't|shan't)\b|(?<=\w)(?:n't|'re|'ve|'ll)\b|(?<=\bI)'m\b"
    r"|(?:(?<=\bit)|(?<=\bthat)|(?<=\bwhat)|(?<=\bthere))'s\b"
)
_IN_FULL = {
    "can't": "can not",
    "cannot": "can not",
    "won't": "will not",
    "shan't": "shall not",
    "n't": " not",
    "'re": " are",
    "'ve": " have",
    "'ll": " will",
    "'m": " am",
    "'s": " is",
}
_BRACED_CODE = lazy_pattern(r"(\{\{\{?|\[\[|\\texttt\{|:[a-z]+:`)([^\n]{1,300}?)(\}{1,3}(?!\})|\]\]|`)")
# Org, AsciiDoc and Textile.
_SIGNED_CODE = lazy_pattern(r"(?<!\w)([~=+@])(?=(\S[^\n]{0,300}?)\1(?!\w))")


class Splice(Struct, frozen=True, order=True):
    start: int
    end: int
    replacement: str = ""


class Rendering:
    def __init__(self, source: str, splices: Iterable[Splice]) -> None:
        self._splices: list[Splice] = []
        # Where each replacement starts and ends in the new text.
        self._starts: list[int] = []
        self._ends: list[int] = []
        pieces, at, length = [], 0, 0
        for splice in sorted(splices, key=lambda splice: (splice.start, -splice.end)):
            if splice.start >= at:
                pieces += [source[at : splice.start], splice.replacement]
                self._starts.append(length + splice.start - at)
                length = self._starts[-1] + len(splice.replacement)
                self._ends.append(length)
                self._splices.append(splice)
                at = splice.end
        self.text = "".join([*pieces, source[at:]])

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        """It takes in what was deleted at either end, such as a link's target."""
        first, last = bisect_left(self._starts, start), bisect_right(self._ends, end)
        return self._in_source(start, first), self._in_source(end, last)

    def _in_source(self, position: int, splices_before: int) -> int:
        if not splices_before:
            return position
        return self._splices[splices_before - 1].end + position - self._ends[splices_before - 1]


def presentation(text: str) -> list[Splice]:
    """What a rule and a reply alike may gain or lose: emphasis, "Why:", contractions, entities, nested markers."""
    splices = [Splice(marks.start, marks.stop) for emphasis in find_emphasis(text) for marks in emphasis.marks]
    splices += [Splice(*found.span(), _IN_FULL[found[0].lower()]) for found in _contractions(text)]
    splices += [Splice(*found.span(1), " ") for found in _NESTED_MARKER.finditer(text)]
    return [*splices, *_reason_labels(text), *_entities(text)]


def link_targets(text: str, kept_labels: Collection[str] = ()) -> Iterator[Splice]:
    for link in LINK.finditer(text) if "](" in text else ():
        if link[1] not in kept_labels:
            yield from (Splice(link.start(), link.start(1)), Splice(link.end(1), link.end()))


def code_samples(text: str, handoff: str) -> Iterator[Splice]:
    """A sample that the handoff nests in a rule is no part of the rule's words."""
    samples = list(_NESTED_FENCE.finditer(text))
    known = {words(sample[2]) for sample in _NESTED_FENCE.finditer(handoff)} if samples else set()
    return (Splice(*sample.span(), "\n") for sample in samples if words(sample[2]) in known)


def escapes(text: str) -> Iterator[Splice]:
    return (Splice(*found.span()) for found in _ESCAPE.finditer(mask_code(text) if "\\" in text else ""))


def wiki_code_marks(text: str, code: Collection[str]) -> Iterator[Splice]:
    """A sign marks code only around a rule's own code: elsewhere, `~not~` may be struck through."""
    for span in _BRACED_CODE.finditer(text):
        yield from (Splice(*span.span(1)), Splice(*span.span(3)))
    for span in _SIGNED_CODE.finditer(text):
        if span[2] in code:
            yield from (Splice(*span.span(1)), Splice(span.end(2), span.end(2) + 1))


def _contractions(text: str) -> Iterable[re.Match[str]]:
    return _CONTRACTION.finditer(text) if "'" in text or "annot" in text.lower() else ()


def _reason_labels(text: str) -> Iterator[Splice]:
    for found in _LABEL_BEFORE_COLON.finditer(text) if ":" in text else ():
        group = 1 if found[1] else 2
        if LABELS.whole(found[group]) is Label.REASON:
            yield Splice(*found.span(group), " ")


def _entities(text: str) -> Iterator[Splice]:
    for entity in _ENTITY.finditer(mask_code(text)) if "&" in text else ():
        # Its table takes over a millisecond to load.
        from html import unescape

        yield Splice(*entity.span(), clean(unescape(entity[0])))
