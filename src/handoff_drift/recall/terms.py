"""Compares two versions of a handoff's items, with the rules that judge a reply."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from handoff_drift.handoff.handoff import HEADINGS, Item
from handoff_drift.recall.term_change import TermChange

# The comparator is imported only where a wording changed: most runs find the items merely on other lines.
if TYPE_CHECKING:
    from handoff_drift.recall.wording import Wording

_SAME_ITEM = 0.35
_ROLES = {"criterion": "rule", "constraint": "rule"}


def compare_terms(old: Sequence[Item], new: Sequence[Item]) -> tuple[list[Item], list[TermChange]]:
    """The old wording plus the additions, each at its present line; and what changed."""
    pairs = _same_text(old, new)
    messages = _pair_reworded(old, new, pairs) if len(pairs) < len(old) else {}
    items, found = [], []
    for was, item in enumerate(old):
        successor = new[pairs[was]] if was in pairs else None
        if successor and successor.required and not item.required:
            items += _revised(item, successor)
            found.append(TermChange(None, successor, f"new {successor.kind}"))
        elif item.kind == "decision" or (item.kind == "goal" and was not in messages):
            items += _revised(item, successor)
        elif successor is None:
            items.append(item)
            found.append(TermChange(item, None, "no longer in the handoff"))
        else:
            forbid = tuple(dict.fromkeys(item.forbid + successor.forbid))
            items.append(replace(item, line=successor.line, forbid=forbid))
            found += [TermChange(item, successor, messages[was])] if was in messages else []
    paired = set(pairs.values())
    added = [item for now, item in enumerate(new) if now not in paired]
    return items + added, found + [TermChange(None, item, f"new {item.kind}") for item in added if item.required]


def _revised(item: Item, successor: Item | None) -> list[Item]:
    """Decisions are the agent's to revise, but what their comments forbid stays forbidden."""
    if successor is None:
        return [item] if item.forbid else []
    return [replace(successor, forbid=tuple(dict.fromkeys(item.forbid + successor.forbid)))]


def _role(item: Item) -> str:
    return _ROLES.get(item.group, item.group)


def _same_text(old: Sequence[Item], new: Sequence[Item]) -> dict[int, int]:
    places = defaultdict(list)
    for now, item in enumerate(new):
        places[_role(item), item.text].append(now)
    pairs = {}
    for was, item in enumerate(old):
        if same := places[_role(item), item.text]:
            # Of an item that stood twice, one copy is enough.
            pairs[was] = same.pop(0) if len(same) > 1 else same[0]
    return pairs


def _pair_reworded(old: Sequence[Item], new: Sequence[Item], pairs: dict[int, int]) -> dict[int, str]:
    """Adds to the pairs. Returns what changed in each."""
    from handoff_drift.recall.wording import wordings

    before, after = wordings(old), wordings(new)
    _pair_rest(before, after, pairs)
    return {was: message for was, now in pairs.items() if (message := _difference(before[was], after[now]))}


def _pair_rest(before: list["Wording"], after: list["Wording"], pairs: dict[int, int]) -> None:
    from handoff_drift.recall.pairing import Similarity, pair_up

    free = sorted(set(range(len(after))) - set(pairs.values()))
    if not free:
        return
    similarity = Similarity([after[now].core for now in free])
    skeletons = {after[now].words.skeleton: now for now in free}
    candidates = []
    for was, wording in enumerate(before):
        if was not in pairs:
            scored = [(score, free[at]) for score, at in similarity.closest(wording.core) if score >= _SAME_ITEM]
            scored += [(2.0, skeletons[wording.words.skeleton])] if wording.words.skeleton in skeletons else []
            candidates += [
                (score + (_role(wording.item) == _role(after[now].item)) / 10, now, was) for score, now in scored
            ]
    pairs.update(pair_up(candidates))


def _difference(was: "Wording", now: "Wording") -> str | None:
    from handoff_drift.recall.exact import same_words
    from handoff_drift.recall.judge import judge

    if was.item.required and _role(was.item) != _role(now.item):
        return f"it moved from {HEADINGS[was.item.group]} to {HEADINGS[now.item.group]}"
    if was.item.text == now.item.text or same_words(was, now):
        return None
    answer = judge(was, now.core)
    return answer.message if answer.is_fault else None
