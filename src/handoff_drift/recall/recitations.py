"""Tells a recitation from the agent's other messages."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from handoff_drift.recall.judge import judge_reply
from handoff_drift.recall.message import Message
from handoff_drift.recall.pairing import stems
from handoff_drift.recall.recital import Status
from handoff_drift.recall.rulebook import Rulebook
from handoff_drift.words.tables.structure import BARE_HEADINGS, HEADINGS
from handoff_drift.words.tables.talk import REPORTS

# Comparing costs about a millisecond a message.
_MOST_COMPARED = 300
# As many as the hooks allow.
_MOST_TRIES = 3
_TICK = re.compile(r"\[[xX]\]|[✅✓✔☑]")


def latest_recitation(messages: Sequence[Message], rulebook: Rulebook) -> list[str]:
    """The last recitation. A `drift recite` retry gives only what failed, so it comes with the failed tries before."""
    newest_first = _recitations(messages, rulebook)
    last = next(newest_first, None)
    if last is None:
        return []
    tries = [last.text]
    if last.recite and not judge_reply(last.text, rulebook).passes:
        for earlier in islice(newest_first, _MOST_TRIES - 1):
            # What follows a pass is no retry, and must stand on its own.
            if judge_reply(earlier.text, rulebook).passes:
                break
            tries.insert(0, earlier.text)
    return tries


def _recitations(messages: Sequence[Message], rulebook: Rulebook) -> Iterator[Message]:
    clues = [_clues(item.text) for item in [item for item in rulebook.items if item.required][:20]]
    compared = 0
    # Ticks may mark a closing report, or be copied from the handoff. Such a message counts where no other does.
    ticked: list[Message] = []
    for message in reversed(messages):
        if message.recite:
            yield message
        elif compared < _MOST_COMPARED and _may_recite(message.text, clues):
            compared += 1
            if not is_recitation(message.text, rulebook):
                continue
            reports = _reports_success(message.text)
            if not (reports or len(_TICK.findall(message.text)) > 1) or judge_reply(message.text, rulebook).passes:
                yield message
            elif not reports:
                ticked.append(message)
    yield from ticked


def _reports_success(text: str) -> bool:
    """A closing report was not meant to be word for word, or whole."""
    opening = re.split(r"\n\s*(?:[-*•|]|\d+[.)])", text, maxsplit=1)[0][:500]
    return "report" in REPORTS.tags(opening)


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
    return bool((HEADINGS.tags(line) | BARE_HEADINGS.tags(line)) & {"criterion", "rejected", "constraint"})


def is_recitation(text: str, rulebook: Rulebook) -> bool:
    """It lists criteria under a heading, or gives most of the items with some word for word."""
    recital = judge_reply(text, rulebook)
    statuses = [answer.status for answer in recital.recalls if answer.item.required]
    given = len(statuses) - statuses.count(Status.MISSING)
    if "criterion" in recital.listed_roles or (recital.listed_roles and Status.VERBATIM in statuses):
        return True
    return 2 * given > len(statuses) and Status.VERBATIM in statuses
