"""Brings the task's record up to date after a step. No text from the conversation goes in."""

from operator import attrgetter

from handoff_drift.agents.loop.observed import Judged, Observed
from handoff_drift.agents.loop.transition import Transition
from handoff_drift.agents.task_cache import cached_task
from handoff_drift.agents.transcript_parts import transcript_tail
from handoff_drift.agents.world.scene import Scene
from handoff_drift.handoff.handoff import Item
from handoff_drift.hosts.events import Event, EventKind
from handoff_drift.hosts.session import Session
from handoff_drift.task.record import Recitation, RecitationResult, Record
from handoff_drift.task.record_store import updating_record
from handoff_drift.task.stored import now


def record(scene: Scene, event: Event, move: Transition, observed: Observed, restored: bool) -> None:
    """`restored` says that the agent has just been given every rule."""
    task, update = cached_task(scene.place), move.record
    with updating_record(scene.place.home, task.pin_id, task.items) as stored:
        stored.approved = list(dict.fromkeys([*stored.approved, *update.approved]))
        stored.approved_deletions = list(dict.fromkeys([*stored.approved_deletions, *update.approved_deletions]))
        stored.overridden += update.overridden
        if not move.state.belongs(observed):
            return
        if event.kind == EventKind.COMPACTED:
            _note_compaction(stored, scene, event, update.new_compaction, task.required)
        elif observed.findings is not None:
            _note_context(stored, event, transcript_tail(scene.origin, event, attrgetter("context_tokens")))
        results = [_result(judged) for judged in update.recitations]
        if update.hold_lifted:
            results.append(RecitationResult.HOLD_LIFTED)
        if update.recitation_not_given:
            results.append(RecitationResult.NOT_GIVEN)
        stored.recitations += [Recitation(now(), result) for result in results]
        stored.restored |= restored or any(result.confirms for result in results)
        diverged = [text for judged in update.recitations for text in judged.diverged]
        stored.diverged = list(dict.fromkeys([*stored.diverged, *diverged]))


def _note_compaction(stored: Record, scene: Scene, event: Event, is_new: bool, rules: list[Item]) -> None:
    summary = event.summary
    if is_new:
        enough = attrgetter("compactions" if event.summary_on_disk else "context_tokens")
        tail = transcript_tail(scene.origin, event, enough)
        stored.compactions += 1
        stored.audit, stored.restored = None, False
        _note_context(stored, event, tail)
        if event.summary_on_disk:
            summary = summary or tail.summary
    if summary:
        # On Claude Code the brief comes first, with no summary, and need not wait for this import.
        from handoff_drift.recall.summary import audit_summary

        stored.audit = audit_summary(rules, summary)


def _note_context(stored: Record, event: Event, tail: Session) -> None:
    stored.context_tokens = event.tokens or tail.context_tokens or stored.context_tokens
    stored.window = event.window or tail.window or stored.window


def _result(judged: Judged) -> RecitationResult:
    if not judged.passes:
        return RecitationResult.FAILED
    if judged.changes:
        return RecitationResult.WITH_CHANGES
    return RecitationResult.WITH_REMARK if judged.remarks else RecitationResult.PASSED
