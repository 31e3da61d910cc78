"""Finds tagged phrases in text. Dictionaries, since large regular expressions are slow to compile.

The hook on a user's message imports this, so it uses no library.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from handoff_drift.text.patterns import lazy_pattern

Tag = TypeVar("Tag", bound=str)

_WORD = lazy_pattern(r"([^\W_]+)")
_PLAIN_LETTERS = str.maketrans({"ł": "l", "'": None, "’": None})
# The first Greek letter.
_AFTER_LATIN = "\u0370"
_ENGLISH_ENDINGS = frozenset(
    {"ed", "ing", "ings", "ly", "ely", "ness", "eness", "est", "al", "ally", "ar", "ers", "able", "ably", "ability"}
    | {"ate", "ated", "ates", "ating", "ation", "ations", "ator", "ators"}
)


def is_unspaced(char: str) -> bool:
    """Thai, Lao, Myanmar, Khmer, kana and Han."""
    return char >= "\u0e00" and (
        char <= "\u109f"
        or "\u1780" <= char <= "\u17ff"
        or "\u3005" <= char <= "\u30ff"
        or "\u3400" <= char <= "\u9fff"
        or char >= "\U00020000"
    )


def split_words(text: str) -> list[str]:
    """Gaps and words in turn, starting and ending with a gap. Joined, they give the text."""
    parts = _WORD.split(text)
    if text.isascii() or max("".join(parts[1::2]), default="") < "\u0e00":
        return parts
    split = [parts[0]]
    for word, gap in zip(parts[1::2], parts[2::2], strict=True):
        start = 0
        for at in range(1, len(word)):
            if is_unspaced(word[at]) or is_unspaced(word[at - 1]):
                split += [word[start:at], ""]
                start = at
        split += [word[start:], gap]
    return split


@lru_cache(maxsize=50_000)
def words(text: str) -> tuple[str, ...]:
    """The words of a text as the tables spell them: lower case, no accents, no apostrophes."""
    plain = text.casefold().translate(_PLAIN_LETTERS)
    if not plain.isascii():
        plain = "".join(c for c in unicodedata.normalize("NFKD", plain) if not unicodedata.combining(c))
    return tuple(split_words(plain)[1::2])


class Language(Enum):
    ENGLISH = auto()
    POLISH = auto()
    RUSSIAN = auto()
    # Headings alone, for Spanish, Portuguese, French, German, Ukrainian, Chinese, Japanese and Korean.
    OTHER = auto()


class Hit(NamedTuple, Generic[Tag]):
    start: int
    end: int
    tag: Tag


def places_covered(hits: Iterable[Hit[Tag]]) -> set[int]:
    return {at for hit in hits for at in range(hit.start, hit.end)}


class _Phrase(NamedTuple):
    text: str
    tag: Any
    language: Language


_ByInitials = dict[str, list[tuple[str, Any, Language]]]


class _Node:
    __slots__ = ("phrase", "stems", "whole")

    def __init__(self) -> None:
        self.whole: dict[str, _Node] = {}
        self.stems: dict[str, _Node] = {}
        # The phrase that ends here.
        self.phrase: _Phrase | None = None


class Lexicon(Generic[Tag]):
    """Phrases by tag. Phrases are separated by commas, and a word that ends in * is a stem.

    A phrase has one tag in its language. Where two languages share a word, the later one decides.
    """

    def __init__(self, phrases: Mapping[Language, Mapping[Tag, str]]) -> None:
        self.phrases = phrases
        self._roots: dict[str, _Node] = {}

    @cached_property
    def _latin(self) -> _ByInitials:
        return self._by_initials(latin=True)

    @cached_property
    def _other_scripts(self) -> _ByInitials:
        """These are slow to spell, and most texts never need them."""
        return self._by_initials(latin=False)

    def _by_initials(self, latin: bool) -> _ByInitials:
        found = defaultdict(list)
        for language, group in self.phrases.items():
            for tag, phrases in group.items():
                for phrase in map(str.strip, phrases.split(",")):
                    if phrase and (phrase < _AFTER_LATIN) == latin:
                        found[_initials(phrase[:4])].append((phrase, tag, language))
        return found

    def _root(self, initials: str) -> _Node:
        """A text meets few of a table's phrases, so each part of the tree is built when a word first needs it."""
        if initials not in self._roots:
            root = _Node()
            phrases = self._latin if initials < _AFTER_LATIN else self._other_scripts
            for phrase in phrases.get(initials, ()):
                _add(root, _Phrase(*phrase))
            self._roots[initials] = root
        return self._roots[initials]

    def check(self) -> None:
        """Raises ValueError if any phrase has two tags."""
        for initials in [*self._latin, *self._other_scripts]:
            self._root(initials)

    def scan(self, text: Sequence[str]) -> list[Hit[Tag]]:
        """The longest phrase at each place, left to right, with no overlap."""
        hits, at = [], 0
        while at < len(text):
            end, tag = _longest(self._root(text[at][:2]), text, at)
            if tag:
                hits.append(Hit(at, end, tag))
            at = max(end, at + 1)
        return hits

    def tags(self, text: str) -> set[Tag]:
        return {hit.tag for hit in self.scan(words(text))}

    def opening(self, text: str) -> Tag | None:
        """The tag of the phrase that the text starts with."""
        return self._first(words(text))[1]

    def whole(self, text: str) -> Tag | None:
        """The tag of the phrase that is all of the text."""
        end, tag = self._first(words(text))
        return tag if end == len(words(text)) else None

    def _first(self, text: Sequence[str]) -> tuple[int, Tag | None]:
        return _longest(self._root(text[0][:2]), text, 0) if text else (0, None)


def _initials(start: str) -> str:
    is_spelled_already = start.isascii() and start[:2].isalpha() and start.islower()
    first_word = start if is_spelled_already else "".join(words(start)[:1])
    return first_word[:2]


def _add(node: _Node, phrase: _Phrase) -> None:
    for written in phrase.text.split():
        *leading, last = _spell(written)
        for word in leading:
            node = node.whole.setdefault(word, _Node())
        node = (node.stems if written[-1] == "*" else node.whole).setdefault(last, _Node())
    if node.phrase and node.phrase.language is phrase.language and node.phrase.tag != phrase.tag:
        raise ValueError(f'"{phrase.text}" is tagged both {node.phrase.tag} and {phrase.tag}')
    node.phrase = phrase


def _spell(written: str) -> tuple[str, ...]:
    return (written,) if written.isascii() and written.isalpha() and written.islower() else words(written)


@lru_cache(maxsize=50_000)
def _prefixes(word: str) -> frozenset[str]:
    return frozenset(word[:length] for length in range(2, min(len(word), 20) + 1))


def _longest(node: _Node, text: Sequence[str], at: int) -> tuple[int, Any]:
    best: tuple[int, Any] = (at, node.phrase.tag) if node.phrase else (0, None)
    if at < len(text):
        word = text[at]
        following = [node.whole[word]] if word in node.whole else []
        if node.stems and (stems := node.stems.keys() & _prefixes(word)):
            longest_first = sorted(stems, key=len, reverse=True)
            following += [node.stems[stem] for stem in longest_first if _may_end(node.stems[stem], word[len(stem) :])]
        for child in following:
            found = _longest(child, text, at + 1)
            if found[0] > best[0]:
                best = found
    return best


def _may_end(stem: _Node, ending: str) -> bool:
    """Only an English stem takes an English ending: "modular" is no form of Polish `moduł*`."""
    return stem.phrase is None or stem.phrase.language is Language.ENGLISH or ending not in _ENGLISH_ENDINGS
