from msgspec import Struct

from handoff_drift.handoff.handoff import Item


class TermChange(Struct, frozen=True):
    """An item that was dropped (no `new`), added (no `old`) or rewritten."""

    old: Item | None
    new: Item | None
    message: str
