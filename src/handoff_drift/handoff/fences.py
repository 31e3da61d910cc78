"""Fences that hold prose."""

import re

from handoff_drift.handoff.scenarios import is_scenario
from handoff_drift.outline.block import Block, BlockKind, walk
from handoff_drift.outline.markdown import parse_blocks
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.rules import reads_as_rule

_PROSE_LANGUAGES = ("", "text", "txt", "plain", "plaintext", "md", "markdown", "gherkin", "feature", "cucumber")
_CODE_MARK = lazy_pattern(r"[{}]|[;:(]$|\w ?= ?\S|^\s*(?:\$|//|#) ", re.MULTILINE)
# Lines such as "Feature: …" before the first scenario.
_LONGEST_PREAMBLE = 5


def open_prose_fences(blocks: list[Block]) -> list[Block]:
    """A fence that holds rules or scenarios, not code, is read like the text around it."""
    opened: list[Block] = []
    for block in blocks:
        if not _holds_prose(block):
            opened.append(block)
            continue
        inside = parse_blocks(block.text, f"The fence at line {block.line}")
        for inner in walk(inside):
            inner.line += block.line
        opened += inside
    return opened


def _holds_prose(block: Block) -> bool:
    if block.kind is not BlockKind.CODE or block.language not in _PROSE_LANGUAGES:
        return False
    lines = block.text.split("\n")
    if any(is_scenario("\n".join(lines[start:])) for start in range(min(len(lines), _LONGEST_PREAMBLE))):
        return True
    return not _CODE_MARK.search(block.text) and any(map(reads_as_rule, lines))
