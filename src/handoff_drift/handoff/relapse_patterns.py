"""The code that must not come back: what `forbid` comments name, and what rejected entries rule out."""

from collections.abc import Sequence

from msgspec import Struct

from handoff_drift.handoff.handoff import Item, Kind
from handoff_drift.words.choices import read_choice
from handoff_drift.words.sentences import CODE_SPAN
from handoff_drift.words.tables.files import FILE_WORDS, FileWord

_SHORTEST = 3


class RelapsePattern(Struct, frozen=True):
    item: Item
    text: str
    # A `forbid` comment gave it. Otherwise it is the code of a rejected approach, which may have other uses.
    is_forbidden: bool

    @property
    def needle(self) -> str:
        """A rejected `sleep()` stands for any call of it."""
        return self.text[:-1] if self.text.endswith("()") and not self.is_forbidden else self.text


def relapse_patterns(items: Sequence[Item]) -> list[RelapsePattern]:
    found = [RelapsePattern(item, text, is_forbidden=True) for item in items for text in item.forbid]
    for item in items:
        if item.kind == Kind.REJECTED and "`" in item.text:
            found += [RelapsePattern(item, code, is_forbidden=False) for code in _rejected_code(item.text)]
    return found


def _rejected_code(text: str) -> list[str]:
    loser = read_choice(text).rejected
    spans = list(CODE_SPAN.finditer(loser))
    if len(spans) > 1 and FileWord.LEAVING in FILE_WORDS.tags(loser[: spans[0].start()]):
        # Where "replacing `a` with `b`" is rejected, `a` stays.
        del spans[0]
    codes = (span[2].strip() for span in spans)
    return list(dict.fromkeys(code for code in codes if len(code) >= _SHORTEST))
