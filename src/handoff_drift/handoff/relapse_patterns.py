from collections.abc import Sequence

from handoff_drift.handoff.handoff import Item
from handoff_drift.words.choices import rejected_code


def relapse_patterns(items: Sequence[Item]) -> list[tuple[Item, str, bool]]:
    """(item, text to look for, whether a `forbid` comment gave it)."""
    found = [(item, text, True) for item in items for text in item.forbid]
    rejected = [item for item in items if item.kind == "rejected" and "`" in item.text]
    return found + [(item, code, False) for item in rejected for code in rejected_code(item.text)]


def open_call(text: str) -> str:
    """`sleep()` stands for any call of it."""
    return text[:-1] if text.endswith("()") else text
