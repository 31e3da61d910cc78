"""Finds where a text holds an item's own words, across line breaks and in any presentation."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

from handoff_drift.outline.screen.clean import ASIDE_CLOSE, ASIDE_OPEN
from handoff_drift.recall.signs import MARKS, MINUS, Signs, same_gap, side, signs
from handoff_drift.recall.wording import Wording, Words, as_rendered, without_labels

ASIDE = re.compile(f"{ASIDE_OPEN}[^{ASIDE_CLOSE}\n]*{ASIDE_CLOSE}")
_NESTED_NUMBER = re.compile(r"(?<=\n)[ \t]+(?:\d{1,2}|[a-z])[.)](?= )")
_ASIDE_MARKS = str.maketrans(ASIDE_OPEN + ASIDE_CLOSE, "  ")
_AS_WRITTEN = {"*": "*\ue000", "_": "_\ue001", "-": "-—", MINUS: "-"}
_OUTER_MARKS = MARKS + " \"'.,;:!"


class Occurrence(Struct, frozen=True):
    # Indexes into the wordings: several where the handoff says the same thing twice.
    items: tuple[int, ...]
    start: int
    end: int


def find_occurrences(wordings: Sequence[Wording], text: str) -> list[Occurrence]:
    """In order, never overlapping. The longest item goes first, so that it keeps the words it shares."""
    written = Words(text.translate(_ASIDE_MARKS))
    bare_text = _NESTED_NUMBER.sub(_blank, ASIDE.sub(_blank, as_rendered(without_labels(text))))
    bare = Words(bare_text) if bare_text != written.text else None
    taken = bytearray(len(text))
    found: dict[tuple[int, int], tuple[int, ...]] = {}
    alike: dict[str, list[int]] = defaultdict(list)
    for index in sorted(range(len(wordings)), key=lambda index: _length(wordings[index]), reverse=True):
        alike[wordings[index].words.text].append(index)
    for indexes in alike.values():
        wording = wordings[indexes[0]]
        searches = [(variant, written) for variant in wording.variants]
        # A link in the item must keep its target, if the reply gives one.
        if bare and "](" not in wording.words.text:
            searches.append((wording.variants[-1], bare))
        for start, end in (span for item, reply in searches for span in _spans(item, reply)):
            if taken.find(1, start, end) < 0:
                taken[start:end] = b"\1" * (end - start)
                found[start, end] = tuple(indexes)
            elif (start, end) in found and indexes[0] not in found[start, end]:
                found[start, end] += tuple(indexes)
    return [Occurrence(items, *span) for span, items in sorted(found.items())]


def same_words(first: Wording, second: Wording) -> bool:
    """Whether two items differ only in presentation."""
    return any(
        not other.text[:start].strip(_OUTER_MARKS) and not other.text[end:].strip(_OUTER_MARKS)
        for other in second.variants[: 1 if "](" in first.words.text else None]
        for variant in first.variants
        for start, end in _spans(variant, other)
    )


def _length(wording: Wording) -> tuple[int, int]:
    return len(wording.words.skeleton), len(wording.words.text)


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _spans(item: Words, reply: Words) -> Iterator[tuple[int, int]]:
    at = -1
    while item.skeleton and (at := reply.skeleton.find(item.skeleton, at + 1)) >= 0:
        first, last = reply.gap_at.get(at), reply.gap_at.get(at + len(item.skeleton))
        if first is not None and last is not None and (span := _span(item, reply, first, last)):
            yield span
            at += len(item.skeleton) - 1


def _span(item: Words, reply: Words, first: int, last: int) -> tuple[int, int] | None:
    """Where the item lies, given that its letters lie between two gaps of the reply."""
    start, end = reply.positions[first] + len(reply.gaps[first]), reply.positions[last]
    quote_depth = reply.text.count(">", max(reply.text.rfind("\n", max(0, start - 40), start) + 1, start - 40), start)
    if not _same_case(item, reply, reply.offsets[first]) or not _same_gaps(item, reply, first, last, quote_depth):
        return None
    lead = signs(item.gaps[0], " ", side(item.skeleton[0]), item.code_flags(0))
    tail = signs(item.gaps[-1], side(item.skeleton[-1]), " ", item.code_flags(len(item.gaps) - 1))
    before = _reach(lead[::-1], reply.gaps[first][::-1])
    after = _reach(tail, reply.gaps[last])
    return None if before is None or after is None else (start - before, end + after)


def _same_case(item: Words, reply: Words, offset: int) -> bool:
    seen = reply.written[offset : offset + len(item.written)]
    if seen == item.written:
        return True
    for number, (start, end) in enumerate(zip(item.offsets, item.offsets[1:], strict=False)):
        # The first letter of a sentence follows its place in the reply, unless it is code.
        start += not number and not item.in_code[len(item.gaps[0])] and item.written[0].isupper()
        if seen[start:end] != item.written[start:end] and item.case_matters(number):
            return False
    return True


def _same_gaps(item: Words, reply: Words, first: int, last: int, quote_depth: int) -> bool:
    base = reply.offsets[first]
    seen = {reply.offsets[number] - base: reply.gaps[number] for number in range(first + 1, last)}
    wanted = dict(zip(item.offsets[1:-1], item.gaps[1:-1], strict=True))
    for offset, _ in seen.items() ^ wanted.items():
        code = item.code_flags(item.gap_at[offset]) if offset in wanted else ()
        left, right = side(item.skeleton[offset - 1]), side(item.skeleton[offset])
        if not same_gap(wanted.get(offset, ""), code, seen.get(offset, ""), left, right, quote_depth):
            return False
    return True


def _reach(outer: Signs, gap: str) -> int | None:
    """How far into the gap the item's outer signs reach, or None if one is not there."""
    at = 0
    last = max((number for number, (_, optional) in enumerate(outer) if not optional), default=-1)
    for sign, optional in outer[: last + 1]:
        if optional:
            at += gap[at : at + 1] == sign
            continue
        # A minus touches its word: that tells it from a bullet.
        skippable = MARKS + ("" if sign == MINUS else "\\\"'.,>\n\v ")
        while at < len(gap) and gap[at] not in _AS_WRITTEN.get(sign, sign):
            if gap[at] not in skippable or (gap[at] == ">" and "\n" not in gap[:at]):
                return None
            at += 1
        if at == len(gap):
            return None
        at += 1
    return at
