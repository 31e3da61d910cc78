"""What a reply is judged against."""

from msgspec import Struct

from handoff_drift.handoff.handoff import DEFAULT_PATH, Handoff, Item

NO_HANDOFF = Handoff(DEFAULT_PATH)


class Rulebook(Struct, frozen=True):
    """All that a reply is judged against. It is plain data, so the hooks can store it and need no parser to judge."""

    # The ones in force, which under a pin need not be the handoff's.
    items: list[Item]
    # Its headings give the same roles in a reply, and a reply may echo the rest of its text.
    handoff: Handoff = NO_HANDOFF
    # A second wording that counts too, by the item's index: the handoff's, where it differs from the pin's.
    other_wordings: dict[int, Item] = {}
    # Standing instructions and the user's messages. An extra entry that one of them holds is not invented.
    other_sources: list[str] = []
