"""Pairs texts that are about the same thing. It never decides a pass."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from handoff_drift.recall.match.stems import stems
from handoff_drift.words.sentences import head

_SHORTLIST = 8
# The share of a score that comes from the characters. They settle a tie between near-twins.
_CHARACTERS = 0.05
_LONGEST_COMPARED = 1_000
# A text that lacks its reason is a worse match than one that has it.
_WITHOUT_REASON = 0.8


class Likeness(Struct, frozen=True):
    # From 0 to 1.
    score: float
    index: int


class Candidate(Struct, frozen=True):
    score: float
    left: int
    right: int


class Similarity:
    """Scores a text against a fixed list, by the stems that they share."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts
        # rapidfuzz is quickest on strings, so it gets a character for each stem.
        self._alphabet: dict[str, str] = {}
        self._whole = [self._spelled(text) for text in texts]
        self._heads = {at: self._spelled(head(text)) for at, text in enumerate(texts) if head(text) != text}

    def closest(self, text: str) -> list[Likeness]:
        """The few best, best first."""
        # A faithful reply leaves nothing to pair, and is spared this import.
        from rapidfuzz import fuzz, process

        own = self._spelled(text)
        wholes = process.extract(own, self._whole, scorer=fuzz.ratio, limit=_SHORTLIST)
        shares = {index: share for _, share, index in wholes}
        for _, share, index in process.extract(own, self._heads, scorer=fuzz.ratio, limit=_SHORTLIST):
            shares[index] = max(shares.get(index, 0), share * _WITHOUT_REASON)
        found = []
        for index, share in shares.items():
            if own and share:
                characters = fuzz.ratio(text[:_LONGEST_COMPARED], self._texts[index][:_LONGEST_COMPARED])
                found.append(Likeness(((1 - _CHARACTERS) * share + _CHARACTERS * characters) / 100, index))
        return sorted(found, key=lambda likeness: (-likeness.score, likeness.index))

    def _spelled(self, text: str) -> str:
        for stem in stems(text):
            self._alphabet.setdefault(stem, chr(len(self._alphabet)))
        return "".join(sorted(self._alphabet[stem] for stem in stems(text)))


def pair_up(candidates: Iterable[Candidate]) -> dict[int, int]:
    """One to one, best score first: each right's left."""
    pairs: dict[int, int] = {}
    used: set[int] = set()
    for candidate in sorted(candidates, key=lambda found: (-found.score, found.left, found.right)):
        if candidate.left not in used and candidate.right not in pairs:
            pairs[candidate.right] = candidate.left
            used.add(candidate.left)
    return pairs
