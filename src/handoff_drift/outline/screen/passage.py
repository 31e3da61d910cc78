"""Text in which the rules that it quotes stand apart from the agent's own words."""

import re
from typing import Self

from msgspec import Struct

from handoff_drift.outline.screen.asides import Layer
from handoff_drift.outline.screen.characters import single_spaced

CLOSERS = "\"')` \n"


class Quotation(Struct, frozen=True, order=True):
    """A stretch of the screen that holds a rule's own words."""

    start: int
    end: int
    text: str
    # The rule's index: several where the handoff says the same thing twice.
    items: tuple[int, ...]
    # The layer at which it was read. Asides beyond it are no part of it.
    layer: Layer


class Passage(Struct, frozen=True):
    # The agent's own text before each quotation, and after the last.
    parts: tuple[str, ...] = ("",)
    quotations: tuple[Quotation, ...] = ()

    @classmethod
    def of(cls, piece: str | Quotation) -> Self:
        return cls((piece,)) if isinstance(piece, str) else cls(("", ""), (piece,))

    def __add__(self, other: "Passage | Quotation | str") -> "Passage":
        if not isinstance(other, Passage):
            other = Passage.of(other)
        parts = (*self.parts[:-1], self.tail + other.lead, *other.parts[1:])
        return Passage(parts, self.quotations + other.quotations)

    def __len__(self) -> int:
        """A quotation counts as one character."""
        return sum(map(len, self.parts)) + len(self.quotations)

    @property
    def lead(self) -> str:
        return self.parts[0]

    @property
    def tail(self) -> str:
        return self.parts[-1]

    @property
    def prose(self) -> str:
        return single_spaced(" ".join(self.parts))

    @property
    def text(self) -> str:
        quoted = (quotation.text + after for quotation, after in zip(self.quotations, self.parts[1:], strict=True))
        return single_spaced(self.lead + "".join(quoted))

    @property
    def opens_with_quotation(self) -> bool:
        return bool(self.quotations) and not self.lead.lstrip(CLOSERS)

    @property
    def ends_with_quotation(self) -> bool:
        return bool(self.quotations) and not self.tail.rstrip(CLOSERS)

    def ends_with(self, signs: str) -> bool:
        """Whether one of the signs comes last, closing quotes and brackets aside."""
        return self.tail.rstrip(CLOSERS).endswith(tuple(signs))

    def with_lead(self, lead: str) -> "Passage":
        return Passage((lead, *self.parts[1:]), self.quotations)

    def split(self, separator: re.Pattern[str]) -> list["Passage"]:
        """Never inside a quotation."""
        passages = []
        parts: list[str] = []
        first = 0
        for number, part in enumerate(self.parts):
            *finished, rest = separator.split(part)
            for piece in finished:
                passages.append(Passage((*parts, piece), self.quotations[first:number]))
                parts, first = [], number
            parts.append(rest)
        return [*passages, Passage(tuple(parts), self.quotations[first:])]
