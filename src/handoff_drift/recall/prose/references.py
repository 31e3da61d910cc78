"""Which rules a sentence refers to: by number, by id, or by their words."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache

from handoff_drift.handoff.handoff import Kind
from handoff_drift.recall.match.stems import stems
from handoff_drift.recall.match.wording import Wording
from handoff_drift.recall.prose.vocabulary import GRAMMAR, read_vocabulary, take_phrases
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.choices import read_choice
from handoff_drift.words.lexicon import words
from handoff_drift.words.roles import mentioned_roles
from handoff_drift.words.tables.choices import CHOICES
from handoff_drift.words.tables.framing import FRAMING
from handoff_drift.words.tables.meaning import MEANING
from handoff_drift.words.tables.structure import COLUMNS, Column, Role
from handoff_drift.words.tables.talk import POINTERS, Pointer

_KIND_OF_ROLE = {
    Role.REJECTED: Kind.REJECTED,
    Role.CRITERION: Kind.CRITERION,
    Role.REQUIREMENT: Kind.CRITERION,
    Role.CONSTRAINT: Kind.CONSTRAINT,
}
_PLACES = {
    Pointer.FIRST: 1,
    Pointer.SECOND: 2,
    Pointer.THIRD: 3,
    Pointer.FOURTH: 4,
    Pointer.FIFTH: 5,
    Pointer.SIXTH: 6,
    Pointer.LAST: 0,
}
_SIGNED_NUMBER = lazy_pattern(r"(?:[#№]|\b[Nn]o\.|\b[Nn]umber) ?([0-9]{1,4})\b")
_NUMBER = lazy_pattern("[0-9]{1,4}")
_QUANTITY = lazy_pattern(r"(\d+)[^\W\d]{1,4}")
# A stem that more rules share than this points at none of them.
_MOST_SHARING = 50


class References:
    def __init__(self, wordings: Sequence[Wording], numbers: Mapping[int, str]) -> None:
        """`numbers` holds, in the reply's order, the number that it gave to each item that it recited."""
        self._wordings = wordings
        self._of_kind: dict[Kind, list[int]] = defaultdict(list)
        self._numbered: dict[str, list[int]] = defaultdict(list)
        self._named: dict[str, int] = {}
        for index in dict.fromkeys([*numbers, *range(len(wordings))]):
            if wordings[index].item.required:
                self._add(index, numbers.get(index, ""))

    def _add(self, index: int, number: str) -> None:
        wording = self._wordings[index]
        self._of_kind[wording.item.kind].append(index)
        self._numbered[number].append(index)
        for name in ("".join(words(number)), "".join(words(wording.id))):
            if name and not name.isdigit() and not name.isalpha():
                self._named.setdefault(name, index)

    @cached_property
    def _holding(self) -> dict[str, list[int]]:
        holding = defaultdict(list)
        for index, wording in enumerate(self._wordings):
            for stem in distinctive(wording.core) if wording.item.required else ():
                holding[stem].append(index)
        return holding

    def find(self, sentence: str) -> list[int]:
        """A word such as "changed" is common in any talk, so it counts only where no other does."""
        unusual = " ".join(read_vocabulary(sentence).unknown + _NUMBER.findall(sentence))
        return self.singled_out(sentence) or self.sharing(unusual)[:1] or self.sharing(sentence)[:1]

    def singled_out(self, sentence: str) -> list[int]:
        """By an id, a number or a place in the list."""
        spoken = words(sentence)
        joined = ("".join(spoken[at : at + size]) for at in range(len(spoken)) for size in (1, 2))
        return [self._named[name] for name in joined if name in self._named] or self._by_number(sentence)

    def sharing(self, sentence: str) -> list[int]:
        """The rules that share a word with it, the closest first. A rare word counts for more."""
        scores: Counter[int] = Counter()
        for stem in distinctive(sentence):
            holders = self._holding.get(stem, [])
            for index in holders if len(holders) <= _MOST_SHARING else holders[:1]:
                scores[index] += _MOST_SHARING // len(holders)
        return sorted(scores, key=lambda index: (-scores[index], index))

    def only_one(self, sentence: str) -> list[int]:
        """Where there is only one constraint, "the constraint" needs no number."""
        listed = self._of_kind[kind] if (kind := self._kind_named(sentence)) else []
        return listed if len(listed) == 1 else []

    def _by_number(self, sentence: str) -> list[int]:
        spoken = words(sentence)
        hits = POINTERS.scan(spoken)
        nouns = [hit for hit in hits if hit.tag is Pointer.ITEM]
        noun_starts = {noun.start for noun in nouns}
        numbers = _SIGNED_NUMBER.findall(sentence)
        # In "3 criteria, 2 constraints" the 2 counts what follows.
        following = (spoken[noun.end : noun.end + 1] for noun in nouns if noun.end + 1 not in noun_starts)
        numbers += [word for after in following for word in after if _NUMBER.fullmatch(word)]
        places = [_PLACES[hit.tag] for hit in hits if hit.tag in _PLACES and {hit.end, hit.end + 1} & noun_starts]
        kind = self._kind_named(sentence)
        listed = self._of_kind[kind or Kind.CRITERION] or self._of_kind[Kind.CONSTRAINT]
        found = []
        for number in numbers:
            given = [index for index in self._numbered[number] if kind in (None, self._wordings[index].item.kind)]
            found += given[:1] or listed[int(number) - 1 : int(number)]
        return found + [listed[place - 1] for place in places if listed and place <= len(listed)]

    def _kind_named(self, sentence: str) -> Kind | None:
        return next((kind for kind in kinds_named(sentence) if self._of_kind[kind]), None)


def kinds_named(sentence: str) -> list[Kind]:
    roles = set(mentioned_roles(sentence))
    if Column.APPROACH in COLUMNS.tags(sentence):
        roles.add(Role.REJECTED)
    return [kind for role, kind in _KIND_OF_ROLE.items() if role in roles]


def subject(wording: Wording) -> frozenset[str]:
    """The stems that say what a rule is about. Of a rejection, only the approach that lost."""
    if wording.item.kind == Kind.REJECTED:
        spoken = words(read_choice(wording.core).rejected)
        opening = next((hit.end for hit in CHOICES.scan(spoken) if hit.start == 0), 0)
        return distinctive(" ".join(spoken[opening:]))
    return distinctive(wording.core)


@lru_cache(maxsize=50_000)
def distinctive(text: str) -> frozenset[str]:
    """Its stems, less those of grammar and of words like "never" and "all"."""
    spoken = list(words(text))
    take_phrases(spoken, MEANING)
    take_phrases(spoken, FRAMING, GRAMMAR)
    # "90s" speaks of 90 seconds.
    quantities = (found[1] for word in spoken if (found := _QUANTITY.fullmatch(word)))
    return stems(" ".join(spoken)).union(quantities)
