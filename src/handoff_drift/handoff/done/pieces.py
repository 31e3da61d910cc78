"""Cuts an entry of Done into paths, words and the punctuation that shapes it."""

import re
from enum import StrEnum

from msgspec import Struct

from handoff_drift.paths.written import is_path, plain_path
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.lexicon import words


class PieceKind(StrEnum):
    WORD = "word"
    # In backticks or quotes, or a link.
    CODE = "code"
    ARROW = "arrow"
    # A colon or a dash, after which the reason comes.
    STOP = "stop"
    END = "end"
    COMMA = "comma"
    # All that stands in a pair of brackets.
    ASIDE = "aside"


class Piece(Struct, frozen=True):
    kind: PieceKind
    text: str
    is_path: bool = False


# Each group but `label`, `target` and `quoted` is named for its PieceKind.
_PIECE = lazy_pattern(
    r"""
      \[(?P<label>[^\]]{1,300})\]\((?P<target><[^>]{1,300}>|[^)\s]{1,300})\)(?!/)
    | [*_~]{0,3}(?:`{1,2}(?P<code>[^`]+)`{1,2}|["“«](?P<quoted>[^"”»]{1,300})["”»])[*_~]{0,3}(?::\d[\d,-]*)?
    | (?P<arrow>→|-+>|=>|⇒)
    | (?P<stop>(?<=\s)[-–—]{1,2}(?=\s)|—|[:：](?=\s|$)|：|\#(?=\s))
    | (?P<end>[;；。]|\.(?=\s|$))
    | (?P<comma>[,，、&+](?=\s|`|$)|[，、])
    | (?P<aside>(?<![\w/])[(（](?:[^()（）]|\([^()]*\))*[)）](?![/\w]))
    | (?P<word>(?:(?!->|=>)[^\s,;:，、；：。—→`.{]|\{[^\s}]{0,200}\}|[.:](?!\s|$)|,(?=\d)|\{)+)
    """,
    re.VERBOSE,
)
_ARROW = lazy_pattern(r" (?:→|->|=>) ")
_GIT_STATUS = lazy_pattern(r"^[AMDR?]{1,2}\s")


def read_pieces(text: str) -> list[Piece]:
    pieces = [piece for found in _PIECE.finditer(text) for piece in _pieces(found)]
    return [piece for piece in pieces if piece.kind is not PieceKind.WORD or piece.is_path or words(piece.text)]


def split_at(pieces: list[Piece], kind: PieceKind) -> list[list[Piece]]:
    parts: list[list[Piece]] = [[]]
    for piece in pieces:
        if piece.kind is kind:
            parts.append([])
        else:
            parts[-1].append(piece)
    return parts


def spoken(pieces: list[Piece]) -> str:
    """The plain words, less paths, code and brackets."""
    return " ".join(piece.text for piece in pieces if piece.kind is PieceKind.WORD and not piece.is_path)


def opens_with_path(text: str) -> bool:
    return any(piece.is_path for piece in read_pieces(_GIT_STATUS.sub("", text))[:1])


def _pieces(found: re.Match[str]) -> list[Piece]:
    if found["target"]:
        return [
            _name(PieceKind.CODE, _linked_path(plain_path(found["label"]), plain_path(found["target"].strip("<>"))))
        ]
    if found["word"]:
        return [_name(PieceKind.WORD, found["word"])]
    if found["aside"]:
        return [Piece(PieceKind.ASIDE, found["aside"][1:-1])]
    code = found["code"] or found["quoted"]
    if not code:
        return [Piece(PieceKind(found.lastgroup or ""), found[0])]
    if len(names := _ARROW.split(code)) == 2:
        return [_name(PieceKind.CODE, names[0]), Piece(PieceKind.ARROW, ""), _name(PieceKind.CODE, names[1])]
    return [_name(PieceKind.CODE, code)]


def _linked_path(label: str, target: str) -> str:
    """The label, unless it is no path, or only the file's name."""
    if "://" in target:
        return label
    is_short = "/" not in label and target.endswith(f"/{label}")
    return label if is_path(label, marked=False) and not is_short else target


def _name(kind: PieceKind, text: str) -> Piece:
    path = plain_path(text)
    return Piece(kind, path, is_path(path, marked=kind is PieceKind.CODE))
