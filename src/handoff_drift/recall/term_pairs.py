"""Pairs the items of two handoffs whose texts differ, by the rules that judge a reply."""

from collections.abc import Sequence

from handoff_drift.handoff.handoff import HEADINGS, Item
from handoff_drift.recall.explain.difference import explain
from handoff_drift.recall.match.exact import same_words
from handoff_drift.recall.match.pairing import Candidate, Similarity, pair_up
from handoff_drift.recall.match.wording import Wording, wordings
from handoff_drift.recall.term_change import family

_SAME_ITEM, _SAME_ROLE_BONUS, _SAME_LETTERS = 0.3, 0.1, 2.0


def pair_reworded(old: Sequence[Item], new: Sequence[Item], pairs: dict[int, int]) -> dict[int, str]:
    """Adds to `pairs`, which holds the new index by the old. Returns what changed, by the old index."""
    before, after = wordings(old), wordings(new)
    pairs.update(pair_up(_candidates(before, after, pairs)))
    return {was: message for was, now in pairs.items() if (message := _difference(before[was], after[now]))}


def _candidates(before: list[Wording], after: list[Wording], pairs: dict[int, int]) -> list[Candidate]:
    free = sorted(set(range(len(after))) - set(pairs.values()))
    if not free:
        return []
    similarity = Similarity([after[now].core for now in free])
    skeletons = {after[now].letters.skeleton: now for now in free}
    candidates = []
    for was, wording in enumerate(before):
        if was in pairs:
            continue
        scores = {free[near.index]: near.score for near in similarity.closest(wording.core) if near.score >= _SAME_ITEM}
        if wording.letters.skeleton in skeletons:
            scores[skeletons[wording.letters.skeleton]] = _SAME_LETTERS
        for now, score in scores.items():
            bonus = _SAME_ROLE_BONUS if family(wording.item) is family(after[now].item) else 0
            candidates.append(Candidate(score + bonus, now, was))
    return candidates


def _difference(was: Wording, now: Wording) -> str | None:
    if was.item.required and family(was.item) is not family(now.item):
        return f"it moved from {HEADINGS[was.item.group]} to {HEADINGS[now.item.group]}"
    if was.item.text == now.item.text or same_words(was, now):
        return None
    recall = explain(was, now.core)
    return recall.message if recall.is_fault else None
