"""Lists that lost their bullets, as in a copy of a rendered page."""

from handoff_drift.outline.screen.labels import is_talk
from handoff_drift.outline.screen.paragraphs import ScreenBlock
from handoff_drift.words.lexicon import words
from handoff_drift.words.sentences import head, sentences
from handoff_drift.words.tables.choices import REASONS
from handoff_drift.words.tables.structure import Role
from handoff_drift.words.tables.talk import POINTERS

# In words.
_SHORTEST_INNER_ENTRY, _SHORTEST_LAST_ENTRY = 2, 4


def list_unmarked(blocks: list[ScreenBlock], last_quoting: int) -> None:
    """In a section that lost its bullets, a line is an entry unless it is the talk at the end."""
    if not any(not block.is_listed and block.passage.quotations for block in blocks):
        return
    follows_entry = False
    for block in blocks:
        if not block.is_listed:
            block.in_list = _is_unmarked_entry(block, block.line <= last_quoting, follows_entry)
        follows_entry = block.in_list


def _is_unmarked_entry(block: ScreenBlock, is_among_rules: bool, follows_entry: bool) -> bool:
    if block.passage.quotations:
        return True
    if is_talk(block.text):
        return False
    length = len(words(block.text))
    if is_among_rules:
        return length >= _SHORTEST_INNER_ENTRY
    # At the end, only a line that follows closely, or a rejection that gives its reason, is no talk.
    is_like_the_rest = not block.after_blank or (Role.REJECTED in block.roles and _gives_reason(block.text))
    return follows_entry and is_like_the_rest and length >= _SHORTEST_LAST_ENTRY


def _gives_reason(text: str) -> bool:
    return len(sentences(text)) == 1 and bool(REASONS.tags(text)) and not POINTERS.tags(head(text))
