"""Reads whether an entry chooses something, and what it rules out."""

from functools import lru_cache

from msgspec import Struct

from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.lexicon import words
from handoff_drift.words.roles import only_roles
from handoff_drift.words.sentences import CODE_SPAN, head, label_kind, mask_code, sentences, split_label
from handoff_drift.words.tables.choices import CHOICES, ChoiceCue
from handoff_drift.words.tables.meaning import MEANING, STOP_WORDS, Meaning, StopWord
from handoff_drift.words.tables.structure import Role

_LABELLED_CLAUSE = lazy_pattern(r"(?<=\S)\s+—\s+(?=[^:`—]{1,30}:)")
_NUMBERED_LABEL = lazy_pattern(r"\w+[- ]?\d+")
_WORD_START = lazy_pattern(r"(?<!\w)\w")
_LONGEST_CUE = 24
_TAKING = {ChoiceCue.PICKS, ChoiceCue.CHOOSES}


class Choice(Struct, frozen=True):
    """Each text is in the entry's own words, code marks included."""

    # The entry up to its reason.
    approach: str
    # What lost. A name alone, such as "Polling", counts too: only its heading can tell.
    rejected: str
    # Its own words rule something out: "rejected X", "Y instead of X", "use Y, not X", "do not use X".
    rejects: bool
    # It is worded as something to do, and finds no fault with that: "Store the ids in Redis".
    chooses: bool
    # It speaks against something, if only by "too slow", "over" or "not".
    objects: bool


class _Sides(Struct, frozen=True):
    chosen: str
    rejected: str
    rejects: bool


@lru_cache(maxsize=10_000)
def read_choice(text: str) -> Choice:
    masked = mask_code(text)
    approach = head(text)
    statements = [_sides(statement) for statement in _statements(text)]
    losers = [sides.rejected for sides in _telling(statements)]
    rejects = _names_a_loser(masked) or any(sides.rejects for sides in statements)
    complains = bool(CHOICES.tags(masked) & {ChoiceCue.OVER, ChoiceCue.FAULTS}) or _denies(masked)
    return Choice(
        approach=approach,
        rejected="; ".join(filter(None, losers)),
        rejects=rejects,
        chooses=not rejects and _is_worded_as_choice(masked),
        objects=rejects or complains,
    )


def _statements(text: str) -> list[str]:
    """The sentences and labelled clauses, less those that are labelled as a reason or a detail."""
    found, at = [], 0
    masked = mask_code(text)
    for sentence in sentences(masked):
        at = masked.index(sentence, at)
        found += _LABELLED_CLAUSE.split(text[at : at + len(sentence)])
        at += len(sentence)
    return [statement for statement in found if not label_kind(statement)]


def _telling(statements: list[_Sides]) -> list[_Sides]:
    """The statements that name the loser. "`X`. Rejected because it is slow" names it first."""
    explicit = [sides for sides in statements if sides.rejects]
    if not explicit or statements[0].rejects:
        return explicit or statements[:1]
    named = any(CODE_SPAN.search(sides.rejected) for sides in explicit)
    if named or CHOICES.tags(mask_code(statements[0].chosen)) & _TAKING:
        return explicit
    return [statements[0], *explicit]


def _sides(statement: str) -> _Sides:
    label, rest = split_label(statement)
    roles = only_roles(label)
    approach = head(rest if roles or _NUMBERED_LABEL.fullmatch(label) else statement)
    masked = mask_code(approach)
    opening = CHOICES.opening(masked)
    picks = ChoiceCue.PICKS in CHOICES.tags(f"{label} {masked}")
    # In "Rejected: X instead of Y" and "Tried X instead of Y" it is X that lost.
    turned_down = Role.REJECTED in roles or opening in (ChoiceCue.REJECTS, ChoiceCue.REFUSES)
    rejects = turned_down or _names_a_loser(masked)
    if turned_down or MEANING.opening(masked) == Meaning.NOT:
        if (at := _turn_to_winner(masked, picks)) is not None:
            return _Sides(approach[at:], approach[:at].rstrip(", "), rejects)
        if not picks:
            return _Sides("", approach, rejects)
    if (at := _contrast(masked)) is not None:
        return _Sides(approach[:at].rstrip(", "), approach[at:], rejects=True)
    if (at := _comparison(masked, over=picks or approach.startswith("`"))) is not None:
        loser = masked[at:].partition(", ")[0]
        end = at + len(loser)
        return _Sides((approach[:at] + approach[end:]).strip(", "), approach[at:end], rejects)
    return _Sides("" if rejects else approach, approach, rejects)


def _cues(masked: str) -> list[tuple[int, ChoiceCue]]:
    """Each cue, with the character at which it starts."""
    starts = (word.start() for word in _WORD_START.finditer(masked))
    return [(at, cue) for at in starts if (cue := CHOICES.opening(masked[at : at + _LONGEST_CUE]))]


def _turn_to_winner(masked: str, picks: bool) -> int | None:
    """Where a statement that opens with the loser leaves it: at "instead of", ", use Y" or ", but Y broke"."""
    for at, cue in _cues(masked):
        if cue == ChoiceCue.BUT or (cue == ChoiceCue.INSTEAD and not picks):
            return at
        if cue in _TAKING and masked.endswith(", ", 0, at):
            return at
    return None


def _contrast(masked: str) -> int | None:
    """Where the loser starts in "Use X, not Y"."""
    has_winner = False
    for at, cue in _cues(masked):
        if cue in (ChoiceCue.NOT, ChoiceCue.REFUSES) and has_winner and masked.endswith(", ", 0, at):
            return at
        has_winner = has_winner or cue in _TAKING
    return None


def _comparison(masked: str, over: bool) -> int | None:
    """Where the loser starts in "X instead of Y" or, if "over" can mean that here, in "X over Y"."""
    marks = {ChoiceCue.INSTEAD, ChoiceCue.OVER} if over else {ChoiceCue.INSTEAD}
    return next((at for at, cue in _cues(masked) if cue in marks), None)


def _names_a_loser(masked: str) -> bool:
    cues = CHOICES.tags(masked)
    return bool(cues & {ChoiceCue.REJECTS, ChoiceCue.INSTEAD}) or {ChoiceCue.PICKS, ChoiceCue.OVER} <= cues


def _denies(text: str) -> bool:
    return Meaning.NOT in MEANING.tags(text)


def _is_worded_as_choice(masked: str) -> bool:
    approach = head(masked)
    cues = CHOICES.tags(approach)
    if ChoiceCue.FAULTS in cues or _denies(approach):
        return False
    first, second, *_ = (*words(approach), "", "")
    is_name = first.endswith("ing")
    if cues & _TAKING:
        return not is_name or ChoiceCue.FAULTS not in CHOICES.tags(masked[len(approach) :])
    # An order, as in "Evaluate the rules in the worker".
    return not is_name and STOP_WORDS.whole(second) == StopWord.ARTICLE
