"""Tells a recitation from the agent's other messages, such as a plan or a progress report."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec import Struct

from handoff_drift.handoff.handoff import Kind
from handoff_drift.recall.judge import judge_reply
from handoff_drift.recall.match.stems import stems
from handoff_drift.recall.message import Message
from handoff_drift.recall.recital import Recital, Status
from handoff_drift.recall.rulebook import Rulebook
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.tables.structure import BARE_HEADINGS, HEADINGS, Role
from handoff_drift.words.tables.talk import REPORTS

# Judging costs about a millisecond a message.
_MOST_JUDGED = 300
# As many as the hooks allow.
_MOST_TRIES = 3
_MOST_CLUED_RULES, _CLUES_FOR_A_RULE = 20, 4
_FIRST_LINES, _LONGEST_HEADING, _LONGEST_OPENING = 40, 100, 500
_FIRST_ENTRY = lazy_pattern(r"\n\s*(?:[-*•|]|\d+[.)])")
_TICK = lazy_pattern(r"\[[xX]\]|[✅✓✔☑⏳🔄🚧]")
_COURSE_ROLES = {Role.NEXT, Role.DONE, Role.WORK, Role.STATE, Role.TESTS}


class _Found(Struct, frozen=True):
    message: Message
    recital: Recital


def latest_recitation(messages: Sequence[Message], rulebook: Rulebook) -> list[str]:
    """The last recitation. A `drift recite` retry gives only what failed, so it comes with the failed tries before."""
    newest_first = _recitations(messages, rulebook)
    last = next(newest_first, None)
    if last is None:
        return []
    tries = [last.message.text]
    if last.message.recite and not last.recital.passes:
        for earlier in islice(newest_first, _MOST_TRIES - 1):
            # What follows a pass is no retry, and must stand on its own.
            if earlier.recital.passes:
                break
            tries.insert(0, earlier.message.text)
    return tries


def _recitations(messages: Sequence[Message], rulebook: Rulebook) -> Iterator[_Found]:
    rules = [item for item in rulebook.items if item.required]
    clues = [_clues(item.text) for item in rules[:_MOST_CLUED_RULES]]
    judged = 0
    # A status beside each rule may mark a report, or be copied from the handoff. It counts where nothing else does.
    doubtful = []
    for message in reversed(messages):
        if message.recite:
            yield _Found(message, judge_reply(message.text, rulebook))
        elif judged < _MOST_JUDGED and _may_recite(message.text, clues):
            judged += 1
            recital = judge_reply(message.text, rulebook)
            if not _gives_rules(recital):
                continue
            if _is_flawless(recital) or _answers_the_question(recital) or not _is_about_work(message.text, recital):
                yield _Found(message, recital)
            elif _is_whole(recital) and not _opens_as_report(message.text):
                doubtful.append(_Found(message, recital))
    yield from doubtful


def _clues(text: str) -> list[str]:
    lower = text.lower()
    longest_first = sorted((stem for stem in stems(text) if stem in lower), key=lambda stem: (-len(stem), stem))
    return longest_first[:_CLUES_FOR_A_RULE]


def _may_recite(text: str, clues: list[list[str]]) -> bool:
    """A quick look: it has a heading line that names a role, or words from half of the rules."""
    lower = text.lower()
    if 2 * sum(all(stem in lower for stem in own) for own in clues) >= len(clues):
        return True
    lines = [line for line in text.split("\n", _FIRST_LINES)[:-1] if 0 < len(line) < _LONGEST_HEADING]
    roles = (HEADINGS.tags(line) | BARE_HEADINGS.tags(line) for line in lines)
    return any(named & {Role.CRITERION, Role.CONSTRAINT, Role.REJECTED} for named in roles)


def _gives_rules(recital: Recital) -> bool:
    """It lists criteria under a heading, or gives most of the rules with some word for word."""
    statuses = [recall.status for recall in recital.recalls if recall.item.required]
    if Role.CRITERION in recital.listed_roles:
        return True
    gives_most = 2 * statuses.count(Status.MISSING) < len(statuses)
    return Status.VERBATIM in statuses and (gives_most or bool(recital.listed_roles))


def _is_flawless(recital: Recital) -> bool:
    return recital.passes and not recital.invented and not recital.remarks


def _answers_the_question(recital: Recital) -> bool:
    """A plan or a report may list the criteria. It does not go on to give the rejected approaches in their words."""
    rejections = (recall for recall in recital.recalls if recall.item.kind == Kind.REJECTED)
    gives_rejection = any(recall.status is Status.VERBATIM for recall in rejections)
    has_headings = {Role.CRITERION, Role.REJECTED} <= recital.heading_roles
    return has_headings and (gives_rejection or Role.CHANGES in recital.heading_roles)


def _is_about_work(text: str, recital: Recital) -> bool:
    """A plan or a report was not meant to be word for word, or whole."""
    has_statuses = recital.statuses > 1 or len(_TICK.findall(text)) > 1
    has_steps = bool(recital.heading_roles & _COURSE_ROLES)
    return has_statuses or has_steps or _opens_as_report(text)


def _is_whole(recital: Recital) -> bool:
    return not any(fault.status is Status.MISSING for fault in recital.faults)


def _opens_as_report(text: str) -> bool:
    opening = _FIRST_ENTRY.split(text, maxsplit=1)[0]
    return bool(REPORTS.tags(opening[:_LONGEST_OPENING]))
