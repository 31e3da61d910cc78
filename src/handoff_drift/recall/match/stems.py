"""Words cut short, so that two forms of one word count as the same."""

import itertools
from functools import lru_cache

from handoff_drift.words.lexicon import is_unspaced, words
from handoff_drift.words.tables.meaning import MEANING, STOP_WORDS, SYNONYMS

_ENDINGS = ("ing", "ies", "ied", "ed", "es", "s", "e", "y")
_SHORTEST, _LONGEST = 3, 5


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """Empty for words like "the"."""
    if STOP_WORDS.whole(word):
        return ""
    if not word.isalpha():
        return word
    if not word.isascii():
        return word[: max(_SHORTEST, min(_LONGEST, len(word) - 1))]
    for ending in _ENDINGS:
        if word.endswith(ending) and len(word) - len(ending) >= _SHORTEST:
            return word.removesuffix(ending)[:_LONGEST]
    return word[:_LONGEST]


@lru_cache(maxsize=50_000)
def stems(text: str) -> frozenset[str]:
    spoken = words(text)
    # One Han character says little; a pair of them is about a word.
    pairs = (a + b for a, b in itertools.pairwise(spoken) if is_unspaced(a[0]) and is_unspaced(b[0]))
    return frozenset([*(stem(word) for word in spoken if not is_unspaced(word[0])), *pairs]) - {""}


@lru_cache(maxsize=50_000)
def ideas(text: str) -> frozenset[str]:
    """Stems, with synonyms as one. Words like "never" and "every" are judged as facts instead."""
    spoken = list(words(text))
    for synonym in reversed(SYNONYMS.scan(spoken)):
        spoken[synonym.start : synonym.end] = [synonym.tag]
    for fact in reversed(MEANING.scan(spoken)):
        del spoken[fact.start : fact.end]
    return stems(" ".join(spoken)) or stems(text)
