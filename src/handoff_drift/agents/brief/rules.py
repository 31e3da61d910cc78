"""The task's items in a brief: constraints first where they do not all fit."""

from collections.abc import Sequence

from handoff_drift.agents.brief.room import Room
from handoff_drift.agents.terms import Terms
from handoff_drift.handoff.handoff import HEADINGS, Item, Kind

LATER_WINS = "If the user gave later instructions, those win."


def fitting_items(room: Room, items: Sequence[Item]) -> list[Item]:
    """Takes the room for `item_list` of the result, which is in the handoff's order."""
    fitting, headings = set(), set()
    room.reserve("")
    for at, item in sorted(enumerate(items), key=lambda placed: _urgency(placed[1])):
        heading = "" if item.group in headings else f"{HEADINGS[item.group]}:\n"
        if room.take(f"{heading}- {item.text}\n"):
            fitting.add(at)
            headings.add(item.group)
    return [item for at, item in enumerate(items) if at in fitting]


def _urgency(item: Item) -> int:
    """A forgotten constraint does harm that cannot be undone. A forgotten criterion only leaves work to do."""
    if item.kind == Kind.CONSTRAINT:
        return 0
    if item.kind == Kind.REJECTED:
        return 1
    return 2 if item.required else 3


def changes_since_pin(terms: Terms, shown: Sequence[Item]) -> list[str]:
    """Paragraphs on where the handoff no longer says what was pinned."""
    paragraphs = [_rewording(terms.items[at], now) for at, now in terms.other_wordings if terms.items[at] in shown]
    dropped = [terms.items[at].text for at in terms.dropped if terms.items[at] in shown]
    if dropped:
        listed = " all of them" if len(dropped) == len(shown) else "\n" + "\n".join(dropped)
        paragraphs.append(f"Agreed, but no longer in the handoff (they hold unless the user withdrew them):{listed}")
    return paragraphs


def _rewording(agreed: Item, now: Item) -> str:
    moved = f" (under {HEADINGS[now.group]})" if now.group != agreed.group else ""
    return (
        f"The handoff now words one rule differently, and the user may have changed their mind. {LATER_WINS} "
        f"Recite either wording.\nAgreed: {agreed.text}\nNow: {now.text}{moved}"
    )
