"""Whether two sets of terms are one task."""

from handoff_drift.handoff.handoff import Handoff, Item, required_texts
from handoff_drift.task.record_store import same_task


def is_same_task(items: list[Item], title: str, handoff: Handoff) -> bool:
    """Standing constraints pass from task to task, so they are not enough."""
    sides = (items, handoff.items)
    specific = [required_texts(item for item in side if item.kind != "constraint") for side in sides]
    if not same_task(*map(required_texts, sides)):
        return False
    return title == handoff.title or not all(specific) or same_task(*specific)
