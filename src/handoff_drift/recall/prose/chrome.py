"""Text that a program put on the screen: a status line, a prompt, a tool's call."""

from handoff_drift.outline.screen.furniture import is_machine_text
from handoff_drift.recall.prose.vocabulary import read_vocabulary
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.tables.talk import HEDGES, TALK, Talk

_TOOL_CALL = lazy_pattern(r"([A-Z]\w+)\((.*)\)")
_COMMAND = lazy_pattern(r"(?:Ran|\S{0,100}\$) (\w.*)")
# Claude Code picks the verb at random.
_TIMER = lazy_pattern(r"(?:\w+ed|Thought) for \d+ ?[a-z]+(?: \d+[ms])*")
_ENDS_IN_CLOCK = lazy_pattern(r"\d:\d\d(?: ?[AP]M|\+\d\d:\d\d)?$")
_READING_TOOLS = ("Read", "Search", "Grep", "Glob")
_TIME_OR_VERSION = lazy_pattern(r"\d+[:./-]\w[\w:./-]*")
_LETTERS_OR_DIGITS = lazy_pattern(r"\d\d+|[^\W\d_]{3,}")


def chrome_words(text: str) -> str | None:
    """The words by which it could still be about a rule. None for text that reads as someone's own."""
    if HEDGES.tags(text):
        return None
    call, command = _TOOL_CALL.fullmatch(text), _COMMAND.fullmatch(text)
    if _TIMER.fullmatch(text) or (call and call[1] in _READING_TOOLS):
        return ""
    if call or command or _ENDS_IN_CLOCK.search(text) or Talk.CHROME in TALK.tags(text):
        parts = [part for part in _LETTERS_OR_DIGITS.findall(command[1] if command else text) if part.isalpha()]
    elif is_machine_text(text):
        parts = _LETTERS_OR_DIGITS.findall(_TIME_OR_VERSION.sub(" ", text))
    else:
        return None
    vocabulary = read_vocabulary(" ".join(parts))
    return " ".join(vocabulary.unknown + vocabulary.loose_numbers)
