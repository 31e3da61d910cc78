"""Items written out for an agent."""

from collections.abc import Sequence

from handoff_drift.handoff.handoff import HEADINGS, Item


def item_list(items: Sequence[Item]) -> str:
    """Under role headings, in a form that passes as a reply."""
    lines = []
    for group, heading in HEADINGS.items():
        if texts := [f"- {item.text}" for item in items if item.group == group]:
            lines += [f"{heading}:", *texts]
    return "\n".join(lines)
