"""HTML comments. They are no part of an entry's text, but `forbid:` and `test:` tell drift something about it."""

import re
from collections.abc import Iterable

from handoff_drift.outline.block import Block
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.sentences import mask_code

_OPEN, _CLOSE = "<!--", "-->"
_DIRECTIVE = lazy_pattern(r"(forbid|test)\s*:(.+)", re.IGNORECASE | re.DOTALL)
# Quotes around one word may be part of the code.
_QUOTED = lazy_pattern(r'`([^`]+)`|"(?=[^"]* )([^"]+)"')


def take_comments(text: str, block: Block) -> str:
    """The text on one line, without its comments. What they say is added to the block."""
    masked = mask_code(text) if _OPEN in text else ""
    kept, at = [], 0
    while (start := masked.find(_OPEN, at)) >= 0 and (end := text.find(_CLOSE, start)) >= 0:
        _add_directive(text[start + len(_OPEN) : end].strip(), block)
        kept.append(text[at:start])
        at = end + len(_CLOSE)
    return " ".join(" ".join([*kept, text[at:]]).split())


def written_comments(forbid: Iterable[str], tests: Iterable[str]) -> list[str]:
    return [f"<!-- forbid: {text} -->" for text in forbid] + [f"<!-- test: {command} -->" for command in tests]


def _add_directive(comment: str, block: Block) -> None:
    directive = _DIRECTIVE.fullmatch(comment)
    if not directive:
        return
    value = directive[2].strip()
    if quoted := _QUOTED.fullmatch(value):
        value = quoted[1] or quoted[2]
    if directive[1].lower() == "test":
        block.tests.append(value)
    else:
        block.forbid.append(value)
