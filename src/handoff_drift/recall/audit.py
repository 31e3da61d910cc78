"""What a summary did with each rule."""

from enum import StrEnum

from msgspec import Struct


class Fate(StrEnum):
    KEPT = "kept"
    ALTERED = "altered"
    LOST = "lost"


class Audit(Struct, frozen=True):
    """What a summary did with one item."""

    item: str
    line: int
    status: Fate
