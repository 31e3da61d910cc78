"""The paths that a Done entry is about. Those in its reason do not count."""

import re
from collections.abc import Iterator
from itertools import takewhile

from msgspec import Struct

from handoff_drift.handoff.entries import Entry
from handoff_drift.handoff.handoff import DonePath
from handoff_drift.outline.block import Block, BlockKind
from handoff_drift.outline.sections import Section
from handoff_drift.paths.written import is_path, plain_path
from handoff_drift.words.lexicon import words
from handoff_drift.words.placeholders import is_placeholder
from handoff_drift.words.roles import ITEM_ROLES, heading_roles
from handoff_drift.words.sentences import split_label
from handoff_drift.words.tables.choices import REASONS
from handoff_drift.words.tables.files import FILE_WORDS
from handoff_drift.words.tables.structure import COLUMNS

_TOKEN = re.compile(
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
_CHECKBOX = re.compile(r"^\[[ xX]\]\s+")
_LONGEST_NAME = 6
_MOST_CLAUSES = 20
_JOINS = ("and", "to")


class _Token(Struct):
    kind: str
    text: str
    is_path: bool = False


def find_done(sections: list[Section], entries: list[Entry]) -> tuple[DonePath, ...] | None:
    """None where the handoff has no Done section. "Completed" counts as one only if it lists paths."""
    chosen = [section for section in sections if "done" in section.roles]
    labelled = [entry for entry in entries if _has_files_label(entry)]
    found = [path for section in chosen for path in _section_paths(section)]
    found += [path for entry in labelled for path in _paths(_without_label(entry.block))]
    if not any(path.certain for path in found):
        work = [path for section in sections if "work" in section.roles for path in _section_paths(section)]
        if not chosen and not labelled and not any(path.certain for path in work):
            return None
        found += work
    return tuple({(path.path, path.certain): path for path in reversed(found)}.values())[::-1]


def _has_files_label(entry: Entry) -> bool:
    if "done" in entry.roles:
        return entry.relabelled
    return not entry.roles & ITEM_ROLES and "done" in heading_roles(split_label(entry.text)[0], bare=False)


def _without_label(block: Block) -> Block:
    label, rest = split_label(block.text)
    text = rest if "done" in heading_roles(label) else block.text
    return Block(block.kind, block.line, text, children=block.children)


def _section_paths(section: Section) -> list[DonePath]:
    if FILE_WORDS.opening(section.heading.text) == "undone":
        return []
    if not section.named and (named := [path for path in _paths(section.heading) if path.certain]):
        return named if not named[0].path.endswith("/") else _listed(section.blocks) or named
    return _listed(section.blocks)


def _listed(blocks: list[Block]) -> list[DonePath]:
    has_list = any(block.is_listed for block in blocks)
    found = [
        path for block in blocks if not has_list or block.kind is not BlockKind.PARAGRAPH for path in _paths(block)
    ]
    if found or has_list:
        return found
    # A section that holds nothing but a fenced list of files.
    lines = [
        Block(BlockKind.ITEM, block.line + number, line.strip().lstrip("├└│─ "))
        for block in blocks
        if block.kind is BlockKind.CODE
        for number, line in enumerate(block.text.split("\n"), start=1)
    ]
    return [path for line in lines if _opens_with_path(line.text) for path in _paths(line)]


def _opens_with_path(text: str) -> bool:
    return any(token.is_path for token in _tokens(re.sub(r"^[AMDR?]{1,2}\s", "", text))[:1])


def _paths(block: Block) -> list[DonePath]:
    if block.kind is BlockKind.CODE:
        return []
    text = _file_cells(block) if block.kind is BlockKind.ROW else _CHECKBOX.sub("", block.text)
    if text and is_placeholder(text) and not _opens_with_path(text):
        return []
    own = [DonePath(path, block.line, certain) for path, certain in _subjects(text)]
    certain = [path.path for path in own if path.certain]
    if FILE_WORDS.opening(text) == "undone" and not _opens_with_path(text):
        return []
    if all(path.endswith("/") for path in certain):
        inside = [
            path for child in block.children if not certain or _opens_with_path(child.text) for path in _paths(child)
        ]
        if any(path.certain for path in inside):
            return inside
    return own


def _file_cells(row: Block) -> str:
    cells = [cell.text for cell in row.cells if COLUMNS.opening(cell.header) == "file"]
    cells = cells or [cell.text for cell in row.cells if _opens_with_path(cell.text)][:1]
    rest = [cell.text for cell in row.cells if cell.text not in cells]
    return " — ".join([", ".join(cells).replace("<br>", ", "), *rest]) if cells else ""


def _tokens(text: str) -> list[_Token]:
    tokens = []
    for found in _TOKEN.finditer(text):
        kind = found.lastgroup or ""
        if kind == "target":
            label, target = plain_path(found["label"]), plain_path(found["target"].strip("<>"))
            tokens.append(_named("code", _linked_path(label, target)))
        elif kind == "code" and len(halves := re.split(r" (?:→|->|=>) ", found[kind])) == 2:
            tokens += [_named(kind, halves[0]), _Token("arrow", ""), _named(kind, halves[1])]
        elif kind in ("code", "quoted", "word"):
            tokens.append(_named("word" if kind == "word" else "code", found[kind]))
        else:
            tokens.append(_Token(kind, found[0]))
    return [token for token in tokens if token.kind != "word" or token.is_path or words(token.text)]


def _linked_path(label: str, target: str) -> str:
    """The label, unless it is no path, or only the file's name."""
    if "://" in target:
        return label
    is_short = "/" not in label and target.endswith(f"/{label}")
    return label if is_path(label, marked=False) and not is_short else target


def _named(kind: str, text: str) -> _Token:
    path = plain_path(text)
    return _Token(kind, path, is_path(path, marked=kind == "code"))


def _subjects(text: str) -> Iterator[tuple[str, bool]]:
    """The first run of paths, and any later sentence that opens like an entry: "`b.py`: reason", "Added `b.py`"."""
    clauses = _split(_tokens(text), "end")
    in_reason = False
    for number, clause in enumerate(clauses):
        opens_like_entry = len(clause) > 1 and clause[0].is_path and clause[1].kind == "stop"
        if number == 0 or opens_like_entry or (not in_reason and _opens_with_verb(clause)):
            parts = _split(clause, "stop")
            undone = _is_undone(clause)
            yield from ((path, certain and not undone) for path, certain in _clause_subjects(parts))
        in_reason = in_reason or any(token.kind == "stop" for token in clause)


def _opens_with_verb(tokens: list[_Token]) -> bool:
    spoken = [token.text for token in tokens[:4] if not token.is_path]
    joined = bool(spoken) and FILE_WORDS.whole(spoken[0]) in ("and", "with")
    return FILE_WORDS.opening(" ".join(spoken[joined:])) == "verb"


def _is_undone(clause: list[_Token]) -> bool:
    notes = [token.text for token in clause if token.kind == "aside"]
    notes += [" ".join(token.text for token in part) for part in _split(clause, "stop")[1:]]
    last_path = max((at for at, token in enumerate(clause) if token.is_path), default=len(clause))
    notes.append(" ".join(token.text for token in clause[last_path + 1 :] if token.kind == "word"))
    lead = " ".join(token.text for token in takewhile(lambda token: not token.is_path, clause))
    only_looked = FILE_WORDS.whole(lead) == "looked"
    return only_looked or any(FILE_WORDS.whole(note.split(",")[0]) == "undone" for note in notes)


def _clause_subjects(parts: list[list[_Token]]) -> Iterator[tuple[str, bool]]:
    first = parts[0]
    name = [token for token in first if token.kind != "aside"]
    while len(name) > 1 and not name[0].is_path and FILE_WORDS.whole(name[0].text) == "verb":
        name = name[1:]
    run = _run(first)
    if not run and len(parts) > 1 and (later := _after_verbs(parts[1])) and later[0].is_path:
        # In "tests: `tests/a.py`" the first word is a label, not the whole folder.
        is_label = all(token.kind == "word" for token in name)
        run, name = _run(later), [] if is_label else name
    if 0 < len(name) <= _LONGEST_NAME and all(token.kind in ("word", "code") for token in name):
        whole = " ".join(token.text for token in name)
        if len(name) > 1 and _is_name_with_spaces(name):
            yield whole, True
            return
        if not (len(name) == 1 and name[0].is_path):
            yield whole, False
    if not run:
        asides = [_tokens(token.text[1:-1]) for token in first if token.kind == "aside"]
        run = [path for inside in asides if inside and inside[0].is_path for path in _run(inside)]
    yield from run


def _after_verbs(part: list[_Token]) -> list[_Token]:
    return part[1:] if part and FILE_WORDS.whole(part[0].text) == "verb" else part


def _is_name_with_spaces(name: list[_Token]) -> bool:
    """docs/My Notes.md, with no marks around it."""
    first, last = name[0].text, name[-1]
    unfinished = "/" in first and "." not in first.rsplit("/")[-1] and not first.endswith("/")
    joined = any(FILE_WORDS.whole(token.text) in _JOINS for token in name)
    return unfinished and last.is_path and not joined and all(token.kind == "word" for token in name)


def _run(part: list[_Token], depth: int = 0) -> list[tuple[str, bool]]:
    """The first path and those joined to it: `a`, `b` and `c` → `d`."""
    start = next((at for at, token in enumerate(part) if token.is_path), None)
    if start is None:
        return [(token.text, False) for token in part[:1] if token.kind == "code"]
    points_away = start and FILE_WORDS.whole(part[start - 1].text) == "pointer"
    if points_away or REASONS.tags(" ".join(token.text for token in part[:start])):
        return []
    run: list[tuple[str, bool]] = []
    for at, token in enumerate(part[start:], start):
        if token.is_path:
            run.append((token.text, True))
        elif token.kind == "code":
            run.append((token.text, False))
        elif token.kind == "word" and FILE_WORDS.whole(token.text) not in _JOINS:
            # "Fixed `a.py` and added a test in `b.py`" is about both; "to add" would give a reason.
            before = part[at - 1]
            goes_on = before.kind == "comma" or FILE_WORDS.whole(before.text) == "and"
            goes_on |= FILE_WORDS.whole(token.text) == "with"
            return (
                run + _run(part[at:], depth + 1)
                if goes_on and _opens_with_verb(part[at:]) and depth < _MOST_CLAUSES
                else run
            )
    return run


def _split(tokens: list[_Token], kind: str) -> list[list[_Token]]:
    parts: list[list[_Token]] = [[]]
    for token in tokens:
        if token.kind == kind:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts
