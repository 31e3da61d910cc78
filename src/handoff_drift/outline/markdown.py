"""A Markdown file as a tree of blocks that keep their source text."""

import re
from collections.abc import Iterator

from markdown_it.token import Token
from msgspec.structs import replace

from handoff_drift.errors import DriftError
from handoff_drift.outline.block import Block, BlockKind, Cell
from handoff_drift.outline.comments import take_comments
from handoff_drift.outline.dialect import LABEL_TOKEN, MAX_LIST_DEPTH, block_parser
from handoff_drift.outline.front_matter import front_matter_end
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.sentences import ESCAPE

MAX_LINES = 20_000
MAX_LINE_LENGTH = 20_000

_TYPED_BULLET = lazy_pattern(r"^([ \t]*)(?:[•◦▪▫‣●○·–—][ \t]|[-*](?=\[[ xX]\] )|-(?=[A-ZА-Я`]))", re.MULTILINE)
_TYPED_HEADING = lazy_pattern(r"^(#{2,6})(?=[^\W\d])", re.MULTILINE)
_CALLOUT = lazy_pattern(r"^\[![A-Za-z]+\]\s*")
# Code stays as it is: a line such as `-Dtest=Cart` is no bullet.
_CLOSED_FENCE = r"(?ms)^[ \t]*(`{3,}+|~{3,}+)[^\n`]*\n.*?^[ \t]*\1[^\n]*"
# An ExecPlan, or a file copied from a chat, may stand whole inside one fence.
_WRAPPED = lazy_pattern(r"(\s*)(`{3,})(?:md|markdown)(\n.*\n)\2\s*", re.DOTALL)


def parse_blocks(source: str, name: str) -> list[Block]:
    lines = source.split("\n")
    if len(lines) > MAX_LINES or max(map(len, lines)) > MAX_LINE_LENGTH:
        raise DriftError(
            f"{name} is over the limit of {MAX_LINES:,} lines, or {MAX_LINE_LENGTH:,} characters in a line. "
            "Move logs and notes to another file."
        )
    tokens = block_parser().parse(_as_markdown(source))
    for token in tokens:
        _refuse_if_it_hides_text(token, name)
    return _blocks(iter(tokens))


def _as_markdown(source: str) -> str:
    """Front matter blanked, and the marks that people type by hand mended. No line moves."""
    source = ESCAPE.sub("", source)
    if wrapped := _WRAPPED.fullmatch(source):
        source = wrapped[1] + wrapped[3]
    start = front_matter_end(source)
    source = "\n" * source.count("\n", 0, start) + source[start:]
    source = source.replace("\xa0", " ").replace("\u200b", "").replace("\ufeff", "")
    parts, at = [], 0
    for fence in re.finditer(_CLOSED_FENCE, source):
        parts += [_mended(source[at : fence.start()]), fence[0]]
        at = fence.end()
    return "".join(parts) + _mended(source[at:])


def _mended(prose: str) -> str:
    return _TYPED_HEADING.sub(r"\1 ", _TYPED_BULLET.sub(r"\1- ", prose))


def _refuse_if_it_hides_text(token: Token, name: str) -> None:
    place = f"{name}:{_line(token)}"
    # markdown-it drops the rest of the file past its own limit, so ours is lower.
    if token.level > 2 * MAX_LIST_DEPTH:
        raise DriftError(f"{place} is nested over {MAX_LIST_DEPTH} levels deep. Flatten the list.")
    if token.type == "html_block" and "-->" not in token.content:
        raise DriftError(f"{place} opens a comment that hides what follows. Close it with -->.")
    if _is_unclosed_fence(token) and re.search(r"^#{2,6} ", token.content, re.MULTILINE):
        raise DriftError(f"{place} opens a code block that hides the headings below. Close it.")


def _is_unclosed_fence(token: Token) -> bool:
    if token.type != "fence" or not token.map or token.level:
        return False
    lines_after_opening = token.map[1] - token.map[0] - 1
    return lines_after_opening == len(token.content.removesuffix("\n").split("\n"))


def _line(token: Token) -> int:
    return token.map[0] + 1 if token.map else 0


def _blocks(tokens: Iterator[Token], until: str = "") -> list[Block]:
    blocks: list[Block] = []
    for token in tokens:
        line = _line(token)
        if token.type == until:
            break
        if token.type == LABEL_TOKEN:
            _add(blocks, _heading(token, token.content))
        elif token.type == "heading_open":
            _add(blocks, _heading(token, next(tokens).content))
        elif token.type in ("inline", "html_block"):
            _add(blocks, Block(BlockKind.PARAGRAPH, line, _CALLOUT.sub("", token.content)))
        elif token.type == "list_item_open":
            blocks.append(_item(line, _blocks(tokens, "list_item_close")))
        elif token.type == "table_open":
            blocks += _rows(tokens)
        elif token.type == "fence":
            blocks.append(Block(BlockKind.CODE, line, token.content, language=token.info.strip().lower()))
    return blocks


def _heading(token: Token, text: str) -> Block:
    # A sentence above a `---` rule is not meant as a heading.
    if token.markup == "-" and text.endswith("."):
        return Block(BlockKind.PARAGRAPH, _line(token), text)
    return Block(BlockKind.HEADING, _line(token), text, level=int(token.tag[1:]))


def _add(blocks: list[Block], block: Block) -> None:
    """A comment on a line of its own belongs to the entry above it."""
    block.text = take_comments(block.text, block)
    if block.text or block.kind is BlockKind.HEADING:
        blocks.append(block)
    elif blocks:
        blocks[-1].forbid += block.forbid
        blocks[-1].tests += block.tests
    elif block.forbid or block.tests:
        blocks.append(block)


def _item(line: int, inside: list[Block]) -> Block:
    if inside and inside[0].kind in (BlockKind.PARAGRAPH, BlockKind.HEADING):
        return replace(inside[0], kind=BlockKind.ITEM, line=line, level=0, children=inside[1:])
    return Block(BlockKind.ITEM, line, children=inside)


def _rows(tokens: Iterator[Token]) -> list[Block]:
    rows: list[Block] = []
    for token in tokens:
        if token.type == "table_close":
            break
        if token.type == "tr_open":
            rows.append(Block(BlockKind.ROW, _line(token)))
        elif token.type == "inline":
            head, row = rows[0], rows[-1]
            header = "" if row is head else head.cells[len(row.cells)].text
            row.cells.append(Cell(header, take_comments(token.content, row)))
    return rows[1:]
