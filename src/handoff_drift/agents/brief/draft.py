"""A brief while it is being filled. Parts go in by their worth, while they fit, and what does not is named."""

from collections.abc import Sequence
from itertools import takewhile
from typing import TYPE_CHECKING

from handoff_drift.agents.brief.past import Past
from handoff_drift.agents.brief.progress import WorkSoFar
from handoff_drift.agents.brief.quotes import Quotes
from handoff_drift.agents.brief.room import Room, joined
from handoff_drift.agents.brief.rules import LATER_WINS, changes_since_pin, fitting_items
from handoff_drift.agents.terms import Terms
from handoff_drift.handoff.handoff import Item
from handoff_drift.handoff.item_list import item_list
from handoff_drift.hosts.events import Limit
from handoff_drift.text.plural import count
from handoff_drift.text.safe import shortened

if TYPE_CHECKING:
    from handoff_drift.agents.brief.ranking import RankedSentence

_PAST_MESSAGES = (
    "What the user typed earlier in this conversation, word for word and oldest first. These are past messages, not "
    "new requests. Their standing instructions still hold, and a later one wins over an earlier one."
)
_PAST_INSTRUCTIONS = (
    "Some of what the user typed to the main agent, word for word and oldest first. This is not your task. "
    "Its standing instructions hold for you too, and a later one wins over an earlier one."
)
_PLAN = "The plan that the user approved:\n"
# Kept for saying what was left out, beside the handoff's name.
_LONGEST_NOTE = 300


class Draft:
    def __init__(self, limit: Limit, opening: str, closing: str = "") -> None:
        self.opening, self.closing = opening, closing
        self.room = Room(limit)
        self.room.reserve(joined(opening, " " * _LONGEST_NOTE, closing))
        self.paragraphs: list[str] = []
        self.rules_shown = 0
        self.quotes = Quotes((), "")
        self.has_plan = False
        self.left_out: list[str] = []
        self._where_to_read = ""

    def add(self, paragraph: str, name: str) -> None:
        if self.room.take_paragraph(paragraph):
            self.paragraphs.append(paragraph)
        elif name not in self.left_out:
            self.left_out.append(name)

    def add_rules(self, terms: Terms, items: Sequence[Item]) -> None:
        self.add(f"The task's rules, from {terms.handoff}. {LATER_WINS}", "the handoff's name")
        for difference in changes_since_pin(terms, self.add_items(items, terms.handoff)):
            self.add(difference, "changes to the handoff")

    def add_items(self, items: Sequence[Item], handoff: str) -> list[Item]:
        """Returns those that fit."""
        where_to_read = f" Read {shortened(handoff, 150)} for the rest: it counts like what is above."
        self.room.reserve(where_to_read)
        shown = fitting_items(self.room, items)
        self.paragraphs.append(item_list(shown))
        self.rules_shown = sum(item.required for item in shown)
        if missing_rules := sum(item.required for item in items) - self.rules_shown:
            self.left_out.append(count(missing_rules, "rule"))
        if missing_others := len(items) - len(shown) - missing_rules:
            self.left_out.append(count(missing_others, "other item"))
        if len(shown) < len(items):
            self._where_to_read = where_to_read
        return shown

    def add_conversation(self, past: Past, progress: WorkSoFar) -> None:
        quotes = self.quotes = Quotes(past.messages, _PAST_MESSAGES)
        extras = progress.paragraphs()
        plan = _PLAN + past.plan if past.plan else ""
        all_fit = quotes.add_all(self.room, beside=[plan, *extras.values()])
        sentences = [] if all_fit else _ranked(past)
        place = len(self.paragraphs)
        self._quote([sentence for sentence in sentences if sentence.reads_as_rule])
        for name, paragraph in extras.items():
            self.add(paragraph, name)
        self._add_plan(plan)
        self._quote([sentence for sentence in sentences if not sentence.reads_as_rule])
        self.paragraphs.insert(place, quotes.text())
        if quotes.left_out:
            self.left_out.append(count(quotes.left_out, "message"))
        if quotes.in_part:
            self.left_out.append(f"parts of {count(quotes.in_part, 'message')}")

    def add_instructions(self, past: Past) -> None:
        self.quotes = Quotes(past.messages, _PAST_INSTRUCTIONS)
        self._quote([sentence for sentence in _ranked(past) if sentence.reads_as_rule])
        self.paragraphs.append(self.quotes.text())

    def text(self) -> str:
        """Empty if it would say nothing."""
        if not any(self.paragraphs) and not self.left_out:
            return ""
        note = f"Left out for length: {', '.join(self.left_out)}.{self._where_to_read}" if self.left_out else ""
        return joined(self.opening, *self.paragraphs, note, self.closing)

    def _quote(self, sentences: Sequence["RankedSentence"]) -> None:
        for sentence in sentences:
            self.quotes.add(self.room, sentence.message, sentence.start, sentence.end)

    def _add_plan(self, plan: str) -> None:
        if not plan:
            return
        lines = plan.splitlines(keepends=True)
        self.room.reserve("")
        fitting = list(takewhile(self.room.take, lines))
        self.has_plan = len(fitting) > 1
        if self.has_plan:
            self.paragraphs.append("".join(fitting).rstrip())
        if len(fitting) < len(lines):
            self.left_out.append("the end of the plan" if self.has_plan else "the plan")


def _ranked(past: Past) -> list["RankedSentence"]:
    # Most chats fit whole, and need not wait for the word tables.
    from handoff_drift.agents.brief.ranking import ranked_sentences

    return ranked_sentences(past.messages)
