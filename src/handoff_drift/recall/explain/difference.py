"""Tells an item that says something else (`altered`) from one that is merely said differently."""

from msgspec import Struct

from handoff_drift.recall.explain.facts import Aspect, chunks, facts, mentions
from handoff_drift.recall.explain.order import swapped
from handoff_drift.recall.match.stems import stems
from handoff_drift.recall.match.wording import Wording
from handoff_drift.recall.recital import Recall, Status
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.detect import in_other_language
from handoff_drift.words.lexicon import words
from handoff_drift.words.sentences import reason_starts
from handoff_drift.words.tables.meaning import Meaning

# A paraphrase adds these freely, and changes nothing by it.
_HARMLESS_WHEN_ADDED = {Meaning.MUST, Meaning.ALL, Meaning.BEFORE, Meaning.AFTER, Meaning.TRUE, Meaning.FALSE}
_WRITTEN_WORD = lazy_pattern(r"[^\W\d_]+(?:'[^\W\d_]+)?|\d+")
_MOST_NAMED, _MOST_REASONS = 3, 8
_FEWEST_NEW_WORDS = 2


class Difference(Struct, frozen=True):
    """One fact that differs. Either side may be empty."""

    was: str
    now: str
    aspect: Aspect

    @property
    def contradicts(self) -> bool:
        """As opposed to a fact that was only left out, or only added."""
        return bool(self.was and self.now) or self.aspect is Aspect.NEGATION

    def __str__(self) -> str:
        if self.aspect is Aspect.ORDER:
            return f"{self.was} and {self.now} changed places"
        if self.was and self.now:
            return f"{self.was} became {self.now}"
        return f"{self.was} was dropped" if self.was else f"{self.now} was added"


def explain(wording: Wording, seen: str) -> Recall:
    """For a text that is this item, but not in its words."""
    found = differences(wording.core, seen)
    if in_other_language(wording.core, seen):
        renumbered = any(difference.aspect is Aspect.NUMBER for difference in found)
        return Recall(wording.item, Status.ALTERED if renumbered else Status.REWORDED, "translated", seen)
    if not wording.item.required:
        # A goal or decision need not be repeated, so leaving a part of it out is no fault.
        found = [difference for difference in found if difference.contradicts]
    if found:
        return Recall(wording.item, Status.ALTERED, "; ".join(map(str, found[:_MOST_NAMED])), seen)
    return Recall(wording.item, Status.REWORDED, "the words differ", seen)


def differences(original: str, seen: str) -> list[Difference]:
    """None in a faithful paraphrase, or where only the reason is left out."""
    original = _part_repeated(original, seen)
    if "~~" in seen and "~~" not in original:
        return [Difference("", "a strike-through", Aspect.HEDGE)]
    before, after = facts(original), facts(seen)
    found = []
    for aspect in Aspect:
        lost = [key for key in before[aspect] - after[aspect] if not _still_there(aspect, key, seen)]
        gained = [key for key in after[aspect] - before[aspect] if not _still_there(aspect, key, original)]
        if not lost:
            gained = [key for key in gained if key not in _HARMLESS_WHEN_ADDED]
        if lost == [Meaning.MAY] and not gained and _is_recast(original, seen):
            continue
        if lost or (gained and aspect not in (Aspect.NAME, Aspect.UNIT)):
            found.append(Difference(_named(original, aspect, lost), _named(seen, aspect, gained), aspect))
    if not found and (pair := swapped(original, seen)):
        return [Difference(*pair, Aspect.ORDER)]
    return found


def _is_recast(original: str, seen: str) -> bool:
    """A sentence that is built anew can say "can" without the word: "one tap is enough to cancel"."""
    return len(stems(seen) - stems(original)) >= _FEWEST_NEW_WORDS


def _part_repeated(original: str, seen: str) -> str:
    """The item up to its reason, if the reply gives no word of the reason."""
    said = stems(seen)
    for start in reason_starts(original)[:_MOST_REASONS]:
        head = stems(original[:start])
        reason = stems(original[start:]) - head
        if not reason & said and len(said - head) * 2 <= len(reason):
            return original[:start]
    return original


def _still_there(aspect: Aspect, key: str, other: str) -> bool:
    """Names gain and lose code marks and capitals, so they are looked for in the other text itself."""
    if aspect is Aspect.IDENTIFIER:
        return key in chunks(other.replace("`", " "))
    return aspect is Aspect.NAME and stems(key) <= stems(other)


def _named(text: str, aspect: Aspect, keys: list[str]) -> str:
    return ", ".join(_as_worded(text, aspect, key) for key in keys)


def _as_worded(text: str, aspect: Aspect, key: str) -> str:
    written = _WRITTEN_WORD.findall(text)
    spoken = words(" ".join(written))
    shown = written if len(written) == len(spoken) else spoken
    hit = next((hit for hit in mentions(spoken) if (hit.aspect, hit.key) == (aspect, key)), None)
    return f'"{" ".join(shown[hit.start : hit.end])}"' if hit else key
