"""Judges the agent's recitations against the cached terms, so with neither git nor the Markdown parser."""

import zlib
from collections.abc import Sequence

from handoff_drift.agents.loop.observed import Judged, Observed
from handoff_drift.agents.loop.state import DueRecitation
from handoff_drift.agents.task_cache import cached_task
from handoff_drift.agents.terms import terms_of
from handoff_drift.agents.transcript_parts import transcript_since
from handoff_drift.agents.world.scene import Scene
from handoff_drift.hosts.events import Event
from handoff_drift.recall.message import Message
from handoff_drift.recall.rulebook import Rulebook


def hear_recitations(scene: Scene, event: Event, due: DueRecitation | None, observed: Observed) -> None:
    terms = terms_of(cached_task(scene.place))
    if terms is None:
        return
    recited = due.recited if due else []
    if observed.tool.recitation is not None:
        observed.recitations = [_judged(observed.tool.recitation, terms.rulebook, recited)]
    elif due and (said := _new_messages(scene, event, due, observed)):
        # Most held calls follow no new message, and need not import the comparison.
        from handoff_drift.recall.recitations import latest_recitation

        for reply in latest_recitation(said, terms.rulebook_for_retry(recited)):
            judged = _judged(reply, terms.rulebook, recited)
            observed.recitations = [*observed.recitations, judged]
            recited = list(judged.recited)


def _new_messages(scene: Scene, event: Event, due: DueRecitation, observed: Observed) -> list[Message]:
    session, observed.transcript_offset = transcript_since(scene.origin, event, due.transcript_offset)
    observed.transcript_compacted = session.compactions > 0
    texts = []
    # Claude Code writes late, so words from before the compaction may still be arriving:
    # https://github.com/anthropics/claude-code/issues/82413
    if due.past_compaction or observed.transcript_compacted:
        texts = [message.text for message in session.messages if not message.recite]
    return [Message(text, False) for text in [*texts, event.message] if text and _digest(text) not in due.judged]


def _judged(reply: str, rulebook: Rulebook, recited: Sequence[str]) -> Judged:
    from handoff_drift.recall.judge import judge_reply

    recital = judge_reply(reply, rulebook, recited)
    judged = Judged()
    judged.digest = _digest(reply)
    judged.passes = recital.passes
    judged.faults = [f"{fault.status} ({fault.message}): {fault.item.text}" for fault in recital.faults]
    judged.recited = recital.recited
    judged.changes = [comment.text for comment in recital.divergences]
    judged.diverged = [comment.item.text if comment.item else "" for comment in recital.divergences]
    judged.remarks = [comment.text for comment in recital.remarks]
    return judged


def _digest(text: str) -> str:
    return f"{zlib.crc32(text.strip().encode(errors='replace')):08x}"
