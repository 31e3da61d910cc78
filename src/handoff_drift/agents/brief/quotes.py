"""The user's messages in a brief: all of them, or the sentences that there is room for, always in their order."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

from handoff_drift.agents.brief.past import PastMessage
from handoff_drift.agents.brief.room import Room
from handoff_drift.hosts.utterance import PASTE

# Marks the place of messages that the agent still has, since one of them may overrule an earlier one.
_IN_CONTEXT = "- [not repeated here: still in the context]"


class Quotes:
    def __init__(self, messages: Sequence[PastMessage], heading: str) -> None:
        self.messages = messages
        self.heading = heading
        self.lost = [at for at, message in enumerate(messages) if not message.in_context]
        # For each message, by its index: the end of each quoted stretch, by its start.
        self._chosen: dict[int, dict[int, int]] = {}
        self._quoted: set[str] = set()

    def add_all(self, room: Room, beside: Sequence[str]) -> bool:
        """Only if that leaves room for the paragraphs `beside`."""
        everything = {at: {0: len(self.messages[at].text)} for at in self.lost}
        text = self._listed(everything)
        if not room.fits(text, *beside):
            return False
        room.reserve(text)
        self._chosen = everything
        return True

    def add(self, room: Room, at: int, start: int, end: int) -> None:
        """Adds a stretch of a message, unless it is there already or does not fit."""
        message = self.messages[at]
        words = message.label + message.text[start:end].strip()
        if words in self._quoted:
            return
        chosen = self._chosen.get(at, {})
        growth = room.size(_entry(message, chosen | {start: end})) - room.size(_entry(message, chosen))
        if not chosen:
            growth += room.size("\n")
        if not self._chosen:
            growth += room.size(self._frame)
        if growth <= room.left:
            room.left -= growth
            self._quoted.add(words)
            self._chosen[at] = chosen | {start: end}

    def text(self) -> str:
        return self._listed(self._chosen)

    @property
    def shown(self) -> int:
        """Whole or in part. The mark of a paste is not the message."""
        return sum(self.messages[at].text != PASTE for at in self._chosen)

    @property
    def in_part(self) -> int:
        return sum(not self._is_whole(at) for at in self._chosen)

    @property
    def left_out(self) -> int:
        """A message that repeats one that is quoted is not missed."""
        missing = (self.messages[at] for at in self.lost if at not in self._chosen)
        return sum(message.label + message.text not in self._quoted for message in missing)

    def _is_whole(self, at: int) -> bool:
        return sum(end - start for start, end in self._chosen.get(at, {}).items()) == len(self.messages[at].text)

    @cached_property
    def _frame(self) -> str:
        """At most this stands around the quotes."""
        runs = [in_context for in_context, _ in groupby(message.in_context for message in self.messages)]
        return "\n".join([self.heading, *(_IN_CONTEXT for in_context in runs if in_context), "", ""])

    def _listed(self, chosen: dict[int, dict[int, int]]) -> str:
        lines: list[str] = []
        for at, message in enumerate(self.messages):
            if at in chosen:
                lines.append(_entry(message, chosen[at]))
            elif message.in_context and lines and lines[-1] != _IN_CONTEXT:
                lines.append(_IN_CONTEXT)
        return "\n".join([self.heading, *lines]) if lines else ""


def _cut(text: str) -> str:
    return f"{text.rstrip()} … ".lstrip()


def _entry(message: PastMessage, stretches: dict[int, int]) -> str:
    if not stretches:
        return ""
    text, reached = "", 0
    for start, end in sorted(stretches.items()):
        if start > reached:
            text = _cut(text)
        text += message.text[start:end]
        reached = end
    if reached < len(message.text):
        text = _cut(text)
    # The indent keeps a message's own lines from passing for the brief's.
    return f"- {message.label}{text.rstrip()}".replace("\n", "\n  ").replace("\n  \n", "\n\n")
