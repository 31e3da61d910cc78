"""Finds paired emphasis marks. A lone * or _ is content, as in a glob or a name."""

from functools import lru_cache

from msgspec import Struct

from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.sentences import mask_code

# Emphasis may wrap, but it ends with its paragraph or list entry.
_INSIDE = r"(?:[^\n]|\n(?![ \t>]*(?:\n|[-•] |\d+\. )))"
_EMPHASIS = lazy_pattern(
    rf"(?<![*\\])(\*\*\*?|''')(?=[^\s*/]|/\w)((?:(?!\s\1\w){_INSIDE}){{1,2000}}?)(?<=\S)\1(?!\*)"
    rf"|(?<![\w*/.\\])(\*|__?)(?=[^\s*_/.])((?:(?!\s\3\w){_INSIDE}){{1,600}}?)(?<=[^\s/\\])\3(?![\w*]|\.\w)"
)
_DUNDER = lazy_pattern(r"__[a-z_]+__")


class Emphasis(Struct, frozen=True, order=True):
    """From the first opening mark to the last closing one."""

    start: int
    end: int
    mark_length: int

    @property
    def marks(self) -> tuple[range, range]:
        return range(self.start, self.start + self.mark_length), range(self.end - self.mark_length, self.end)


@lru_cache(maxsize=16)
def find_emphasis(text: str) -> list[Emphasis]:
    """In order, nested ones included."""
    if "*" not in text and "_" not in text and "'''" not in text:
        return []
    masked = mask_code(text)
    found = []
    pending = [(0, len(text))]
    while pending:
        for pair in _EMPHASIS.finditer(masked, *pending.pop()):
            if not _DUNDER.fullmatch(pair[0]):
                length = len(pair[1] or pair[3])
                found.append(Emphasis(pair.start(), pair.end(), length))
                pending.append((pair.start() + length, pair.end() - length))
    return sorted(found)


def without_emphasis(text: str) -> str:
    marks = {at for emphasis in find_emphasis(text) for mark in emphasis.marks for at in mark}
    if not marks:
        return text
    return "".join(char for at, char in enumerate(text) if at not in marks)
