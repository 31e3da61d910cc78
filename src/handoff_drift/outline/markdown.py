"""A Markdown file as a tree of blocks that keep their source text."""

import re
from collections.abc import Iterator
from functools import cache

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from handoff_drift.errors import DriftError
from handoff_drift.outline.block import BOLD_LABEL, PLAIN_LABEL, Block, BlockKind, Cell
from handoff_drift.words.roles import only_roles
from handoff_drift.words.sentences import ESCAPE, ID, mask_code, split_label

MAX_LIST_DEPTH = 20
MAX_LINES = 20_000
MAX_LINE_LENGTH = 20_000

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?:#[^\n]*\n)*[\w-]+:(?:[^\n]*\n)+?(?:---|\.\.\.)[ \t]*(?=\n|\Z)")
_TYPED_BULLET = re.compile(r"^([ \t]*)(?:[•◦▪▫‣●○·–—][ \t]|[-*](?=\[[ xX]\] )|-(?=[A-ZА-Я`]))", re.MULTILINE)
_TYPED_HEADING = re.compile(r"^(#{2,6})(?=[^\W\d])", re.MULTILINE)
_TAG_LINE = re.compile(r"<(/?)([A-Za-z][\w-]*)(?:\s[^<>]*)?>(?:([^<>]*)</\2>)?")
_BOLD_LINE = re.compile(r"[^\w*`>#|+-]{0,3}(\*\*|__)((?:(?!\1).)+)\1\s*(?:\([^)]*\))?[:：]?")
_ENTRY_START = re.compile(rf"\[[ xX]\] |[☐☑☒✅❌] ?\w|\(?[a-z]\) |\(\d+\) |\**{ID}\**[:.)]\** ")
_COMPARISON = re.compile(r">=|> ?\d+(?![.)] |\d)")
_DIRECTIVE = re.compile(r"\s*(forbid|test)\s*:\s*(.*?)\s*", re.IGNORECASE | re.DOTALL)
# Quotes around one word may be part of the code.
_QUOTED = re.compile(r'`([^`]+)`|"(?=[^"]* )([^"]+)"')


def parse_blocks(source: str, name: str) -> list[Block]:
    lines = source.split("\n")
    if len(lines) > MAX_LINES or max(map(len, lines)) > MAX_LINE_LENGTH:
        raise DriftError(
            f"{name} is over the limit of {MAX_LINES:,} lines, or {MAX_LINE_LENGTH:,} characters in a line. "
            "Move logs and notes to another file."
        )
    tokens = _parser().parse(_as_markdown(source))
    for token in tokens:
        _refuse_if_it_hides_text(token, name)
    return _blocks(iter(tokens))


def _as_markdown(source: str) -> str:
    """Front matter blanked, and the marks that people type by hand mended. No line moves."""
    source, start = ESCAPE.sub("", source), 0
    while front := _FRONT_MATTER.match(source, start):
        start = front.end()
    source = "\n" * source.count("\n", 0, start) + source[start:]
    source = source.replace("\xa0", " ").replace("\u200b", "").replace("\ufeff", "")
    return _TYPED_HEADING.sub(r"\1 ", _TYPED_BULLET.sub(r"\1- ", source))


def _refuse_if_it_hides_text(token: Token, name: str) -> None:
    line = token.map[0] + 1 if token.map else 0
    # markdown-it drops the rest of the file past its own limit, so ours is lower.
    if token.level > 2 * MAX_LIST_DEPTH:
        raise DriftError(f"{name}:{line} is nested over {MAX_LIST_DEPTH} levels deep. Flatten the list.")
    if token.type == "html_block" and "-->" not in token.content:
        raise DriftError(f"{name}:{line} opens a comment that hides what follows. Close it with -->.")
    if token.type == "fence" and token.map and not token.level:
        unclosed = token.map[1] - token.map[0] - 1 == len(token.content.removesuffix("\n").split("\n"))
        if unclosed and re.search(r"^#{2,6} ", token.content, re.MULTILINE):
            raise DriftError(f"{name}:{line} opens a code block that hides the headings below. Close it.")


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("zero", {"html": True, "maxNesting": 2 * MAX_LIST_DEPTH + 10})
    parser.enable(["table", "fence", "blockquote", "hr", "list", "html_block", "heading", "lheading"])
    parser.disable(["inline", "text_join"])
    rules = parser.block.ruler
    ends = ["paragraph", "blockquote"]
    rules.at("html_block", _comment_or_tag, {"alt": ends})
    rules.at("blockquote", _quote, {"alt": [*ends, "list"]})
    rules.at("list", _list, {"alt": ends})
    rules.before("paragraph", "label", _label, {"alt": ends})
    return parser


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()


def _starts_its_line(state: StateBlock, number: int) -> bool:
    start = state.bMarks[number] + state.tShift[number]
    return not state.src[state.src.rfind("\n", 0, start) + 1 : start].strip(" \t>")


def _push_heading(state: StateBlock, number: int, level: int, text: str) -> None:
    token = state.push("label", f"h{level}", 0)
    token.content, token.map = text, [number, number + 1]
    state.line = number + 1


def _comment_or_tag(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """HTML blocks would swallow the list under <acceptance_criteria>, so such tags act as headings."""
    line = _line(state, start)
    if line.startswith("<!--"):
        return rules_block.html_block(state, start, end, silent)
    tag = line.startswith("<") and _TAG_LINE.fullmatch(re.sub(r"^<details[^<>]*>\s*(?=<summary)", "", line))
    if not tag or not _starts_its_line(state, start) or (tag[3] and tag[2] != "summary"):
        return False
    if not silent and tag[2] in ("details", "div", "p", "br"):
        state.line = start + 1
    elif not silent:
        _push_heading(state, start, BOLD_LABEL if tag[3] else 2, "" if tag[1] else tag[3] or tag[2])
    return True


def _quote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """In a list, "> 5 retries" is a comparison."""
    if state.blkIndent and _COMPARISON.match(_line(state, start)):
        return False
    return rules_block.blockquote(state, start, end, silent)


def _list(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """CommonMark joins far-indented bullets into one entry. People mean a list."""
    indent, state.listIndent = state.listIndent, -1
    found = rules_block.list_block(state, start, end, silent)
    state.listIndent = indent
    return found


def _label(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A bold line or "Rejected:" acts as a heading, and a line with its own label or id starts an entry."""
    line = _line(state, start)
    if state.sCount[start] >= state.blkIndent > 0:
        return False
    label, rest = split_label(line)
    bold = _BOLD_LINE.fullmatch(line)
    if bold and not bold[2].endswith((".", "!")):
        level = BOLD_LABEL
    elif (label and not rest and (not silent or only_roles(label))) or _is_bare_title(line, silent):
        level = PLAIN_LABEL
    else:
        titled = label and not label[0].islower() and (line.startswith("**") or only_roles(label))
        return silent and bool(titled or _ENTRY_START.match(line))
    if not silent:
        _push_heading(state, start, level, line)
    return True


def _is_bare_title(line: str, inside_paragraph: bool) -> bool:
    return not inside_paragraph and line[-1:].isalpha() and len(line) < 60 and bool(only_roles(line))


def _blocks(tokens: Iterator[Token], until: str = "") -> list[Block]:
    blocks: list[Block] = []
    for token in tokens:
        line = token.map[0] + 1 if token.map else 0
        if token.type == until:
            break
        if token.type in ("heading_open", "label"):
            text = token.content if token.type == "label" else next(tokens).content
            # A sentence above a `---` rule is not meant as a heading.
            sentence = token.markup == "-" and text.endswith(".")
            _add(blocks, Block(BlockKind.PARAGRAPH if sentence else BlockKind.HEADING, line, text, int(token.tag[1:])))
        elif token.type in ("inline", "html_block"):
            _add(blocks, Block(BlockKind.PARAGRAPH, line, token.content))
        elif token.type == "list_item_open":
            blocks.append(_item(line, _blocks(tokens, "list_item_close")))
        elif token.type == "table_open":
            blocks += _rows(tokens)
        elif token.type == "fence":
            blocks.append(Block(BlockKind.CODE, line, token.content))
    return blocks


def _add(blocks: list[Block], block: Block) -> None:
    """A comment on a line of its own belongs to the entry above it."""
    block.text = _take_comments(block.text, block)
    if block.text or block.kind is BlockKind.HEADING or ((block.forbid or block.tests) and not blocks):
        blocks.append(block)
    elif blocks:
        blocks[-1].forbid += block.forbid
        blocks[-1].tests += block.tests


def _take_comments(text: str, block: Block) -> str:
    masked = mask_code(text) if "<!--" in text else ""
    kept, at = [], 0
    while (start := masked.find("<!--", at)) >= 0 and (end := text.find("-->", start)) >= 0:
        if (found := _DIRECTIVE.fullmatch(text, start + 4, end)) and found[2]:
            quoted = _QUOTED.fullmatch(found[2])
            value = quoted[1] or quoted[2] if quoted else found[2]
            (block.tests if found[1].lower() == "test" else block.forbid).append(value)
        kept.append(text[at:start])
        at = end + 3
    return " ".join(" ".join([*kept, text[at:]]).split())


def _item(line: int, inside: list[Block]) -> Block:
    if inside and inside[0].kind in (BlockKind.PARAGRAPH, BlockKind.HEADING):
        return Block(
            BlockKind.ITEM, line, inside[0].text, children=inside[1:], forbid=inside[0].forbid, tests=inside[0].tests
        )
    return Block(BlockKind.ITEM, line, children=inside)


def _rows(tokens: Iterator[Token]) -> list[Block]:
    rows: list[Block] = []
    for token in tokens:
        if token.type == "table_close":
            break
        if token.type == "tr_open" and token.map:
            rows.append(Block(BlockKind.ROW, token.map[0] + 1))
        elif token.type == "inline":
            row, cell = rows[-1], _take_comments(token.content, rows[-1])
            row.cells.append(Cell(rows[0].cells[len(row.cells)].text if len(rows) > 1 else "", cell))
    return rows[1:]
