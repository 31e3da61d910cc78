"""A compaction arms the gate, once, however many events the host sends about it. The caller holds the lock."""

from contextlib import suppress
from operator import attrgetter

from handoff_drift.agents import messages
from handoff_drift.agents.gate import Gatekeeper, load_gate
from handoff_drift.agents.marks import Marks, put, take
from handoff_drift.agents.record import recording
from handoff_drift.agents.state import Gate
from handoff_drift.agents.terms import read_terms
from handoff_drift.agents.transcript import transcript_size, transcript_tail
from handoff_drift.errors import DriftError
from handoff_drift.hosts.events import Answer, Event
from handoff_drift.hosts.session import Session
from handoff_drift.task.stored import load, save


def on_compacted(marks: Marks, event: Event, limit: tuple[str, int]) -> Answer:
    gate = load_gate(marks) if _is_repeat(marks, event) else None
    is_new = gate is None
    gate = gate or _arm(marks, event)
    if gate is None:
        first = event.reaches_user and put(marks.worktree.state("told-of-no-task"))
        return Answer(user=messages.NO_TASK if first else "")
    enough = attrgetter("compactions" if event.summary_on_disk else "context_tokens")
    tail = transcript_tail(marks, enough) if is_new else Session()
    with recording(marks.worktree, gate.terms.pin_id, gate.terms.items) as record:
        if is_new:
            record.compactions += 1
            record.audit = None
            record.context_tokens = event.tokens or tail.context_tokens or record.context_tokens
            record.window = event.window or tail.window or record.window
        if summary := event.summary or (tail.summary if event.summary_on_disk else None):
            from handoff_drift.recall.summary import audit_summary

            record.audit = audit_summary([item for item in gate.terms.items if item.required], summary)
    keeper = Gatekeeper(gate, marks, limit)
    return keeper.finish(Answer(context=keeper.brief() if event.reaches_agent and not gate.briefed else ""))


def _is_repeat(marks: Marks, event: Event) -> bool:
    """Events about one compaction follow each other with no work between, and each kind names one occasion."""
    seen: dict[str, str] = {}
    with suppress(DriftError):
        seen = load(marks.just_compacted, dict[str, str], "") or {}
    repeat = bool(seen) and seen.get(event.name, event.occasion) == event.occasion
    save(marks.just_compacted, (seen if repeat else {}) | {event.name: event.occasion})
    return repeat


def _arm(marks: Marks, event: Event) -> Gate | None:
    terms = read_terms(marks.worktree)
    if terms is None:
        return None
    put(marks.turn_compacted)
    take(marks.answers)
    return Gate(
        version=1,
        terms=terms,
        holding=terms.holds,
        offset=transcript_size(marks),
        past_compaction=event.summary_on_disk,
        notice=messages.restored(terms),
    )
