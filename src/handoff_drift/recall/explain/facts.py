"""The facts in a sentence whose change makes it say something else."""

from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache

from msgspec import Struct

from handoff_drift.recall.match.letters import is_identifier
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.lexicon import is_unspaced, words
from handoff_drift.words.sentences import CODE_SPAN
from handoff_drift.words.tables.meaning import DENIALS, MEANING, NUMBERS, UNITS, Meaning
from handoff_drift.words.tables.talk import HEDGES


class Aspect(Enum):
    NUMBER = auto()
    UNIT = auto()
    IDENTIFIER = auto()
    OPERATOR = auto()
    NEGATION = auto()
    MODAL = auto()
    QUANTIFIER = auto()
    COMPARISON = auto()
    NAME = auto()
    HEDGE = auto()
    ORDER = auto()


class Mention(Struct, frozen=True):
    """A fact that a word table knows, and the words that state it."""

    aspect: Aspect
    key: str
    start: int
    end: int


Facts = dict[Aspect, Counter[str]]

MODALS = {
    Meaning.MUST: Meaning.MUST,
    Meaning.MUST_NOT: Meaning.MUST,
    Meaning.SHOULD: Meaning.SHOULD,
    Meaning.SHOULD_NOT: Meaning.SHOULD,
    Meaning.MAY: Meaning.MAY,
    Meaning.MAY_NOT: Meaning.MAY,
}
_QUANTIFIERS = {Meaning.ALL, Meaning.SOME, Meaning.MOST, Meaning.ONLY}
_NUMBER = lazy_pattern(r"(?:(?<![\w)])[-+])?(?<![A-Za-zА-я\d])\d+(?:[.,:/-]\d+| \d{3}\b)*(?:\s?(%|°\w?|[^\W\d_]+))?")
_THOUSANDS = lazy_pattern(r" |,(?=\d{3}\b)")
_OPERATOR = lazy_pattern(r"[<>=!]=|[<>=≤≥≠±×÷+*^&$€£~]|\|\||(?<=\s)[-/|](?=\s\d)")
_NUMBERED_NAME = lazy_pattern(r"[A-Za-z]\d")
_NAME = lazy_pattern(r"(?<=[^\W_] )\"?([A-ZА-Я]\w+)")
_EDGES = "\"'`,;:!?()[]"


@lru_cache(maxsize=10_000)
def facts(text: str) -> Facts:
    """Negations and hedges are counted. Of any other fact, one mention is as good as two."""
    found: Facts = {aspect: Counter() for aspect in Aspect}
    found[Aspect.NUMBER].update(dict.fromkeys(_numbers(text), 1))
    found[Aspect.UNIT].update(dict.fromkeys(_units(text), 1))
    found[Aspect.IDENTIFIER].update(dict.fromkeys(_identifiers(text), 1))
    found[Aspect.OPERATOR].update(_OPERATOR.findall(text.replace("->", " ").replace("~~", " ")))
    found[Aspect.NAME].update(dict.fromkeys(_NAME.findall(text), 1))
    for mention in mentions(words(text)):
        if mention.aspect in (Aspect.NEGATION, Aspect.HEDGE):
            found[mention.aspect][mention.key] += 1
        elif mention.aspect is not Aspect.UNIT:
            found[mention.aspect][mention.key] = 1
    return found


def mentions(spoken: tuple[str, ...]) -> Iterator[Mention]:
    for hit in MEANING.scan(spoken):
        if hit.tag in DENIALS:
            yield Mention(Aspect.NEGATION, Meaning.NOT, hit.start, hit.end)
        if hit.tag in MODALS:
            yield Mention(Aspect.MODAL, MODALS[hit.tag], hit.start, hit.end)
        elif hit.tag not in DENIALS:
            aspect = Aspect.QUANTIFIER if hit.tag in _QUANTIFIERS else Aspect.COMPARISON
            yield Mention(aspect, hit.tag, hit.start, hit.end)
    yield from (Mention(Aspect.HEDGE, hit.tag, hit.start, hit.end) for hit in HEDGES.scan(spoken))
    yield from (Mention(Aspect.UNIT, hit.tag, hit.start, hit.end) for hit in UNITS.scan(spoken))


def chunks(text: str) -> list[str]:
    """What stands between spaces, without the punctuation around it."""
    if not text.isascii():
        text = "".join(" " if is_unspaced(char) else char for char in text)
    return [chunk.rstrip(_EDGES + ".").lstrip(_EDGES) for chunk in text.split()]


def _numbers(text: str) -> list[str]:
    digits = (_THOUSANDS.sub("", number[0].removesuffix(number[1] or "")) for number in _NUMBER.finditer(text))
    return [*digits, *(hit.tag for hit in NUMBERS.scan(words(text)))]


def _units(text: str) -> list[str]:
    found = []
    for written in filter(None, _NUMBER.findall(text)):
        unit = UNITS.whole(written) if written.isalpha() else written
        if unit:
            # Mb is not MB.
            found.append(written if unit.endswith("b") and written.lower() == unit else unit)
    spoken = words(text)
    beside_numbers = {unit.lower() for unit in found}
    for hit in UNITS.scan(spoken):
        is_spelled_out = len(spoken[hit.start]) > 2 or is_unspaced(spoken[hit.start][0])
        if is_spelled_out and hit.tag not in beside_numbers:
            found.append(hit.tag)
    return found


def _identifiers(text: str) -> list[str]:
    in_code = [chunk for span in CODE_SPAN.finditer(text) for chunk in chunks(span[2])]
    bare = [chunk for chunk in chunks(CODE_SPAN.sub(" ", text)) if is_identifier(chunk) or _NUMBERED_NAME.search(chunk)]
    return [chunk for chunk in [*in_code, *bare] if any(map(str.isalpha, chunk))]
