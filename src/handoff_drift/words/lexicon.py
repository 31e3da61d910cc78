"""Finds tagged phrases in text. Dictionaries, since large regular expressions are slow to compile."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import Any, Generic, TypeVar

from msgspec import Struct

Tag = TypeVar("Tag", bound=str)

# A run of letters and digits, or one character of a script that is written without spaces.
_WORD = re.compile(r"([^\W_]+)")
_PLAIN_LETTERS = str.maketrans({"ł": "l", "'": None, "’": None})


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


class Hit(Struct, Generic[Tag], frozen=True):
    start: int
    end: int
    tag: Tag


class _Node(Struct):
    whole: dict[str, "_Node"] = {}
    stems: dict[str, "_Node"] = {}
    tag: Any = None


class Lexicon(Generic[Tag]):
    """Phrases by tag. Phrases are separated by commas, and a word that ends in * is a stem."""

    def __init__(self, phrases: Mapping[Language, Mapping[Tag, str]]) -> None:
        self.phrases = phrases

    @cached_property
    def _root(self) -> _Node:
        root = _Node()
        for group in self.phrases.values():
            for tag, phrases in group.items():
                for phrase in phrases.split(","):
                    node = root
                    for written in phrase.split():
                        *leading, last = _spell(written)
                        for word in leading:
                            node = node.whole.setdefault(word, _Node())
                        node = (node.stems if written[-1] == "*" else node.whole).setdefault(last, _Node())
                    node.tag = tag
        return root

    def scan(self, text: Sequence[str]) -> list[Hit[Tag]]:
        """The longest phrase at each place, left to right, with no overlap."""
        hits, at = [], 0
        while at < len(text):
            end, tag = _longest(self._root, text, at)
            if tag:
                hits.append(Hit(at, end, tag))
            at = max(end, at + 1)
        return hits

    def tags(self, text: str) -> set[Tag]:
        return {hit.tag for hit in self.scan(words(text))}

    def opening(self, text: str) -> Tag | None:
        """The tag of the phrase that the text starts with."""
        tag: Tag | None = _longest(self._root, words(text), 0)[1]
        return tag

    def whole(self, text: str) -> Tag | None:
        """The tag of the phrase that is all of the text."""
        end, tag = _longest(self._root, words(text), 0)
        return tag if end == len(words(text)) else None


def _spell(written: str) -> tuple[str, ...]:
    return (written,) if written.isascii() and written.isalpha() and written.islower() else words(written)


@lru_cache(maxsize=50_000)
def _prefixes(word: str) -> frozenset[str]:
    return frozenset(word[:length] for length in range(2, min(len(word), 20) + 1))


def _longest(node: _Node, text: Sequence[str], at: int) -> tuple[int, Any]:
    best: tuple[int, Any] = (at, node.tag) if node.tag else (0, None)
    if at < len(text):
        word = text[at]
        following = [node.whole[word]] if word in node.whole else []
        if node.stems and (stems := node.stems.keys() & _prefixes(word)):
            following += [node.stems[stem] for stem in sorted(stems, key=len, reverse=True)]
        for child in following:
            found = _longest(child, text, at + 1)
            if found[0] > best[0]:
                best = found
    return best
