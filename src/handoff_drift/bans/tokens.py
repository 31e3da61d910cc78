"""Turns a rule into tagged words, paths, commands and punctuation."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import groupby

from handoff_drift.bans.known_commands import MARKED_PROGRAMS, PROGRAMS
from handoff_drift.paths.written import is_path, plain_path
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.lexicon import places_covered, words
from handoff_drift.words.tables.bans import BANS, BanWord, Deed


class Mark(Enum):
    PATH = auto()
    COMMAND = auto()
    # Any other text in code marks or quotes.
    NAME = auto()
    # A word that no table holds.
    UNKNOWN = auto()
    COMMA = auto()
    COLON = auto()
    DASH = auto()
    OPEN = auto()
    CLOSE = auto()
    STOP = auto()
    QUESTION = auto()


TokenTag = BanWord | Deed | Mark


class Token:
    def __init__(self, tag: TokenTag, text: str = "", start: int = 0) -> None:
        self.tag = tag
        self.text = text
        # Where it starts in the rule.
        self.start = start


Tokens = list[Token]

_CHUNK = lazy_pattern(
    r"""`(?P<code>[^`]{1,300})`
    |\[`?(?P<link>[^\[\]`]{1,200})`?\]\([^()\s]{1,300}\)
    |(?<![\w`])["“„«'‘](?P<quoted>[^"“”«»'‘’`\n]{1,120})["”»'’](?!\w)
    |(?:\{[^{}\s]{1,200}\}|[^\s,;()`|—→❌🚫⛔✅])+
    |\S""",
    re.VERBOSE,
)
_PLACEHOLDER = lazy_pattern(r"<[\w -]{1,40}>|\{[\w-]{1,40}\}")
_SIGNS: dict[str, TokenTag] = {
    **dict.fromkeys(("-", "--", "–", "—", "→", "->", "=>", "|", "#", "✅"), Mark.DASH),
    **dict.fromkeys(("❌", "🚫", "⛔"), BanWord.BAN),
    **dict.fromkeys((";", ".", "!"), Mark.STOP),
    ",": Mark.COMMA,
    ":": Mark.COLON,
    "(": Mark.OPEN,
    ")": Mark.CLOSE,
    "?": Mark.QUESTION,
    "/": BanWord.OR,
    "&": BanWord.AND,
}
_IN_POLISH = {"do": BanWord.TO, "i": BanWord.AND, "to": BanWord.PRONOUN, "a": BanWord.NEXT_CLAUSE}
_EDGE = Token(Mark.STOP)
_MOST_ARGUMENTS = 2


def tags_of(tokens: Tokens) -> set[TokenTag]:
    return {token.tag for token in tokens}


def index_of(tokens: Tokens, tags: set[TokenTag] | frozenset[TokenTag]) -> int:
    """Of the first token with one of the tags, or the length if there is none."""
    return next((at for at, token in enumerate(tokens) if token.tag in tags), len(tokens))


def tokenise(text: str) -> Tokens:
    tokens: Tokens = []
    for is_prose, run in groupby(_chunks(text), key=lambda token: token.tag is Mark.UNKNOWN):
        chunks = list(run)
        tokens += _tagged(chunks) if is_prose else chunks
    _retag_by_context(tokens)
    return tokens


def _retag_by_context(tokens: Tokens) -> None:
    """Some words mean one thing in English and another in Polish, or one before a verb and another before a noun."""
    is_polish = any(token.text in ("nie", "nie wolno", "tylko", "zamiast") for token in tokens)
    for before, token, following in zip([_EDGE, *tokens], tokens, [*tokens[1:], _EDGE], strict=False):
        if is_polish and token.text in _IN_POLISH:
            token.tag = _IN_POLISH[token.text]
        elif token.text in ("bez", "без") and following.tag is not BanWord.CHANGES:
            token.tag = BanWord.UNLESS
        elif token.text.lower() == "stop" and following.text.endswith("ing") and before.tag is not BanWord.BAN:
            token.tag = BanWord.BAN
        elif token.tag is BanWord.BAN and following.text in ("just", "simply"):
            # "Don't just edit the tests" asks for more than that.
            token.tag = Mark.UNKNOWN


def _chunks(text: str) -> Iterator[Token]:
    for chunk in _CHUNK.finditer(text):
        if chunk["code"] or chunk["link"]:
            yield _marked((chunk["code"] or chunk["link"]).strip(), chunk.start(), MARKED_PROGRAMS)
        elif chunk["quoted"]:
            yield _marked(chunk["quoted"].strip(), chunk.start(), PROGRAMS)
        elif chunk[0] in _SIGNS and chunk[0] != ".":
            yield Token(_SIGNS[chunk[0]], chunk[0], chunk.start())
        else:
            yield from _unmarked(chunk[0], chunk.start())


def _marked(text: str, start: int, programs: frozenset[str]) -> Token:
    program = text.removeprefix("$ ").partition(" ")[0]
    if program.rpartition("/")[2] in programs or (program.startswith("--") and program[2:3].isalpha()):
        return Token(Mark.COMMAND, text.removeprefix("$ "), start)
    path = _as_path(text)
    return Token(Mark.PATH, path, start) if is_path(path, marked=True) else Token(Mark.NAME, text, start)


def _as_path(text: str) -> str:
    """`<version>` stands for any name, and `@` is how a chat mentions a file."""
    return _PLACEHOLDER.sub("*", plain_path(text)).removeprefix("@")


def _unmarked(chunk: str, start: int) -> Iterator[Token]:
    """A word or a path, and the punctuation that clings to its end."""
    if chunk.startswith("**") and not chunk.startswith("**/"):
        chunk = chunk[2:]
    if chunk.rstrip(".:!?").endswith("**") and "/**" not in chunk:
        chunk = chunk.replace("**", "")
    body = chunk.rstrip(".:!?\"'”»").lstrip("\"'“„«")
    path = _as_path(body)
    parts = body.split("/")
    if len(parts) > 1 and all(part in MARKED_PROGRAMS or isinstance(BANS.whole(part), Deed) for part in parts):
        # As in "commit/push" and "sed/cat".
        for part in parts:
            yield Token(Mark.COMMAND if part in MARKED_PROGRAMS else Mark.UNKNOWN, part, start)
            yield Token(BanWord.OR, "/", start)
    elif is_path(path, marked=False) and path != "w/":
        yield Token(Mark.PATH, path, start)
    elif body:
        yield Token(Mark.UNKNOWN, body, start)
    is_abbreviation = body.lower() in ("e.g", "i.e", "np", "incl")
    if chunk[-1:] in _SIGNS and chunk[-1] != body[-1:] and not is_abbreviation:
        yield Token(_SIGNS[chunk[-1]], chunk[-1], start + len(chunk) - 1)


def _tagged(prose: Tokens) -> Tokens:
    """Commands without code marks are taken out first, since their words are English too."""
    tokens: Tokens = []
    start = at = 0
    while at < len(prose):
        if end := _command_end(prose, at):
            command = " ".join(chunk.text for chunk in prose[at:end])
            tokens += [*_phrases(prose[start:at]), Token(Mark.COMMAND, command, prose[at].start)]
            start = at = end
        else:
            at += 1
    return tokens + _phrases(prose[start:])


def _command_end(prose: Tokens, at: int) -> int | None:
    """A program takes the words after it, up to one that carries the sentence on."""
    first = prose[at].text
    if first not in PROGRAMS and not (first.startswith("--") and first[2:3].isalpha()):
        return None
    before = prose[at - 1].text if at else ""
    after = prose[at + 1].text if at + 1 < len(prose) else ""
    # As in "skip git hooks" and "no git commits".
    if BANS.whole(f"{before} {first} {after}") or (after.endswith("s") and isinstance(BANS.whole(after), Deed)):
        return None
    end = at + 1
    while end < len(prose) and (prose[end].text.startswith("-") or _is_argument(prose[end].text, end - at)):
        end += 1
    return end


def _is_argument(word: str, place: int) -> bool:
    tag = BANS.whole(word)
    is_verb = isinstance(tag, Deed) or tag in (BanWord.ADD, BanWord.DELETE, BanWord.RUN) or word == "update"
    looks_typed = word.isascii() and (word.islower() or word.isupper())
    return place <= _MOST_ARGUMENTS and looks_typed and (tag is None or is_verb)


def _phrases(prose: Tokens) -> Tokens:
    """A chunk such as "hand-edit" gives a token for each word, unless a word of it is unknown."""
    owners = [chunk for chunk in prose for _ in words(chunk.text)]
    spoken = [word for chunk in prose for word in words(chunk.text)]
    hits = BANS.scan(spoken)
    covered = places_covered(hits)
    unknown = {owner: at for at, owner in enumerate(owners) if at not in covered}
    placed = [(at, owner) for owner, at in unknown.items()]
    for hit in hits:
        owner = owners[hit.start]
        if owner not in unknown:
            placed.append((hit.start, Token(hit.tag, " ".join(spoken[hit.start : hit.end]), owner.start)))
    return [token for _, token in sorted(placed, key=lambda pair: pair[0])]
