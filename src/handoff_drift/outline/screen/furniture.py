"""What programs draw around a reply."""

from collections.abc import Iterator

from handoff_drift.outline.screen.asides import Aside
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.lexicon import words

_PLAIN_WORD = lazy_pattern(r"[\W_]*[^\W\d_]+(?:['-][^\W\d_]+)*[\W_]*")
_STATUS_LINES = (
    # A terminal multiplexer's windows, and then a clock. The title between them may hold any words.
    r"\[[^\]\n]{1,30}\] ?\d+:\w[^\n]{0,300}",
    r"[^\n]{0,40}\b\d:[a-z]+[^\n]{0,200}  [^\n]{0,100}\d:\d\d[^\n]{0,20}",
    # A pager's, an editor's, and the end of a here-document.
    r"\(END\)|-- [A-Z]+ --|EOF",
)
_NAME = r"[A-Z][\w.-]{0,30}(?: [A-Z][\w.-]{0,30}){0,2}"
_ENVELOPE = (
    r"(?:From|To|Cc): [^\n]{0,100}@[^\n]{0,100}|(?:Date|Sent): [^\n]{0,30}\d:\d\d[^\n]{0,20}",
    rf"(?:Hi|Hello|Hey|Dear)(?: {_NAME})?[,!]",
    rf"(?:(?:Best|Kind) regards|Regards|Best|Thanks|Cheers),\s+{_NAME}(?=\s*\Z)",
)
_FURNITURE = lazy_pattern(rf"(?m)^[ \t]*(?:{'|'.join(_STATUS_LINES + _ENVELOPE)})[ \t]*$")


def find_furniture(text: str) -> Iterator[Aside]:
    """Whole lines: a status line, or a mail's addresses, greeting and signature."""
    return (Aside(*line.span()) for line in _FURNITURE.finditer(text))


def is_machine_text(text: str) -> bool:
    """Most of it is names, paths and numbers."""
    chunks = _chunks(text)
    return 2 * sum(map(_is_word, chunks)) < len(chunks)


def is_wordless(text: str) -> bool:
    """It holds only signs, numbers, names and single letters."""
    return not any(_is_word(chunk) and len("".join(words(chunk))) > 1 for chunk in _chunks(text))


def _chunks(text: str) -> list[str]:
    return [chunk for chunk in text.replace("`", "").split() if words(chunk)]


def _is_word(chunk: str) -> bool:
    return bool(_PLAIN_WORD.fullmatch(chunk)) or not "".join(words(chunk)).isascii()
