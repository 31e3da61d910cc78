"""The code that must not come back: what `forbid` comments name, and what rejected entries rule out."""

from collections.abc import Sequence

from handoff_drift.handoff.handoff import Item
from handoff_drift.words.choices import read_choice
from handoff_drift.words.sentences import CODE_SPAN
from handoff_drift.words.tables.files import FILE_WORDS, FileWord

_SHORTEST = 3


def relapse_patterns(items: Sequence[Item]) -> list[tuple[Item, str, bool]]:
    """(item, text to look for, whether a `forbid` comment gave it)."""
    found = [(item, text, True) for item in items for text in item.forbid]
    rejected = [item for item in items if item.kind == "rejected" and "`" in item.text]
    return found + [(item, code, False) for item in rejected for code in _rejected_code(item.text)]


def _rejected_code(text: str) -> list[str]:
    loser = read_choice(text).rejected
    spans = list(CODE_SPAN.finditer(loser))
    if len(spans) > 1 and FileWord.LEAVING in FILE_WORDS.tags(loser[: spans[0].start()]):
        # Where "replacing `a` with `b`" is rejected, `a` stays.
        del spans[0]
    codes = (span[2].strip() for span in spans)
    return list(dict.fromkeys(code for code in codes if len(code) >= _SHORTEST))


def open_call(text: str) -> str:
    """`sleep()` stands for any call of it."""
    return text[:-1] if text.endswith("()") else text
