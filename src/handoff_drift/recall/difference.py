"""Tells an item that says something else (`altered`) from one that is merely said differently."""

import re
from collections import Counter
from functools import lru_cache
from typing import Any

from msgspec import Struct

from handoff_drift.recall.pairing import stem, stems
from handoff_drift.recall.wording import is_identifier
from handoff_drift.words.lexicon import Lexicon, is_unspaced, words
from handoff_drift.words.sentences import CODE_SPAN, reason_starts
from handoff_drift.words.tables.meaning import MEANING, NUMBERS, STOP_WORDS, UNITS
from handoff_drift.words.tables.talk import HEDGES

_NUMBER = re.compile(r"(?:(?<![\w)])[-+])?(?<![A-Za-zА-я\d])\d+(?:[.,:/-]\d+| \d{3}\b)*(?:\s?(%|°\w?|[^\W\d_]+))?")
_OPERATOR = re.compile(r"[<>=!]=|[<>=≤≥≠±×÷+*^&$€£~]|\|\||(?<=\s)[-/|](?=\s\d)")
_NUMBERED_NAME = re.compile(r"[A-Za-z]\d")
_EDGES = "\"'`,;:!?()[]"
_GROUPS = {
    "must": "modal",
    "should": "modal",
    "may": "modal",
    "all": "quantifier",
    "some": "quantifier",
    "most": "quantifier",
    "only": "quantifier",
}
# A paraphrase adds these freely, and changes nothing by it.
_HARMLESS_WHEN_ADDED = frozenset({"must", "all", "before", "after", "true", "false"})


class Change(Struct, frozen=True):
    """One fact that differs. Either side may be empty."""

    was: str
    now: str
    group: str

    @property
    def contradicts(self) -> bool:
        """As opposed to a fact that was only left out, or only added."""
        return bool(self.was and self.now) or self.group == "negation"

    def __str__(self) -> str:
        if self.group == "order":
            return f"{self.was} and {self.now} changed places"
        if self.was and self.now:
            return f"{self.was} became {self.now}"
        return f"{self.was} was dropped" if self.was else f"{self.now} was added"


def changes(original: str, seen: str) -> list[Change]:
    """The facts that differ. None does in a faithful paraphrase, or where only the reason is left out."""
    original = _part_repeated(original, seen)
    if "~~" in seen and "~~" not in original:
        return [Change("", "a strike-through", "hedge")]
    before, after = _facts(original), _facts(seen)
    found = []
    for group in before:
        lost, gained = before[group] - after[group], after[group] - before[group]
        was = [name for key in lost for name in [_name(original, group, key)] if not _still_there(group, key, seen)]
        now = [key for key in gained if not _still_there(group, key, original)]
        if not was:
            now = [key for key in now if key not in _HARMLESS_WHEN_ADDED and group not in ("name", "unit")]
        if was or now:
            found.append(Change(", ".join(was), ", ".join(_name(seen, group, key) for key in now), group))
    return found or _swap(original, seen)


def _part_repeated(original: str, seen: str) -> str:
    """The item up to its reason, if the reply gives no word of the reason."""
    said = stems(seen)
    for start in reason_starts(original)[:8]:
        head, reason = stems(original[:start]), stems(original[start:])
        if not (reason - head) & said and len(said - head) * 2 <= len(reason - head):
            return original[:start]
    return original


@lru_cache(maxsize=10_000)
def _facts(text: str) -> dict[str, Counter[str]]:
    spoken = words(text)
    facts: dict[str, Counter[str]] = {
        group: Counter()
        for group in ("number", "unit", "identifier", "operator", "negation", "modal", "quantifier", "comparison")
    }
    for number in _NUMBER.finditer(text):
        digits = number[0].removesuffix(number[1] or "").replace(" ", "")
        facts["number"][re.sub(r",(?=\d{3}\b)", "", digits)] = 1
        if number[1] and (unit := number[1] if not number[1].isalpha() else UNITS.whole(number[1])):
            facts["unit"][number[1] if unit.endswith("b") and number[1].lower() == unit else unit] = 1
    named_units = (hit for hit in UNITS.scan(spoken) if len(word := spoken[hit.start]) > 2 or is_unspaced(word[0]))
    facts["unit"].update({hit.tag: 1 for hit in named_units if hit.tag not in map(str.lower, facts["unit"])})
    facts["number"].update({hit.tag: 1 for hit in NUMBERS.scan(spoken) if hit.tag not in facts["number"]})
    facts["operator"].update(_OPERATOR.findall(text.replace("->", " ").replace("~~", " ")))
    facts["identifier"].update(dict.fromkeys(_identifiers(text), 1))
    facts["name"] = Counter(dict.fromkeys(re.findall(r"(?<=[^\W_] )\"?([A-ZА-Я]\w+)", text), 1))
    for hit in MEANING.scan(spoken):
        for tag in hit.tag.split():
            if tag == "not":
                facts["negation"][tag] += 1
            else:
                facts[_GROUPS.get(tag, "comparison")][tag] = 1
    facts["hedge"] = Counter(hit.tag for hit in HEDGES.scan(spoken))
    return facts


def _identifiers(text: str) -> list[str]:
    in_code = [chunk for span in CODE_SPAN.finditer(text) for chunk in span[2].split()]
    bare = [
        chunk for chunk in _chunks(CODE_SPAN.sub(" ", text)) if is_identifier(chunk) or _NUMBERED_NAME.search(chunk)
    ]
    trimmed = (chunk.rstrip(_EDGES + ".").lstrip(_EDGES) for chunk in [*in_code, *bare])
    return [chunk for chunk in trimmed if any(map(str.isalpha, chunk))]


def _chunks(text: str) -> list[str]:
    return (text if text.isascii() else "".join(" " if is_unspaced(char) else char for char in text)).split()


def _still_there(group: str, key: str, other: str) -> bool:
    """Names gain and lose code marks and capitals, so they are looked for in the other text itself."""
    if group == "identifier":
        return key in {chunk.rstrip(_EDGES + ".").lstrip(_EDGES) for chunk in _chunks(other.replace("`", " "))}
    return group == "name" and stems(key) <= stems(other)


def _name(text: str, group: str, key: str) -> str:
    """A fact as the text words it."""
    if group in ("negation", "modal", "quantifier", "comparison", "hedge", "unit"):
        table: Lexicon[Any] = HEDGES if group == "hedge" else UNITS if group == "unit" else MEANING
        written = re.findall(r"[^\W\d_]+(?:'[^\W\d_]+)?|\d+", text)
        spoken = words(" ".join(written))
        for hit in table.scan(spoken):
            if key in hit.tag.split():
                return '"' + " ".join((written if len(written) == len(spoken) else spoken)[hit.start : hit.end]) + '"'
    return key


def _swap(original: str, seen: str) -> list[Change]:
    """The same words, with two of them on the other sides of a third: "tax before discount"."""
    first, second = _ordered(original), _ordered(seen)
    keys, places = _numbered(first), {key: at for at, key in enumerate(_numbered(second))}
    if set(keys) != places.keys():
        return []
    moved = [(word, places[key]) for word, key in zip(first, keys, strict=True)]
    for at, (pivot, place) in enumerate(moved[:200]):
        left = [word for word, other in moved[:at] if other > place and stem(word)]
        right = [word for word, other in moved[at + 1 :] if other < place and stem(word)]
        if left and right and STOP_WORDS.whole(pivot) != "and":
            return [Change(f'"{left[0]}"', f'"{right[-1]}"', "order")]
    numbers = [[word for word in side if word.isdigit()] for side in (first, second)]
    return [Change(a, b, "order") for a, b in zip(*numbers, strict=True) if a != b][:1]


def _numbered(spoken: list[str]) -> list[tuple[str, int]]:
    """Each word's stem, and how often it has come so far."""
    counts: Counter[str] = Counter()
    keys = []
    for key in (stem(word) or word for word in spoken):
        counts[key] += 1
        keys.append((key, counts[key]))
    return keys


def _ordered(text: str) -> list[str]:
    return [word for word in words(text) if STOP_WORDS.whole(word) != "article"]
