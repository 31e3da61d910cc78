"""Whether two sets of rules are one task."""

from collections.abc import Collection

from handoff_drift.handoff.handoff import Handoff, Item, Kind, required_texts


def is_same_task(items: list[Item], title: str, handoff: Handoff) -> bool:
    """Standing constraints pass from task to task, so they are not enough."""
    sides = (items, handoff.items)
    specific = [required_texts(item for item in side if item.kind != Kind.CONSTRAINT) for side in sides]
    if not mostly_shared(*map(required_texts, sides)):
        return False
    return title == handoff.title or not all(specific) or mostly_shared(*specific)


def mostly_shared(first: Collection[str], second: Collection[str]) -> bool:
    """At least half of the shorter list is in both."""
    shared = len(set(first) & set(second))
    return shared > 0 and 2 * shared >= min(len(first), len(second))
