"""Text that a program put on the screen: a status line, a prompt, a tool's call."""

import re

from handoff_drift.recall.prose.vocabulary import read_vocabulary
from handoff_drift.words.lexicon import words
from handoff_drift.words.tables.talk import HEDGES, TALK, Talk

_PLAIN_WORD = re.compile(r"[\"'(]*[^\W\d_]+(?:['-][^\W\d_]+)*[\"').,:;!?]*")
_CALL_OR_PROMPT = re.compile(r"[A-Z]\w+\(.*\)|Ran .*|\S{0,100}\$ \w.*")
_TIME_OR_VERSION = re.compile(r"\d+[:./-]\w[\w:./-]*")
_LETTERS_OR_DIGITS = re.compile(r"\d\d+|[^\W\d_]{3,}")


def chrome_words(text: str) -> str | None:
    """The words by which it could still be about a rule. None for text that reads as someone's own."""
    if HEDGES.tags(text):
        return None
    if Talk.CHROME in TALK.tags(text) or _CALL_OR_PROMPT.fullmatch(text):
        parts = [part for part in _LETTERS_OR_DIGITS.findall(text) if part.isalpha()]
    elif is_machine_text(text):
        parts = _LETTERS_OR_DIGITS.findall(_TIME_OR_VERSION.sub(" ", text))
    else:
        return None
    vocabulary = read_vocabulary(" ".join(parts))
    return " ".join(vocabulary.unknown + vocabulary.loose_numbers)


def is_machine_text(text: str) -> bool:
    """Most of it is names, paths and numbers."""
    chunks = [chunk for chunk in text.replace("`", "").split() if words(chunk)]
    return 2 * sum(bool(_PLAIN_WORD.fullmatch(chunk)) for chunk in chunks) < len(chunks)
