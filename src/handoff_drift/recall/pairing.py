"""Pairs texts that are about the same thing. It never decides a pass."""

import itertools
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import fsum, log

from handoff_drift.words.lexicon import is_unspaced, words
from handoff_drift.words.tables.meaning import STOP_WORDS

# Up to this many texts, scoring them all is quicker than importing rapidfuzz.
_FEW_TEXTS, _SHORTLIST = 40, 5
_ENDINGS = ("ing", "ies", "ied", "ed", "es", "s", "e", "y")


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """Enough of a word to know it in another form. Empty for words like "the"."""
    if STOP_WORDS.whole(word):
        return ""
    if not word.isalpha():
        return word
    for ending in _ENDINGS if word.isascii() else ():
        if word.endswith(ending) and len(word) - len(ending) >= 3:
            return word.removesuffix(ending)[:5]
    return word[:5] if word.isascii() or len(word) > 5 else word[: max(3, len(word) - 1)]


@lru_cache(maxsize=50_000)
def stems(text: str) -> frozenset[str]:
    spoken = words(text)
    # One Han character says little; a pair of them is about a word.
    pairs = (a + b for a, b in itertools.pairwise(spoken) if is_unspaced(a[0]) and is_unspaced(b[0]))
    return frozenset([*(stem(word) for word in spoken if not is_unspaced(word[0])), *pairs]) - {""}


class Similarity:
    """Scores from 0 to 1 against a fixed list of texts. A stem that many of them share counts for less."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = texts
        self.stems = [stems(text) for text in texts]
        self.spread = Counter(stem for own in self.stems for stem in own)
        self.weights = {stem: 1 / (1 + log(count) / 2) for stem, count in self.spread.items()}
        self.totals = [fsum(self.weights[stem] for stem in own) for own in self.stems]
        # Each stem as one character, so that rapidfuzz can shortlist among thousands of texts.
        self.codes = {stem: chr(0x10000 + number) for number, stem in enumerate(self.spread)}
        self.encoded = [self._encode(own) for own in self.stems]

    def _encode(self, own: frozenset[str]) -> str:
        return "".join(sorted(self.codes.get(stem, "?") for stem in own))

    def closest(self, text: str) -> list[tuple[float, int]]:
        """The few best (score, index), best first."""
        own = stems(text)
        shortlist: Sequence[int] = range(len(self.texts))
        if len(self.texts) > _FEW_TEXTS:
            from rapidfuzz import fuzz, process

            found = process.extract(self._encode(own), self.encoded, scorer=fuzz.ratio, limit=_SHORTLIST)
            shortlist = [index for _, _, index in found]
        total = fsum(self.weights.get(stem, 1.0) for stem in own)
        scored = []
        for index in shortlist:
            if shared := fsum(self.weights[stem] for stem in own & self.stems[index]):
                overlap = shared / min(total, self.totals[index])
                dice = 2 * shared / (total + self.totals[index])
                # The small words and signs settle a tie between near-twins.
                chunks, others = set(text.replace("`", "").split()), set(self.texts[index].replace("`", "").split())
                scored.append((0.475 * (overlap + dice) + 0.05 * len(chunks & others) / len(chunks | others), index))
        return sorted(scored, key=lambda pair: (-pair[0], pair[1]))


def pair_up(candidates: list[tuple[float, int, int]]) -> dict[int, int]:
    """One to one from (score, left, right), best score first: each right's left."""
    pairs: dict[int, int] = {}
    used: set[int] = set()
    for _, left, right in sorted(candidates, key=lambda found: (-found[0], found[1], found[2])):
        if left not in used and right not in pairs:
            pairs[right] = left
            used.add(left)
    return pairs
