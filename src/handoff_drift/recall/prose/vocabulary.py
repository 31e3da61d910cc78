"""Sorts the words of a clause into those that drift knows to be harmless and those that it does not."""

import re
from collections.abc import Collection

from msgspec import Struct

from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.lexicon import Hit, Lexicon, Tag, places_covered, words
from handoff_drift.words.placeholders import is_placeholder
from handoff_drift.words.tables.framing import FRAMING, Framing
from handoff_drift.words.tables.meaning import DENIALS, MEANING, NUMBERS
from handoff_drift.words.tables.structure import APPROACHES, BARE_HEADINGS, COLUMNS, HEADING_FILLERS, HEADINGS, Role
from handoff_drift.words.tables.talk import POINTERS, TALK, Pointer, Talk

GRAMMAR = frozenset({Framing.GLUE, Framing.FUTURE, Framing.REFUSAL, Framing.NOTHING, Framing.PAST, Framing.COUNT})
STATUS = frozenset({Framing.MET, Framing.OPEN, Framing.START})
VAGUE_POINTERS = frozenset({Pointer.ITEM, Pointer.THIS, Pointer.THESE})

_HARMLESS = frozenset(Framing) - {Framing.DOUBT}
# The handoff's file or the standing instructions', with any line numbers.
_SOURCE_FILE = lazy_pattern(r"[\w./~-]{0,200}\.(?:md|mdc)\b(?:(?:[:# ]|, )L?\d+(?:-L?\d+)?)?", re.IGNORECASE)
_CLAUSE_END = lazy_pattern(r"[;:()—]|\s-\s|\s(?=(?:so|because|since|if)\s)|,? and (?=(?:I|we|all|they|these|no\w*)\b)")
_SERIES_END = lazy_pattern(r" n?or ")
_FIRST_CLAUSE = lazy_pattern(r"\W*(.*?)(?:[,;.:()—]|\s-\s|$)\W*(.*)", re.DOTALL)
# In prose, a phrase such as "out of scope" is no mere name.
_NAMED_ROLES = (Role.CRITERION, Role.CONSTRAINT, Role.NEXT)


class Vocabulary(Struct):
    text: str
    tags: set[Framing]
    pointers: set[Pointer]
    # How many phrases name a subject, as grammar does not.
    subjects: int
    is_denied: bool = False
    denies_loss: bool = False
    is_condition: bool = False
    # Those that count nothing that drift knows: 400 in "it is 400 now", but not 3 in "3 criteria" or "all 3".
    loose_numbers: list[str] = []
    unknown: list[str] = []


def read_clauses(sentence: str, is_heading: bool = False) -> list[Vocabulary]:
    """A denial reaches to the end of its clause, and over the commas of "not A, B or C"."""
    clauses = []
    for part in _CLAUSE_END.split(_SOURCE_FILE.sub(" handoff ", sentence)):
        is_series = _SERIES_END.search(part.partition(",")[2])
        for text in [part] if is_series else part.split(", "):
            clause = read_vocabulary(text, is_heading)
            if TALK.opening(text) is Talk.IF:
                # A condition asserts nothing.
                clause.tags.discard(Framing.LOSS)
                clause.is_denied, clause.is_condition = False, True
            clauses.append(clause)
    return clauses


def read_vocabulary(text: str, is_heading: bool = False) -> Vocabulary:
    spoken = list(words(_SOURCE_FILE.sub(" handoff ", text)))
    names = take_phrases(spoken, HEADINGS) if is_heading else []
    framing, pointers = take_phrases(spoken, FRAMING, _HARMLESS), take_phrases(spoken, POINTERS)
    names += take_phrases(spoken, HEADINGS, _NAMED_ROLES)
    framing = [_as_work_or_loss(hit, framing, pointers) for hit in framing]
    if is_heading:
        names += take_phrases(spoken, BARE_HEADINGS)
        take_phrases(spoken, COLUMNS)
        if any(hit.tag is Role.REJECTED for hit in names):
            take_phrases(spoken, APPROACHES)
        take_phrases(spoken, HEADING_FILLERS)
    subjects = [hit.start for hit in names] + [hit.start for hit in framing if hit.tag not in GRAMMAR]
    found = Vocabulary(text, {hit.tag for hit in framing}, _pointing_at_rules(pointers, framing), len(subjects))
    counted = {*subjects, *(hit.start for hit in pointers)}
    counting = {hit.end for hit in framing if hit.tag is Framing.COUNT}
    # "I will keep 2 criteria" may be one too few.
    if not found.tags & {Framing.FUTURE, Framing.REFUSAL}:
        counting |= {start - 1 for start in counted}
    denials = [hit.start for hit in framing if hit.tag in (Framing.REFUSAL, Framing.NOTHING)]
    if Framing.REFUSAL in found.tags:
        found.tags.add(Framing.FUTURE)
    for at, word in enumerate(spoken):
        if word.isdigit() or NUMBERS.whole(word):
            if at not in counting:
                found.loose_numbers.append(word)
        elif MEANING.whole(word) in DENIALS:
            denials.append(at)
        elif word:
            found.unknown.append(word)
    found.is_denied = bool(denials)
    found.denies_loss = _denies_loss(framing, denials)
    return found


def _as_work_or_loss(hit: Hit[Framing], framing: list[Hit[Framing]], pointers: list[Hit[Pointer]]) -> Hit[Framing]:
    """ "I will fix the test" is work, and "I will fix these rules" a loss."""
    if hit.tag is not Framing.EDITING:
        return hit
    grammar = places_covered(other for other in framing if other.tag is Framing.GLUE)
    object_start = hit.end + 1 if hit.end in grammar else hit.end
    rules = (pointer for pointer in pointers if pointer.tag in (Pointer.ITEM, Pointer.THESE))
    is_about_rules = any(pointer.start == object_start for pointer in rules)
    return hit._replace(tag=Framing.LOSS if is_about_rules else Framing.WORK)


def _pointing_at_rules(pointers: list[Hit[Pointer]], framing: list[Hit[Framing]]) -> set[Pointer]:
    """In "the last run" and "the first test", the place is one among the work."""
    work = {hit.start for hit in framing if hit.tag is Framing.WORK}
    return {hit.tag for hit in pointers if hit.tag in VAGUE_POINTERS or hit.end not in work}


def _denies_loss(framing: list[Hit[Framing]], denials: list[int]) -> bool:
    """True for "I changed nothing"; false for "I dropped one without a word" and "I will not keep the changed one"."""
    losses = [hit for hit in framing if hit.tag is Framing.LOSS]
    if not losses or not denials or any(hit.tag in (Framing.HOLDS, Framing.MET) for hit in framing):
        return False
    return min(denials) <= losses[0].end


def after_none(text: str) -> str | None:
    """The rest of a text that opens with "None", "No changes" or their kin. None for any other text."""
    found = _FIRST_CLAUSE.match(text)
    first, rest = found.groups() if found else (text, "")
    clause = read_vocabulary(first)
    return rest if (clause.denies_loss and not clause.unknown) or is_placeholder(first) else None


def take_phrases(spoken: list[str], table: Lexicon[Tag], only: Collection[Tag] = ()) -> list[Hit[Tag]]:
    """Blanks the table's phrases, so that each word is read once."""
    hits = [hit for hit in table.scan(spoken) if not only or hit.tag in only]
    for hit in hits:
        spoken[hit.start : hit.end] = [""] * (hit.end - hit.start)
    return hits
