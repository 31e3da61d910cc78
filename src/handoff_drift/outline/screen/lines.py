"""Cuts the screen into lines. A quotation or an aside that wraps stays within one."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

from handoff_drift.outline.screen.asides import Aside
from handoff_drift.outline.screen.characters import single_spaced
from handoff_drift.outline.screen.emphasis import without_emphasis
from handoff_drift.outline.screen.markers import Line, take_bare_numbers, take_markers
from handoff_drift.outline.screen.passage import Passage, Quotation
from handoff_drift.outline.screen.screen import Screen
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.lexicon import words
from handoff_drift.words.sentences import ID

_MARGIN = lazy_pattern(r"(?:[ \t]*>(?!=))*[ \t]*")
_FENCE_OR_RULE = lazy_pattern(r"(?:`{3,}|~{3,})[\w-]*|[-=*_ ]{3,}")
_ID = lazy_pattern(ID)
_ROW_NUMBER = lazy_pattern(rf"#?(\d{{1,4}}|{ID})\.?")


def split_lines(screen: Screen, quotations: Sequence[Quotation]) -> list[Line]:
    """A rule and a fence each give a blank line."""
    wrapping = bytearray(len(screen.text) + 1)
    stretches: list[Quotation | Aside] = [*quotations, *screen.asides]
    for stretch in stretches:
        wrapping[stretch.start : stretch.end] = [True] * (stretch.end - stretch.start)
    starts = [start for start in screen.line_starts if not wrapping[start - 1]]
    lines = []
    for start, following in pairwise([*starts, len(screen.text) + 1]):
        first, last = (bisect_left(quotations, at, key=lambda found: found.start) for at in (start, following))
        lines.append(_line(screen, start, following - 1, quotations[first:last]))
    take_bare_numbers(lines)
    return lines


def _line(screen: Screen, start: int, end: int, quotations: Sequence[Quotation]) -> Line:
    starts = [start, *(quotation.end for quotation in quotations)]
    ends = [*(quotation.start for quotation in quotations), end]
    parts = [screen.read(*part) for part in zip(starts, ends, strict=True)]
    parts[-1] = parts[-1].rstrip()
    lead = _MARGIN.sub("", parts[0], count=1)
    if not quotations and _FENCE_OR_RULE.fullmatch(lead):
        return Line()
    emphasised = screen.first_emphasised(start, end)
    line = Line(
        Passage((_with_colon(lead, emphasised, bool(quotations)), *parts[1:]), tuple(quotations)),
        indent=len(parts[0]) - len(lead),
        notes=_notes(screen, start, end, quotations),
        width=len(screen.text[start:end].rpartition("\n")[2].rstrip()),
    )
    take_markers(line)
    text = line.passage.lead
    line.is_bold = bool(emphasised) and (text.startswith(emphasised) or emphasised.endswith(text))
    if row := screen.rows.get(start):
        line.is_row = True
        line.headers = [cell.text for cell in row.cells] if row.is_header else []
        line.number = line.number or _row_number(line.notes)
    return line


def _with_colon(lead: str, emphasised: str, has_quotation: bool) -> str:
    """A bold id, or bold words just before a rule, are a label even with no colon after them."""
    if not emphasised[-1:].isalnum():
        return lead
    before, found, after = lead.partition(f"{emphasised} ")
    is_label = _ID.fullmatch(emphasised) or (has_quotation and not after.strip())
    if found and is_label and not words(before) and not after.startswith(("-", "—", "→")):
        return f"{before}{emphasised}: {after}"
    return lead


def _notes(screen: Screen, start: int, end: int, quotations: Sequence[Quotation]) -> list[str]:
    first, last = (bisect_left(screen.asides, at, key=lambda aside: aside.start) for at in (start, end))
    unquoted = [aside for aside in screen.asides[first:last] if words(aside.note) and not _is_quoted(aside, quotations)]
    return [single_spaced(without_emphasis(aside.note)) for aside in unquoted]


def _is_quoted(aside: Aside, quotations: Sequence[Quotation]) -> bool:
    at = bisect_left(quotations, aside.end, key=lambda found: found.start)
    return any(found.end > aside.start and aside.layer <= found.layer for found in quotations[max(at - 1, 0) : at])


def _row_number(notes: list[str]) -> str:
    return next((found[1] for note in notes if (found := _ROW_NUMBER.fullmatch(note))), "")
