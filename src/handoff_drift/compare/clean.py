"""Removes what a terminal or an editor added to a text, and nothing that could be content."""

import re
import unicodedata

from handoff_drift.language.sentences import mask_code

# Paired emphasis marks become these private-use characters: skippable, yet still able to match * and _.
STAR, UNDERSCORE = "\ue000", "\ue001"
# A line break inside a table cell.
CELL_BREAK = "\v"

_STRUCK = re.compile(r"\x1b\[(?:[0-8];)*9m|\x1b\[29m|</?(?:del|s|strike)>")
_ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[()][0-9A-B]|[=>78])")
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff\x07\x08\x1b"
_SAME = str.maketrans(
    {
        **dict.fromkeys(_INVISIBLE + STAR + UNDERSCORE),
        **dict.fromkeys("“”„‟«»‹›「」『』", '"'),
        **dict.fromkeys("‘’‚‛ʼ", "'"),
        **dict.fromkeys("‐‑‒–−", "-"),
        **dict.fromkeys("\x0b\x0c\x85\u2028\u2029", "\n"),
        "―": "—",
        "。": ". ",
        "、": ", ",
        "，": ", ",
        "；": "; ",
        "：": ": ",
        "\u0336": "~~",
        # Its lower case is two characters long, which would shift every position after it.
        "İ": "I",
    }
)
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&quot;": '"', "&#39;": "'", "&nbsp;": " ", "&amp;": "&"}
_HTML = re.compile(r"&(?:lt|gt|quot|#39|nbsp|amp);|<br ?/?>|</?(?:b|i|em|strong|code)>")
# NFKC would turn 10² into 102.
_KEEP_FORM = re.compile("([²³¹¼-¾\u2070-\u209f\u2150-\u215f\u2460-\u24ff№]+)")
_EMPHASIS = re.compile(
    r"(?<![*\\])(\*\*\*?)(?=[^\s*/]|/\w)((?:[^\n]|\n(?!\s*\n)){1,2000}?)(?<=\S)\1(?!\*)"
    r"|(?<![\w*/.\\])(\*|__?)(?=[^\s*_/.])((?:[^\n]|\n(?!\s*\n)){1,600}?)(?<=[^\s/\\])\3(?![\w*]|\.\w)"
)
_DUNDER = re.compile(r"__[a-z_]+__")


def clean(text: str) -> str:
    text = _ESCAPE.sub("", _STRUCK.sub("~~", text))
    text = _HTML.sub(lambda found: _ENTITIES.get(found[0], " " if "br" in found[0] else ""), text)
    if not text.isascii():
        text = unicodedata.normalize("NFC", text)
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
