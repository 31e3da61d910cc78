"""The comparator in-process, for tests that need thousands of replies."""

from support import bullets

from handoff_drift.handoff.parse import parse_handoff
from handoff_drift.recall.judge import judge_reply
from handoff_drift.recall.rulebook import Rulebook


def compare(source, reply, recited=(), other_sources=()):
    handoff = parse_handoff(source, "handoff.md")
    return judge_reply(reply, Rulebook(list(handoff.items), handoff, other_sources=list(other_sources)), recited)


def faults(source, reply):
    """The status of each item that fails, by its number from 1, and the invented entries under 0."""
    recital = compare(source, reply)
    found = {number: answer.status for number, answer in enumerate(recital.recalls, start=1) if answer.is_fault}
    return found | ({0: recital.invented} if recital.invented else {})


def verdict(source, reply, other_sources=()):
    recital = compare(source, reply, other_sources=other_sources)
    if recital.faults or recital.invented or recital.divergences:
        return "fail"
    return "unsure" if recital.remarks else "pass"


def source_of(criteria, rejected=(), constraints=()):
    return (
        f"## Acceptance criteria\n{bullets(criteria)}\n## Constraints\n{bullets(constraints)}\n"
        f"## Rejected approaches\n{bullets(rejected)}"
    )
