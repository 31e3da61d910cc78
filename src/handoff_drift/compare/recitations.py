"""Tells a recitation from the agent's other messages."""

from collections.abc import Sequence

from handoff_drift.compare.pairing import stems
from handoff_drift.compare.recital import compare_reply
from handoff_drift.language.lexicon import lexicon
from handoff_drift.model.handoff import Item
from handoff_drift.model.session import Message

# Comparing costs about a millisecond a message.
_MOST_COMPARED = 300


def latest_recitation(messages: Sequence[Message], items: Sequence[Item], labels: Sequence[str]) -> list[str]:
    """The last recitation. A `drift recite` retry gives only what failed, so it comes with the tries before it."""
    required = [item for item in items if item.required]
    clues = [_clues(item.text) for item in required[:20]]
    compared = 0
    for at in reversed(range(len(messages))):
        message = messages[at]
        if message.recite:
            return [earlier.text for earlier in messages[: at + 1] if earlier.recite][-3:]
        if compared < _MOST_COMPARED and _may_recite(message.text, clues):
            compared += 1
            if is_recitation(message.text, items, labels):
                return [message.text]
    return []


def _clues(text: str) -> list[str]:
    lower = text.lower()
    return sorted((stem for stem in stems(text) if stem in lower), key=lambda stem: (-len(stem), stem))[:4]


def _may_recite(text: str, clues: list[list[str]]) -> bool:
    """A quick look: it has a heading line that names a role, or words from half of the items."""
    lower = text.lower()
    if 2 * sum(all(stem in lower for stem in own) for own in clues) >= len(clues):
        return True
    lines = text.split("\n", 40)[:-1]
    return any(len(line) < 100 and _names_role(line) for line in lines if line)


def _names_role(line: str) -> bool:
    return bool(
        (lexicon("headings").tags(line) | lexicon("bare_headings").tags(line)) & {"criterion", "rejected", "constraint"}
    )


def is_recitation(text: str, items: Sequence[Item], labels: Sequence[str]) -> bool:
    """It lists criteria under a heading, or gives most of the items with some word for word."""
    recital = compare_reply(items, text, labels)
    statuses = [answer.status for answer in recital.answers if answer.item.required]
    given = len(statuses) - statuses.count("missing")
    if "criterion" in recital.listed_roles or (recital.listed_roles and "verbatim" in statuses):
        return True
    return 2 * given > len(statuses) and "verbatim" in statuses
