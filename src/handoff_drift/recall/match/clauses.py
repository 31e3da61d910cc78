"""Takes apart a list that was run into one line or paragraph."""

from msgspec import Struct

from handoff_drift.outline.screen.labels import label_roles
from handoff_drift.outline.screen.markers import ORDINAL
from handoff_drift.outline.screen.paragraphs import ScreenBlock
from handoff_drift.outline.screen.passage import CLOSERS, Passage
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.lexicon import words
from handoff_drift.words.sentences import ID, sentences, split_label
from handoff_drift.words.tables.talk import HEDGES, TALK, Talk

# Signs that strike out, deny or bound what follows.
UNDOING = lazy_pattern("[~¬≠≤≥]|<(?![\\w/])")

_INLINE_MARKER = lazy_pattern(
    rf"(?:(?<=[.;:,\"])\s+(?:\w{{1,5}}\s+(?=\())?(?:\(?(?:{ORDINAL})\)|\d{{1,3}}\.|{ID}:)"
    r"|\s\((?:\d{1,3}|[a-z])\)|\s[•·])\s+"
)
_CLAUSE_END = lazy_pattern(rf"[{CLOSERS}]*[.;,!][{CLOSERS}]*|[{CLOSERS}]*\s[-—/•·|]\s")


class Clause(Struct, frozen=True):
    passage: Passage
    # A number or a bullet stood before it.
    is_marked: bool = False


def split_clauses(block: ScreenBlock) -> list[Clause]:
    """Most blocks are one clause."""
    passage, line = block.passage, block.first_line
    marked = [passage] if line.is_row else passage.split(_INLINE_MARKER)
    # In a bulleted entry with one rule, a lone "(2)" is part of its text.
    if len(marked) == 2 and len(passage.quotations) < 2 and line.marker and not line.number:
        marked = [passage]
    has_label = not block.is_listed and bool(label_roles(split_label(passage.lead)[0]))
    if len(marked) == 1 and len(passage.quotations) < 2 and not has_label:
        return [Clause(passage)]
    return [
        Clause(clause, is_marked=number > 0 and at == 0)
        for number, part in enumerate(marked)
        for at, clause in enumerate(_cut(part))
    ]


def _cut(passage: Passage) -> list[Passage]:
    """Cuts after each rule at its closing punctuation. What hedges the rule stays with it."""
    clauses = [Passage.of(passage.lead)]
    if passage.quotations and len(sentences(passage.lead)) > 1 and not clauses[0].ends_with(":"):
        clauses = _before_rule(passage.lead)
    for number, (quotation, after) in enumerate(zip(passage.quotations, passage.parts[1:], strict=True), start=1):
        has_more = number < len(passage.quotations)
        end = _CLAUSE_END.match(after)
        rest = after[end.end() :] if end else after
        clauses[-1] += quotation
        if has_more and _only_joins(rest):
            clauses.append(Passage())
        elif end and not _opens_with_hedge(rest) and (has_more or "," not in end[0]):
            clauses += _before_rule(rest) if has_more else map(Passage.of, sentences(rest))
        else:
            clauses[-1] += after
            if has_more:
                clauses.append(Passage())
    return clauses


def _only_joins(text: str) -> bool:
    return not UNDOING.search(text) and (not words(text) or TALK.whole(text) is Talk.JOIN)


def _opens_with_hedge(text: str) -> bool:
    first = Passage.of(next(iter(sentences(text)), ""))
    return bool(HEDGES.tags(first.lead)) and not first.ends_with(":")


def _before_rule(text: str) -> list[Passage]:
    """The sentences before a rule. The last is what leads into it, and may be empty."""
    pieces = [Passage.of(sentence) for sentence in sentences(text)]
    if not pieces or pieces[-1].ends_with(".;!"):
        pieces.append(Passage())
    return pieces
