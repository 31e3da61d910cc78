"""One agent's state between a compaction and its recitation."""

from typing import Literal

from msgspec import Struct

from handoff_drift.handoff.handoff import Item


class Terms(Struct, frozen=True):
    """The task as the brief gave it, so that judging a recitation needs neither git nor the Markdown parser."""

    # Of the handoff and the pin when this was read.
    stamp: str
    handoff: str
    pin_id: str | None
    holds: bool
    items: list[Item]
    # The handoff's wording of an item, after the item's index, where it differs from the pin's.
    other_wordings: list[tuple[int, Item]]
    # The indexes of pinned items that the handoff no longer has.
    dropped: list[int]
    labels: list[str]
    other_entries: list[str]
    next_step: str
    test_command: str | None
    changed: list[str]
    # A pin exists, but on another branch.
    pinned_elsewhere: bool = False


class Gate(Struct, kw_only=True):
    version: Literal[1]
    terms: Terms
    holding: bool
    briefed: bool = False
    # The items recited so far.
    recited: list[str] = []
    failures: int = 0
    held_edits: int = 0
    # How far the transcript has been read, and whether the compaction has shown up in it.
    offset: int = 0
    past_compaction: bool = False
    # Digests of the messages already judged.
    judged: list[str] = []
    # A line for the user that no event has been able to show yet.
    notice: str = ""
