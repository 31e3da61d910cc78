"""Finds two words that changed places."""

from collections import Counter

from handoff_drift.recall.match.stems import stem
from handoff_drift.words.lexicon import words
from handoff_drift.words.tables.meaning import STOP_WORDS, StopWord

_MOST_WORDS = 200


def swapped(original: str, seen: str) -> tuple[str, str] | None:
    """For the same words, with two of them on the other sides of a third: "tax before discount"."""
    first, second = _without_articles(original), _without_articles(seen)
    keys = _numbered(first)
    places = {key: at for at, key in enumerate(_numbered(second))}
    if set(keys) != places.keys():
        return None
    moved = [(word, places[key]) for word, key in zip(first, keys, strict=True)]
    for at, (pivot, place) in enumerate(moved[:_MOST_WORDS]):
        left = [word for word, other in moved[:at] if other > place and stem(word)]
        right = [word for word, other in moved[at + 1 :] if other < place and stem(word)]
        if left and right and STOP_WORDS.whole(pivot) is not StopWord.AND:
            return f'"{left[0]}"', f'"{right[-1]}"'
    numbers = zip(filter(str.isdigit, first), filter(str.isdigit, second), strict=True)
    return next(((was, now) for was, now in numbers if was != now), None)


def _numbered(spoken: list[str]) -> list[tuple[str, int]]:
    """Each word's stem, and how often it has come so far."""
    counts: Counter[str] = Counter()
    keys = []
    for key in (stem(word) or word for word in spoken):
        counts[key] += 1
        keys.append((key, counts[key]))
    return keys


def _without_articles(text: str) -> list[str]:
    return [word for word in words(text) if STOP_WORDS.whole(word) is not StopWord.ARTICLE]
