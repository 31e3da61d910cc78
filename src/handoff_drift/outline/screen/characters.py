"""Removes what a terminal or an editor added to a text, and nothing that could be content."""

import re
import unicodedata

from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.sentences import ESCAPE

BORDER = lazy_pattern("[\u2500-\u259f⎿]")

_STRUCK = lazy_pattern(r"\x1b\[(?:[0-8];)*9m|\x1b\[29m")
_INLINE_TAG = lazy_pattern(
    r"(?<!`)<(a|b|i|u|em|strong|code|tt|kbd|span|mark|cite|nowiki|del|s|strike)( [^<>]{0,500})?>"
    r"((?:[^<]|<(?!/?\1\b)){1,2000}?)</\1>"
)
_STRIKING_TAGS = ("del", "s", "strike")
_MOST_NESTED_TAGS = 3
_DRIFT_COMMENT = lazy_pattern(r"<!--\s{0,9}(?:forbid|test)\s{0,9}:(?:(?!<!--).){0,1000}?-->", re.IGNORECASE)
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff\x07\x08\x1b"
_SAME = str.maketrans(
    {
        **dict.fromkeys(_INVISIBLE),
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
_WIDE_MARK = lazy_pattern(r"([。、，；：])([*_\"”」）]*)")
_WIDE_NUMBER = lazy_pattern(r"(?m)^([ \t>]*)(?:\d{1,3}|[一二三四五六七八九十])[、．]")
_NARROW = dict(zip("。、，；：", ".,,;:", strict=True))
# NFKC would turn 10² into 102.
_KEEP_FORM = lazy_pattern("([²³¹¼-¾\u2070-\u209f\u2150-\u215f\u2460-\u24ff№]+)")


def clean(text: str) -> str:
    text = ESCAPE.sub("", _STRUCK.sub("~~", _DRIFT_COMMENT.sub("", text)))
    for _ in range(_MOST_NESTED_TAGS):
        text = _INLINE_TAG.sub(_tag_content, text)
    if not text.isascii():
        text = _WIDE_NUMBER.sub(r"\1- ", unicodedata.normalize("NFC", text))
        text = _WIDE_MARK.sub(lambda found: f"{_NARROW[found[1]]}{found[2]} ", text)
    parts = _KEEP_FORM.split(text.translate(_SAME))
    parts[::2] = [unicodedata.normalize("NFKC", part) for part in parts[::2]]
    return "".join(parts)


def single_spaced(text: str) -> str:
    return " ".join(text.split())


def _tag_content(tag: re.Match[str]) -> str:
    name, attributes, content = tag.groups("")
    if name in _STRIKING_TAGS or "line-through" in attributes:
        return f"~~{content}~~"
    return content
