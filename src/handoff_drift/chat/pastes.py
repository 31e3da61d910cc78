"""Takes long pastes out of a message, where the host does not mark them. A log that says "never" gives no order."""

from itertools import groupby

from handoff_drift.hosts.utterance import PASTE
from handoff_drift.text.safe import both_ends

# No shorter stretch counts as a paste: a command or a small example is part of the instruction.
_LONG_PASTE = 800
_MOST_TYPED_LINES = 15
# Twice what a brief can hold. People put their own words before and after what they paste.
_LONGEST_MESSAGE = 20_000
_FENCE = "```"
_LIST_MARKS = ("- ", "* ", "+ ", "• ", "# ", "## ", "### ", "| ")
_SENTENCE_ENDS = (".", "!", "?", "。")


def without_pastes(message: str) -> str:
    message = message.replace("\r\n", "\n").strip()
    if len(message) <= _LONG_PASTE:
        return message
    message = _without_output(_without_long_fences(message))
    return both_ends(message, _LONGEST_MESSAGE, joint=f" {PASTE} ")


def _without_long_fences(message: str) -> str:
    kept: list[str] = []
    rest = message.split(_FENCE)
    for at, part in enumerate(rest):
        is_fenced = at % 2 == 1
        if not is_fenced:
            kept.append(part)
        elif at == len(rest) - 1:
            kept.append(_FENCE + part)
        elif len(part) > _LONG_PASTE:
            kept.append(PASTE)
        else:
            kept.append(_FENCE + part + _FENCE)
    return "".join(kept)


def _without_output(message: str) -> str:
    """A paragraph's first and last lines stay, since a paste often has no blank line around it."""
    kept: list[str] = []
    for is_blank, group in groupby(message.split("\n"), key=lambda line: not line.strip()):
        lines = list(group)
        if not is_blank and _is_output(lines):
            lines = [lines[0], PASTE, lines[-1]]
        kept += lines
    return "\n".join(kept)


def _is_output(lines: list[str]) -> bool:
    """Long, and made of neither sentences nor a list: a log, a trace or source code."""
    if len(lines) <= _MOST_TYPED_LINES or sum(map(len, lines)) <= _LONG_PASTE:
        return False
    return sum(map(_is_written, lines)) * 4 < len(lines)


def _is_written(line: str) -> bool:
    line = line.strip()
    is_numbered = line[0].isdigit() and line.lstrip("0123456789").startswith((". ", ") "))
    return is_numbered or line.startswith(_LIST_MARKS) or line.endswith(_SENTENCE_ENDS) or ". " in line
