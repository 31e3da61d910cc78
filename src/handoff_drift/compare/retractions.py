"""Talk that takes an item back: it needs a retracting word, and a reference to the item."""

import re
from collections import Counter
from collections.abc import Sequence

from handoff_drift.compare.entries import is_denied
from handoff_drift.compare.pairing import stems
from handoff_drift.compare.statements import Statement
from handoff_drift.compare.wording import Wording
from handoff_drift.language.lexicon import lexicon, words
from handoff_drift.language.roles import mentioned_roles
from handoff_drift.language.sentences import head, sentences

_ROLE_OF_KIND = {"criterion": {"criterion", "requirement"}, "constraint": {"constraint"}, "rejected": {"rejected"}}


class Retractions:
    """`recited` holds each item that the reply gave, in order: (place in the reply, item, statement)."""

    def __init__(self, wordings: Sequence[Wording], recited: list[tuple[int, int, Statement]]) -> None:
        self.wordings = wordings
        self.recited = recited

    def find(self, place: int, talk: str) -> dict[int, str]:
        """The sentence that retracts each item."""
        found: dict[int, str] = {}
        previous = ""
        for sentence in sentences(talk):
            spoken = words(sentence)
            asks = sentence.rstrip().endswith("?") or lexicon("talk").opening(sentence) == "if"
            hits = [] if asks else [hit for hit in lexicon("hedges").scan(spoken) if not is_denied(spoken, hit.start)]
            for hit in hits:
                phrase = spoken[hit.start : hit.end]
                targets = self._referred(sentence, previous, place, strong=hit.tag != "exception")
                for index in targets:
                    wording = self.wordings[index]
                    revives = hit.tag == "revival" or phrase[:2] == ("no", "longer")
                    applies = revives if wording.item.kind == "rejected" else hit.tag != "revival"
                    if applies and not _is_aside(hit.tag, phrase) and not set(phrase) <= set(words(wording.core)):
                        found[index] = sentence
            previous = sentence
        return found

    def _referred(self, sentence: str, previous: str, place: int, strong: bool) -> list[int]:
        above = [(index, statement) for at, index, statement in self.recited if at < place]
        if found := self._by_number(sentence) or self._by_words(sentence):
            return found
        pointers = lexicon("pointers").scan(words(sentence))
        tags = {hit.tag for hit in pointers}
        if not strong or not above or not tags & {"this", "these"}:
            return []
        if found := self._by_number(previous) or self._by_words(previous):
            return found
        # "This no longer applies", where "this" is all that the sentence is about.
        if (len(stems(sentence)) > 5 and "item" not in tags) or (pointers[0].start > 1 and "item" not in tags):
            return []
        return [index for index, _ in (above if "these" in tags else above[-1:])]

    def _by_number(self, sentence: str) -> list[int]:
        above = [(index, statement) for _, index, statement in self.recited]
        spoken = words(sentence)
        hits = lexicon("pointers").scan(spoken)
        nouns = [hit for hit in hits if hit.tag == "item"]
        numbers = [int(n) for n in re.findall(r"[#№] ?(\d{1,4})\b", sentence)]
        numbers += [int(spoken[n.end]) for n in nouns if re.fullmatch(r"\d{1,4}", "".join(spoken[n.end : n.end + 1]))]
        numbers += [
            int(hit.tag)
            for hit in hits
            if hit.tag[-1].isdigit() and any(0 <= noun.start - hit.end <= 1 for noun in nouns)
        ]
        roles = mentioned_roles(sentence) | ({"rejected"} if "approach" in spoken else set())
        kinds = {kind for kind, names in _ROLE_OF_KIND.items() if names & roles} or {"criterion"}
        listed = [entry for entry in above if self.wordings[entry[0]].item.kind in kinds] or above
        # "The constraint" needs no number where there is only one.
        found = [listed[0][0]] if roles and nouns and len(listed) == 1 else []
        for number in numbers:
            shown = [index for index, statement in listed if statement.number == str(number)]
            counted = listed[number - 1 : number] if number > 0 else listed[-1:]
            found += shown[:1] or [index for index, _ in counted]
        joined = {"".join(spoken[at : at + size]) for at in range(len(spoken)) for size in (1, 2)}
        for index, statement in above:
            names = {"".join(words(name)) for name in (statement.number, self.wordings[index].id)}
            found += [index for name in names & joined if not name.isdigit() and not name.isalpha()][:1]
        return found

    def _by_words(self, sentence: str) -> list[int]:
        """The item that shares most with the sentence: two stems, or one of its own beside "rule" or its kin."""
        said = stems(sentence)
        shared = {index: said & self._stems(index) for _, index, _ in self.recited}
        spread = Counter(stem for common in shared.values() for stem in common)
        names_an_item = "item" in lexicon("pointers").tags(sentence)
        scores = {
            index: sum(1 / spread[stem] for stem in common)
            for index, common in shared.items()
            if len(common) >= min(2, len(self._stems(index))) or names_an_item
        }
        best = max(scores.values(), default=0)
        return [index for index, score in scores.items() if score == best >= 1]

    def _stems(self, index: int) -> frozenset[str]:
        wording = self.wordings[index]
        return stems(head(wording.core) if wording.item.kind == "rejected" else wording.core)


def _is_aside(tag: str, phrase: tuple[str, ...]) -> bool:
    """ "But" and "however" hedge an entry, yet in talk they only join two thoughts."""
    return tag == "exception" and lexicon("talk").whole(" ".join(phrase)) == "contrast"
