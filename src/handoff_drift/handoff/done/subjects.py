"""The paths that an entry of Done is about. Those in its reason do not count."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec import Struct

from handoff_drift.handoff.done.mentions import only_mentions, what_was_done
from handoff_drift.handoff.done.pieces import Piece, PieceKind, read_pieces, split_at, spoken
from handoff_drift.words.lexicon import words
from handoff_drift.words.tables.choices import REASONS
from handoff_drift.words.tables.files import FILE_WORDS, FileWord

_LONGEST_NAME = 6
_LONGEST_BARE_DEED = 3
_MOST_CLAUSES = 20
_JOINS = (FileWord.AND, FileWord.TO)
_NAMES = (PieceKind.WORD, PieceKind.CODE)


class Subject(Struct, frozen=True):
    path: str
    # False for a word that may or may not be a path.
    certain: bool


def read_subjects(text: str) -> Iterator[Subject]:
    """The first run of paths, and any later sentence that opens like an entry: "`b.py`: reason", "Added `b.py`"."""
    in_reason = False
    for number, clause in enumerate(split_at(read_pieces(text), PieceKind.END)):
        opens_like_entry = len(clause) > 1 and clause[0].is_path and clause[1].kind is PieceKind.STOP
        if number == 0 or opens_like_entry or (not in_reason and _opens_with_verb(clause)):
            yield from _clause_subjects(clause)
        in_reason = in_reason or any(piece.kind is PieceKind.STOP for piece in clause)


def _clause_subjects(clause: list[Piece]) -> list[Subject]:
    first, *reasons = split_at(clause, PieceKind.STOP)
    if only_mentions(clause):
        return _later_run(first)
    name = _without_verbs([piece for piece in first if piece.kind is not PieceKind.ASIDE])
    if _is_name_with_spaces(name):
        return [Subject(" ".join(piece.text for piece in name), certain=True)]
    run = _run(first)
    if not run and reasons and (listed := _without_verbs(reasons[0])) and listed[0].is_path:
        run = _run(listed)
        # In "tests: `tests/a.py`" the first word is a label, not the whole folder.
        name = [] if all(piece.kind is PieceKind.WORD for piece in name) else name
    if not run:
        run = [subject for aside in _asides(first) if aside and aside[0].is_path for subject in _run(aside)]
    if run:
        run += [subject for part in [first, *reasons, *_asides(clause)] for subject in _other_names(part)]
    return _possible_name(name) + run


def _asides(part: list[Piece]) -> list[list[Piece]]:
    return [read_pieces(piece.text) for piece in part if piece.kind is PieceKind.ASIDE]


def _without_verbs(part: list[Piece]) -> list[Piece]:
    while len(part) > 1 and not part[0].is_path and FILE_WORDS.whole(part[0].text) in (FileWord.VERB, FileWord.FILE):
        part = part[1:]
    return part


def _is_plain_name(name: list[Piece]) -> bool:
    return 0 < len(name) <= _LONGEST_NAME and all(piece.kind in _NAMES for piece in name)


def _possible_name(name: list[Piece]) -> list[Subject]:
    """A file may be called `Taskfile` or "release notes"."""
    if not _is_plain_name(name):
        return []
    is_sentence = len(name) > 1 and any(piece.kind is PieceKind.CODE for piece in name)
    if is_sentence or (len(name) == 1 and name[0].is_path):
        return []
    return [Subject(" ".join(piece.text for piece in name), certain=False)]


def _is_name_with_spaces(name: list[Piece]) -> bool:
    """docs/My Notes.md, with no marks around it."""
    if len(name) < 2 or not _is_plain_name(name) or not name[-1].is_path:
        return False
    folder, _, start = name[0].text.rpartition("/")
    is_unfinished = bool(folder and start) and "." not in start
    all_bare = all(piece.kind is PieceKind.WORD and FILE_WORDS.whole(piece.text) not in _JOINS for piece in name)
    return is_unfinished and all_bare


def _run(part: list[Piece], depth: int = 0) -> list[Subject]:
    """The first path and those joined to it: `a`, `b` and `c` → `d`."""
    start = next((at for at, piece in enumerate(part) if piece.is_path), None)
    if start is None:
        return [Subject(piece.text, certain=False) for piece in part[:1] if piece.kind is PieceKind.CODE]
    if start and not _leads_to_subject(part[:start], part[start].text):
        return []
    run: list[Subject] = []
    for at, piece in enumerate(part[start:], start):
        if piece.is_path or piece.kind is PieceKind.CODE:
            run.append(Subject(piece.text, piece.is_path))
        elif piece.kind is PieceKind.WORD and FILE_WORDS.whole(piece.text) not in _JOINS:
            goes_on = depth < _MOST_CLAUSES and _starts_another_deed(part, at)
            return run + _run(part[at:], depth + 1) if goes_on else run
    return run


def _leads_to_subject(lead: list[Piece], path: str) -> bool:
    """A folder or a glob lists many files, so words before it must say that they were changed."""
    said = spoken(lead)
    last_word = FILE_WORDS.whole(lead[-1].text)
    if last_word is FileWord.POINTER or REASONS.tags(said):
        return False
    if not words(said) or what_was_done(said) is FileWord.VERB:
        return True
    is_many = path.endswith("/") or "*" in path
    return not is_many and last_word is not FileWord.SOURCE


def _starts_another_deed(part: list[Piece], at: int) -> bool:
    """ "Fixed `a.py` and added a test in `b.py`" is about both files; "to add" would give a reason."""
    before = part[at - 1]
    is_joined = before.kind is PieceKind.COMMA or FILE_WORDS.whole(before.text) is FileWord.AND
    if FILE_WORDS.whole(part[at].text) is FileWord.WITH:
        is_joined = True
    return is_joined and _opens_with_verb(part[at:]) and not _says_how(part[at:])


def _says_how(deed: list[Piece]) -> bool:
    """ "Cut down with `subset.sh`" and "generated from `schema.json`" name a tool or a source, which did not change."""
    lead = words(spoken(list(takewhile(lambda piece: not piece.is_path, deed))))
    last = next((hit.tag for hit in FILE_WORDS.scan(lead) if hit.end == len(lead)), None)
    # With an object, as in "removed the guard from", the path is where it happened.
    return last is FileWord.WITH or (last is FileWord.SOURCE and len(lead) <= _LONGEST_BARE_DEED)


def _later_run(part: list[Piece]) -> list[Subject]:
    """The second file in "Read `a.py` and fixed `b.py`"."""
    first_path = next((at for at, piece in enumerate(part) if piece.is_path), len(part))
    if what_was_done(spoken(part[:first_path])) is not FileWord.LOOKED:
        return []
    starts = (at for at in range(first_path + 1, len(part)) if _starts_another_deed(part, at))
    return _run(part[next(starts, len(part)) :])


def _opens_with_verb(part: list[Piece]) -> bool:
    opening = [piece.text for piece in part[:4] if not piece.is_path]
    if opening and FILE_WORDS.whole(opening[0]) in (FileWord.AND, FileWord.WITH):
        opening = opening[1:]
    return FILE_WORDS.opening(" ".join(opening)) in (FileWord.VERB, FileWord.COMPANION)


def _other_names(part: list[Piece]) -> Iterator[Subject]:
    """A rename changes two paths: "`new.py`: renamed from `old.py`"."""
    for at, piece in enumerate(part):
        if piece.is_path and FILE_WORDS.whole(spoken(part[max(0, at - 2) : at])) is FileWord.RENAMED:
            yield Subject(piece.text, certain=True)
