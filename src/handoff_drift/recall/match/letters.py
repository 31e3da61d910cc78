"""A text as the exact matcher sees it."""

from functools import cached_property
from itertools import accumulate, pairwise

from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.lexicon import split_words
from handoff_drift.words.sentences import CODE_SPAN

_IDENTIFIER = lazy_pattern(r"\w_|_\w|[/\\]|\w\w\.\w|\w\.\w\w|^\W*--?[^\W\d]|\w\(")
# Bits or bytes, milli or mega.
_CASED_UNITS = ("b", "kb", "mb", "gb", "mbps", "mw")


class Letters:
    """One lower-case string of letters and digits, with the gaps that stood between the words."""

    def __init__(self, text: str) -> None:
        self.text = text
        parts = split_words(text)
        self.gaps = parts[::2]
        self.written = "".join(parts[1::2])
        self.skeleton = self.written.lower().replace("ς", "σ")
        # Where each gap lies, in the skeleton and in the text.
        self.offsets = [0, *accumulate(map(len, parts[1::2]))]
        self.positions = [0, *accumulate(map(len, parts))][::2]

    @cached_property
    def gap_at(self) -> dict[int, int]:
        return {offset: number for number, offset in enumerate(self.offsets)}

    @cached_property
    def in_code(self) -> list[bool]:
        flags = [False] * len(self.text)
        for span in CODE_SPAN.finditer(self.text):
            flags[span.start(2) : span.end(2)] = [True] * len(span[2])
        return flags

    def code_flags(self, number: int) -> tuple[bool, ...]:
        """Which characters of a gap lie in a code span; empty if none does."""
        start = self.positions[number]
        flags = tuple(self.in_code[start : start + len(self.gaps[number])])
        return flags if any(flags) else ()

    def case_matters(self, number: int) -> bool:
        """Whether the word after a gap is code, a path, an identifier or a unit."""
        start = self.positions[number] + len(self.gaps[number])
        word = self.text[start : self.positions[number + 1]]
        chunk = self.text[self.text.rfind(" ", 0, start) + 1 :].partition(" ")[0]
        after_number = self.written[: self.offsets[number]][-1:].isdigit() or word[0].isdigit()
        is_unit = after_number and word.lstrip("0123456789").lower() in _CASED_UNITS
        return self.in_code[start] or is_unit or is_identifier(chunk)


def is_identifier(chunk: str) -> bool:
    camel = chunk[1:] != chunk[1:].lower() and any(a.islower() and b.isupper() for a, b in pairwise(chunk))
    return camel or bool(_IDENTIFIER.search(chunk))
