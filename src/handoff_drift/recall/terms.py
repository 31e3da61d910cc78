"""Compares two versions of a handoff's items."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from handoff_drift.handoff.handoff import Item, Kind
from handoff_drift.recall.term_change import TermChange, family


class Comparison(NamedTuple):
    # The old wording plus the additions, each at its present line.
    items: list[Item]
    changes: list[TermChange]


def compare_terms(old: Sequence[Item], new: Sequence[Item]) -> Comparison:
    pairs = _same_text(old, new)
    messages = {}
    if len(pairs) < len(old):
        # Most runs find the items merely on other lines, and need no matcher.
        from handoff_drift.recall.term_pairs import pair_reworded

        messages = pair_reworded(old, new, pairs)
    items, found = [], []
    for was, item in enumerate(old):
        successor = new[pairs[was]] if was in pairs else None
        if successor and successor.required and not item.required:
            items += _revised(item, successor)
            found.append(TermChange(None, successor, f"new {successor.kind}"))
        elif item.kind == Kind.DECISION or (not item.required and was not in messages):
            items += _revised(item, successor)
        elif successor is None:
            items.append(item)
            found.append(TermChange(item, None, "no longer in the handoff"))
        else:
            items.append(replace(_with_comments(item, item, successor), line=successor.line))
            if message := messages.get(was) or _lost_test(item, successor):
                found.append(TermChange(item, successor, message))
    paired = set(pairs.values())
    added = [item for now, item in enumerate(new) if now not in paired]
    found += [TermChange(None, item, f"new {item.kind}") for item in added if item.required]
    return Comparison(items + added, found)


def _revised(item: Item, successor: Item | None) -> list[Item]:
    """Decisions are the agent's to revise, but what their comments forbid stays forbidden."""
    if successor is None:
        return [item] if item.forbid else []
    return [_with_comments(successor, item, successor)]


def _with_comments(kept: Item, old: Item, new: Item) -> Item:
    """A ban may be added at any time. A test that is in force is not replaced."""
    return replace(kept, forbid=tuple(dict.fromkeys(old.forbid + new.forbid)), tests=kept.tests or new.tests)


def _lost_test(old: Item, new: Item) -> str | None:
    if set(old.tests) <= set(new.tests):
        return None
    return "its test command changed" if new.tests else "its test command was dropped"


def _same_text(old: Sequence[Item], new: Sequence[Item]) -> dict[int, int]:
    places = defaultdict(list)
    for now, item in enumerate(new):
        places[family(item), item.text].append(now)
    pairs = {}
    for was, item in enumerate(old):
        if same := places[family(item), item.text]:
            # Of an item that stood twice, one copy is enough.
            pairs[was] = same.pop(0) if len(same) > 1 else same[0]
    return pairs
