from collections.abc import Sequence
from typing import Self

from msgspec import Struct

from handoff_drift.handoff.handoff import Handoff, Item


class Rulebook(Struct, frozen=True):
    """All that a reply is judged against. It is plain data, so the hooks can store it and need no parser to judge."""

    items: list[Item]
    # The handoff's headings and group labels, then its other entries. A reply may echo them.
    labels: list[str] = []
    other_entries: list[str] = []
    # A second wording that counts too, by the item's index: the handoff's, where it differs from the pin's.
    other_wordings: dict[int, Item] = {}
    # Standing instructions and the user's messages. An extra entry that one of them holds is not invented.
    other_sources: list[str] = []

    @classmethod
    def of(cls, handoff: Handoff, items: Sequence[Item], other_sources: Sequence[str] = ()) -> Self:
        """`items` are the ones in force, which under a pin need not be the handoff's."""
        return cls(list(items), list(handoff.labels), list(handoff.other_entries), other_sources=list(other_sources))
