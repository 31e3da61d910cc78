"""The alternative that won, where a list of them is followed by "Selected approach: …", as in Kiro's research."""

import re
from collections.abc import Iterator

from handoff_drift.handoff.entries import Entry, Form
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.choices import read_choice
from handoff_drift.words.lexicon import words
from handoff_drift.words.sentences import head, split_label
from handoff_drift.words.tables.structure import Role

_STILL_OPEN = frozenset(["alternatives", "options", "considered"])
_OPTION = lazy_pattern(r"\W*(?:option|alternative|approach) ([1-9a-z])\b", re.IGNORECASE)


def winning_lines(entries: list[Entry]) -> set[int]:
    lines = set()
    for alternatives, selection in _selections(entries):
        named = [entry for place, entry in enumerate(alternatives, start=1) if _names(selection, entry.text, place)]
        # In doubt, each stays a rejection.
        if len(named) == 1 and not read_choice(named[0].text).rejects:
            lines.add(named[0].line)
    return lines


def _selections(entries: list[Entry]) -> Iterator[tuple[list[Entry], str]]:
    """Each list of alternatives with the choice right below it. A list that is headed "Rejected" has no winner."""
    label = ""
    alternatives: list[Entry] = []
    for entry in entries:
        if entry.label_roles == {Role.DECISION} and _STILL_OPEN.issuperset(words(label)):
            yield alternatives, split_label(entry.text)[1]
        if entry.form is Form.LISTED and entry.roles == {Role.REJECTED}:
            alternatives.append(entry)
        else:
            label, alternatives = entry.text, []


def _names(selection: str, alternative: str, place: int) -> bool:
    """By its number or letter, or by opening with its name."""
    if chosen := _OPTION.match(selection):
        own = _OPTION.match(alternative)
        return chosen[1].lower() == (own[1].lower() if own else str(place))
    name = words(head(alternative))
    return bool(name) and words(selection)[: len(name)] == name
