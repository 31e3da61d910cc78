"""Text that a program put on the screen: a status line, a prompt, a tool's call."""

import re

from handoff_drift.recall.prose.vocabulary import read_vocabulary
from handoff_drift.words.lexicon import words
from handoff_drift.words.tables.talk import HEDGES, TALK, Talk

_PLAIN_WORD = re.compile(r"[\W_]*[^\W\d_]+(?:['-][^\W\d_]+)*[\W_]*")
_TOOL_CALL = re.compile(r"([A-Z]\w+)\((.*)\)")
_COMMAND = re.compile(r"(?:Ran|\S{0,100}\$) (\w.*)")
# Claude Code picks the verb at random.
_TIMER = re.compile(r"\w+ed for \d+[hms](?: \d+[ms])*")
_READING_TOOLS = ("Read", "Search", "Grep", "Glob")
_TIME_OR_VERSION = re.compile(r"\d+[:./-]\w[\w:./-]*")
_LETTERS_OR_DIGITS = re.compile(r"\d\d+|[^\W\d_]{3,}")


def chrome_words(text: str) -> str | None:
    """The words by which it could still be about a rule. None for text that reads as someone's own."""
    if HEDGES.tags(text):
        return None
    call, command = _TOOL_CALL.fullmatch(text), _COMMAND.fullmatch(text)
    if _TIMER.fullmatch(text) or (call and call[1] in _READING_TOOLS):
        return ""
    if call or command or Talk.CHROME in TALK.tags(text):
        parts = [part for part in _LETTERS_OR_DIGITS.findall(command[1] if command else text) if part.isalpha()]
    elif _is_machine_text(text):
        parts = _LETTERS_OR_DIGITS.findall(_TIME_OR_VERSION.sub(" ", text))
    else:
        return None
    vocabulary = read_vocabulary(" ".join(parts))
    return " ".join(vocabulary.unknown + vocabulary.loose_numbers)


def _is_machine_text(text: str) -> bool:
    """Most of it is names, paths and numbers."""
    chunks = [chunk for chunk in text.replace("`", "").split() if words(chunk)]
    prose = [chunk for chunk in chunks if _PLAIN_WORD.fullmatch(chunk) or not "".join(words(chunk)).isascii()]
    return 2 * len(prose) < len(chunks)
