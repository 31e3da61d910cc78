"""Tells a path that is only mentioned (read, searched, tested, left as it was) from one that was changed."""

from itertools import takewhile

from handoff_drift.handoff.done.pieces import Piece, PieceKind, read_pieces, split_at, spoken
from handoff_drift.words.lexicon import places_covered, words
from handoff_drift.words.tables.files import FILE_WORDS, FileWord

_NOT_CHANGED = (FileWord.LOOKED, FileWord.UNDONE)


def only_mentions(clause: list[Piece]) -> bool:
    """The words before the first path decide. Where they say nothing, those after it do."""
    lead = list(takewhile(lambda piece: not piece.is_path and piece.kind is not PieceKind.STOP, clause))
    remarks = _remarks(clause[len(lead) :])
    if any(_says_only(remark, FileWord.UNDONE) for remark in remarks):
        return True
    if deed := what_was_done(spoken(lead)):
        return deed in _NOT_CHANGED
    if any(FileWord.VERB in FILE_WORDS.tags(remark) for remark in remarks):
        return False
    return any(_says_only(remark, FileWord.LOOKED) or _says_only(remark, FileWord.PASSES) for remark in remarks)


def what_was_done(lead: str) -> FileWord | None:
    """In "Read the spec and updated", something changed. In "Reviewed the change to", nothing did."""
    deed, may_change = None, True
    for hit in FILE_WORDS.scan(words(lead)):
        if hit.tag is FileWord.AND:
            may_change = deed is not FileWord.UNDONE
        elif may_change and hit.tag in (FileWord.VERB, *_NOT_CHANGED):
            deed, may_change = hit.tag, False
    return deed


def _remarks(pieces: list[Piece]) -> list[str]:
    """What is said of the paths: the words beside them, each bracket, and each reason, up to its first comma."""
    parts = split_at(pieces, PieceKind.STOP)
    parts += [read_pieces(piece.text) for piece in parts[0] if piece.kind is PieceKind.ASIDE]
    remarks = []
    for part in parts:
        phrases = [spoken(phrase) for phrase in split_at(part, PieceKind.COMMA)]
        remarks += _telling_phrases([phrase for phrase in phrases if phrase])
    return remarks


def _telling_phrases(phrases: list[str]) -> list[str]:
    """After "added a guard", a "no changes" is about something else. After "read", it is about the file."""
    if len(phrases) > 1 and FILE_WORDS.opening(phrases[0]) is FileWord.LOOKED:
        return phrases
    return phrases[:1]


def _says_only(remark: str, deed: FileWord) -> bool:
    """ "Is unchanged" and "read for context" do; "unchanged API" and "read the port from the config" do not."""
    said = words(remark)
    hits = FILE_WORDS.scan(said)
    tags = [hit.tag for hit in hits]
    if deed not in tags:
        return False
    end = hits[tags.index(FileWord.PURPOSE)].start if FileWord.PURPOSE in tags else len(said)
    known = places_covered(hit for hit in hits if hit.tag is not FileWord.VERB)
    return hits[tags.index(deed)].start < end and all(at in known or said[at].isdigit() for at in range(end))
