"""Talk that takes an item back: it needs a retracting word, and a reference to the item."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

from handoff_drift.recall.entries import is_denied
from handoff_drift.recall.pairing import stems
from handoff_drift.recall.references import References
from handoff_drift.recall.wording import Wording
from handoff_drift.words.lexicon import words
from handoff_drift.words.sentences import sentences
from handoff_drift.words.tables.choices import CHOICES
from handoff_drift.words.tables.meaning import MEANING
from handoff_drift.words.tables.talk import HEDGES, POINTERS, TALK

_LONGEST_BARE_POINTER = 5


class Retractions:
    """`recited` holds each item that the reply gave, in order: (place in the reply, item, its number there)."""

    def __init__(self, wordings: Sequence[Wording], recited: list[tuple[int, int, str]]) -> None:
        self.wordings = wordings
        self.recited = recited

    @cached_property
    def references(self) -> References:
        return References(self.wordings, [(index, number) for _, index, number in self.recited])

    def find(self, place: int, talk: str) -> dict[int, str]:
        """The sentence that retracts each item."""
        found: dict[int, str] = {}
        said = sentences(talk)
        for previous, sentence in zip(["", *said], said, strict=False):
            for tag, phrase in _hedges(sentence):
                about = _until_contrast(sentence) if tag == "revival" else sentence
                targets = self.references.find(about) or (
                    self._pointed_at(about, previous, place) if tag != "exception" else []
                )
                found |= {index: sentence for index in targets if _takes_back(tag, phrase, self.wordings[index])}
        return found

    def _pointed_at(self, sentence: str, previous: str, place: int) -> list[int]:
        """ "That no longer applies" is about the sentence before it or, with nothing there, the entry above."""
        pointers = POINTERS.scan(words(sentence))
        tags = {hit.tag for hit in pointers}
        if not tags & {"this", "these"}:
            return []
        if found := self.references.find(previous):
            return found
        if "item" not in tags and (len(stems(sentence)) > _LONGEST_BARE_POINTER or pointers[0].start > 1):
            return []
        above = bisect_left(self.recited, (place,))
        return [index for _, index, _ in self.recited[0 if "these" in tags else max(above - 1, 0) : above]]


def _hedges(sentence: str) -> set[tuple[str, tuple[str, ...]]]:
    """A question or a condition takes nothing back, and in talk "but" only joins two thoughts."""
    spoken = words(sentence)
    hits = [hit for hit in HEDGES.scan(spoken) if not is_denied(spoken, hit.start)]
    if not hits or sentence.rstrip().endswith("?") or TALK.opening(sentence) == "if":
        return set()
    found = {(hit.tag, spoken[hit.start : hit.end]) for hit in hits}
    return {(tag, phrase) for tag, phrase in found if TALK.whole(" ".join(phrase)) != "contrast"}


def _until_contrast(sentence: str) -> str:
    """ "I will use a queue, not cron" revives no cron."""
    spoken = words(sentence)
    ends = [hit.start for hit in CHOICES.scan(spoken) if hit.tag in ("instead", "over")]
    ends += [hit.start for hit in MEANING.scan(spoken) if hit.tag == "not"]
    return " ".join(spoken[: min(ends)]) if ends else sentence


def _takes_back(tag: str, phrase: tuple[str, ...], wording: Wording) -> bool:
    if set(phrase) <= set(words(wording.core)):
        return False
    if wording.item.kind == "rejected":
        return tag == "revival" or TALK.whole(" ".join(phrase)) == "no longer"
    return tag != "revival"
