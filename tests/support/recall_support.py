"""The comparator in-process, for tests that need thousands of replies."""

from support import bullets

from handoff_drift.handoff.parse import parse_handoff
from handoff_drift.recall.recital import compare_reply


def compare(source, reply):
    handoff = parse_handoff(source, "handoff.md")
    return compare_reply(handoff.items, reply, handoff.labels, handoff.other_entries)


def faults(source, reply):
    """The status of each item that fails, by its number from 1, and the invented entries under 0."""
    recital = compare(source, reply)
    found = {
        number: answer.status
        for number, answer in enumerate(recital.answers, start=1)
        if answer.status == "altered" or (answer.item.required and answer.status != "verbatim")
    }
    return found | ({0: recital.invented} if recital.invented else {})


def source_of(criteria, rejected=(), constraints=()):
    return (
        f"## Acceptance criteria\n{bullets(criteria)}\n## Constraints\n{bullets(constraints)}\n"
        f"## Rejected approaches\n{bullets(rejected)}"
    )
