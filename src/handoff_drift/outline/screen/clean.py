"""Removes what a terminal or an editor added to a text, and nothing that could be content."""

import re
import unicodedata

from handoff_drift.words.sentences import ESCAPE, mask_code

# Paired emphasis marks become these private-use characters: skippable, yet still able to match * and _.
STAR, UNDERSCORE = "\ue000", "\ue001"
# Start a table's header row, and stand around a cell that is no part of the row's item.
HEADER, ASIDE_OPEN, ASIDE_CLOSE = "\ue002", "\ue003", "\ue004"
# A line break inside a table cell.
CELL_BREAK = "\v"

_STRUCK = re.compile(r"\x1b\[(?:[0-8];)*9m|\x1b\[29m")
_PAIRED_TAG = re.compile(r"(?<!`)<(b|i|em|strong|code|del|s|strike)>([^<>\n]{1,1000})</\1>")
_FORBID_COMMENT = re.compile(r"<!--\s{0,9}forbid\s{0,9}:(?:(?!<!--).){0,1000}?-->", re.IGNORECASE)
_CODEX_CITATION = re.compile(r"【F:[^\s【】]+†L\d+(?:-L\d+)?】")
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff\x07\x08\x1b"
_SAME = str.maketrans(
    {
        **dict.fromkeys(_INVISIBLE + STAR + UNDERSCORE + HEADER + ASIDE_OPEN + ASIDE_CLOSE),
        **dict.fromkeys("“”„‟«»‹›「」『』", '"'),
        **dict.fromkeys("‘’‚‛ʼ", "'"),
        **dict.fromkeys("‐‑‒–−", "-"),
        **dict.fromkeys("\x0b\x0c\x85\u2028\u2029", "\n"),
        "―": "—",
        "\u0336": "~~",
        # Its lower case is two characters long, which would shift every position after it.
        "İ": "I",
    }
)
# These marks carry their own space. After a list's number, the comma is a dot.
_WIDE_MARK = re.compile(r"([。、，；：])([*_\"”」）]*)")
_WIDE_NUMBER = re.compile(r"(?m)^([ \t>]*)(?:\d{1,3}|[一二三四五六七八九十])[、．]")
_NARROW = dict(zip("。、，；：", ".,,;:", strict=True))
# NFKC would turn 10² into 102.
_KEEP_FORM = re.compile("([²³¹¼-¾\u2070-\u209f\u2150-\u215f\u2460-\u24ff№]+)")
# Emphasis may wrap, but it ends with its paragraph or list entry.
_INSIDE = r"(?:[^\n]|\n(?![ \t>]*(?:\n|[-•] |\d+\. )))"
_EMPHASIS = re.compile(
    rf"(?<![*\\])(\*\*\*?)(?=[^\s*/]|/\w)((?:(?!\s\1\w){_INSIDE}){{1,2000}}?)(?<=\S)\1(?!\*)"
    rf"|(?<![\w*/.\\])(\*|__?)(?=[^\s*_/.])((?:(?!\s\3\w){_INSIDE}){{1,600}}?)(?<=[^\s/\\])\3(?![\w*]|\.\w)"
)
BORDER = re.compile("[\u2500-\u259f⎿]")
_DUNDER = re.compile(r"__[a-z_]+__")


def clean(text: str) -> str:
    text = ESCAPE.sub("", _STRUCK.sub("~~", _FORBID_COMMENT.sub("", text)))
    text = _PAIRED_TAG.sub(lambda tag: f"~~{tag[2]}~~" if tag[1] in ("del", "s", "strike") else tag[2], text)
    if not text.isascii():
        text = _WIDE_NUMBER.sub(r"\1- ", unicodedata.normalize("NFC", _CODEX_CITATION.sub("", text)))
        text = _WIDE_MARK.sub(lambda found: f"{_NARROW[found[1]]}{found[2]} ", text)
    parts = _KEEP_FORM.split(text.translate(_SAME))
    parts[::2] = [unicodedata.normalize("NFKC", part) for part in parts[::2]]
    return "".join(parts)


def mark_emphasis(text: str) -> str:
    """The text at the same length, with the marks of each emphasised span as STAR or UNDERSCORE."""
    if "*" not in text and "_" not in text:
        return text
    marked = list(text)
    masked = mask_code(text)
    pending = [(0, len(text))]
    while pending:
        for found in _EMPHASIS.finditer(masked, *pending.pop()):
            if _DUNDER.fullmatch(found[0]):
                continue
            mark = found[1] or found[3]
            stand_in = [STAR if mark[0] == "*" else UNDERSCORE] * len(mark)
            marked[found.start() : found.start() + len(mark)] = stand_in
            marked[found.end() - len(mark) : found.end()] = stand_in
            pending.append((found.start() + len(mark), found.end() - len(mark)))
    return "".join(marked)


def plain(text: str) -> str:
    """For people to read: one line, without the emphasis marks."""
    return " ".join(text.replace(STAR, "").replace(UNDERSCORE, "").split())
