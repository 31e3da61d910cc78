"""A difference between two versions of the rules."""

from msgspec import Struct

from handoff_drift.handoff.handoff import Item
from handoff_drift.words.tables.structure import Role


class TermChange(Struct, frozen=True):
    """An item that was dropped (no `new`), added (no `old`) or rewritten."""

    old: Item | None
    new: Item | None
    message: str


def family(item: Item) -> Role:
    """An item may move between the criteria and the constraints, and stay the same rule."""
    return Role.CRITERION if item.group is Role.CONSTRAINT else item.group
