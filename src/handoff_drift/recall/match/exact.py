"""Finds where a text holds an item's own words, across line breaks and in any presentation."""

from collections.abc import Iterator

from handoff_drift.recall.match.letters import Letters
from handoff_drift.recall.match.signs import Gap, Sign, same_gap, signs
from handoff_drift.recall.match.wording import Wording

_OUTER_MARKS = "` \"'.,;:!"
_WIDEST_MARGIN = 40


def spans(item: Letters, reply: Letters) -> Iterator[tuple[int, int]]:
    """The start and end of each place in the reply's text."""
    at = -1
    while item.skeleton and (at := reply.skeleton.find(item.skeleton, at + 1)) >= 0:
        first, last = reply.gap_at.get(at), reply.gap_at.get(at + len(item.skeleton))
        if first is not None and last is not None and (span := _span(item, reply, first, last)):
            yield span
            at += len(item.skeleton) - 1


def same_words(first: Wording, second: Wording) -> bool:
    """Whether two items differ only in presentation."""
    others = second.variants
    if "](" in first.letters.text:
        # Two links are the same only with the same target.
        others = [other for other in others if other.text.count("](") == second.letters.text.count("](")]
    return any(
        not (other.text[:start] + other.text[end:]).strip(_OUTER_MARKS)
        for other in others
        for variant in first.variants
        for start, end in spans(variant, other)
    )


def _span(item: Letters, reply: Letters, first: int, last: int) -> tuple[int, int] | None:
    """Where the item lies, given that its letters lie between two gaps of the reply."""
    start, end = reply.positions[first] + len(reply.gaps[first]), reply.positions[last]
    margin = reply.text[max(0, start - _WIDEST_MARGIN) : start].rpartition("\n")[2]
    if not _same_case(item, reply, reply.offsets[first]) or not _same_gaps(item, reply, first, last, margin.count(">")):
        return None
    lead = signs(Gap(item.gaps[0], " ", item.skeleton[0], item.code_flags(0)))
    tail = signs(Gap(item.gaps[-1], item.skeleton[-1], " ", item.code_flags(len(item.gaps) - 1)))
    before = _reach(lead[::-1], reply.gaps[first][::-1])
    after = _reach(tail, reply.gaps[last])
    if before is None or after is None:
        return None
    return start - before, end + after


def _same_case(item: Letters, reply: Letters, offset: int) -> bool:
    seen = reply.written[offset : offset + len(item.written)]
    if seen == item.written:
        return True
    # The first letter of a sentence follows its place in the reply, unless it is code.
    if item.written[0].isupper() and not item.in_code[len(item.gaps[0])]:
        seen = item.written[0] + seen[1:]
    bounds = zip(item.offsets, item.offsets[1:], strict=False)
    differing = (number for number, (start, end) in enumerate(bounds) if seen[start:end] != item.written[start:end])
    return not any(map(item.case_matters, differing))


def _same_gaps(item: Letters, reply: Letters, first: int, last: int, quote_depth: int) -> bool:
    base = reply.offsets[first]
    seen = {reply.offsets[number] - base: reply.gaps[number] for number in range(first + 1, last)}
    wanted = dict(zip(item.offsets[1:-1], item.gaps[1:-1], strict=True))
    for offset, _ in seen.items() ^ wanted.items():
        in_code = item.code_flags(item.gap_at[offset]) if offset in wanted else ()
        gap = Gap(wanted.get(offset, ""), item.skeleton[offset - 1], item.skeleton[offset], in_code)
        if not same_gap(gap, seen.get(offset, ""), quote_depth):
            return False
    return True


def _reach(outer: tuple[Sign, ...], gap: str) -> int | None:
    """How far into the gap the item's outer signs reach, or None if one is not there."""
    at = 0
    last = max((number for number, sign in enumerate(outer) if not sign.optional), default=-1)
    for sign in outer[: last + 1]:
        if sign.optional:
            if gap.startswith(sign.char, at):
                at += 1
            continue
        forms = "-—" if sign.char == "-" and not sign.is_minus else sign.char
        while at < len(gap) and gap[at] not in forms:
            if not _may_precede(sign, gap, at):
                return None
            at += 1
        if at == len(gap):
            return None
        at += 1
    return at


def _may_precede(sign: Sign, gap: str, at: int) -> bool:
    """A minus touches its word: that tells it from a bullet."""
    if sign.is_minus:
        return gap[at] == "`"
    is_quote_margin = gap[at] == ">" and "\n" in gap[:at]
    return is_quote_margin or gap[at] in "`\\\"'.,\n "
