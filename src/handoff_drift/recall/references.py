"""Which recited items a sentence of talk refers to: by number, by id, or by their words."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from handoff_drift.recall.pairing import stems
from handoff_drift.recall.wording import Wording
from handoff_drift.words.lexicon import words
from handoff_drift.words.roles import mentioned_roles
from handoff_drift.words.sentences import head
from handoff_drift.words.tables.choices import CHOICES
from handoff_drift.words.tables.talk import POINTERS

_KIND_OF_ROLE = {
    "criterion": "criterion",
    "requirement": "criterion",
    "constraint": "constraint",
    "rejected": "rejected",
}
_NAME = re.compile(r"`\w+`|(?<=\w )[A-Z]\w+")
# A stem that more items share than this points at none of them.
_MOST_SHARING = 50


class References:
    """`recited` holds each item's index and its number in the reply, in the reply's order."""

    def __init__(self, wordings: Sequence[Wording], recited: Sequence[tuple[int, str]]) -> None:
        self.of_kind: dict[str, list[int]] = defaultdict(list)
        self.numbered: dict[tuple[str, str], int] = {}
        self.named: dict[str, int] = {}
        self.holding: dict[str, list[int]] = defaultdict(list)
        self.sizes: dict[int, int] = {}
        # (item, stem) for each name in a rejected approach, such as Redis or `sleep`.
        self.proper_names: set[tuple[int, str]] = set()
        for index, number in reversed(dict(recited).items()):
            wording = wordings[index]
            self.of_kind[wording.item.kind].insert(0, index)
            self.numbered[wording.item.kind, number] = index
            names = ("".join(words(name)) for name in (number, wording.id))
            self.named |= {name: index for name in names if name and not name.isdigit() and not name.isalpha()}
            self.sizes[index] = len(subject := _subject(wording))
            for stem in subject:
                self.holding[stem].append(index)
            if wording.item.kind == "rejected":
                self.proper_names |= {(index, stem) for stem in stems(" ".join(_NAME.findall(wording.core)))}

    def find(self, sentence: str) -> list[int]:
        return self._by_number(sentence) or self._by_id(sentence) or self._by_words(sentence)

    def _by_number(self, sentence: str) -> list[int]:
        spoken = words(sentence)
        hits = POINTERS.scan(spoken)
        nouns = [hit for hit in hits if hit.tag == "item"]
        noun_starts = {noun.start for noun in nouns}
        numbers = re.findall(r"[#№] ?([0-9]{1,4})\b", sentence)
        numbers += [
            word for noun in nouns for word in spoken[noun.end : noun.end + 1] if re.fullmatch("[0-9]{1,4}", word)
        ]
        numbers += [hit.tag for hit in hits if hit.tag[-1].isdigit() and {hit.end, hit.end + 1} & noun_starts]
        roles = mentioned_roles(sentence) | ({"rejected"} if "approach" in spoken else set())
        named = [kind for role, kind in _KIND_OF_ROLE.items() if role in roles and self.of_kind[kind]]
        kind = next(iter(named), "criterion" if self.of_kind["criterion"] else "constraint")
        listed = self.of_kind[kind]
        # "The constraint" needs no number where there is only one.
        found = listed[:] if named and nouns and len(listed) == 1 else []
        for number in numbers:
            counted = listed[-1:] if number == "-1" else listed[int(number) - 1 : int(number)]
            found += [self.numbered[kind, number]] if (kind, number) in self.numbered else counted
        return found

    def _by_id(self, sentence: str) -> list[int]:
        spoken = words(sentence)
        joined = ("".join(spoken[at : at + size]) for at in range(len(spoken)) for size in (1, 2))
        return [self.named[name] for name in joined if name in self.named]

    def _by_words(self, sentence: str) -> list[int]:
        """The item that shares most with the sentence: two stems, a name, or one stem beside "rule" or its kin."""
        shared: Counter[int] = Counter()
        scores: dict[int, float] = defaultdict(float)
        for stem in sorted(stems(sentence)):
            holders = self.holding.get(stem, [])
            for index in holders if len(holders) <= _MOST_SHARING else ():
                shared[index] += 2 if (index, stem) in self.proper_names else 1
                scores[index] += 1 / len(holders)
        enough = 1 if "item" in POINTERS.tags(sentence) else 2
        likely = {index: scores[index] for index, count in shared.items() if count >= min(enough, self.sizes[index])}
        best = max(likely.values(), default=0)
        return [index for index, score in likely.items() if score == best >= 1]


def _subject(wording: Wording) -> frozenset[str]:
    """Of a rejection, only the approach that lost."""
    if wording.item.kind != "rejected":
        return stems(wording.core)
    spoken = words(head(wording.core))
    sides = [hit.end for hit in CHOICES.scan(spoken) if hit.tag in ("instead", "over")]
    return stems(" ".join(spoken[sides[0] if sides and wording.item.also_chooses else 0 :]))
