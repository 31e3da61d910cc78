"""Reads what a step needs beyond the first glance. Each part imports its own readers, and most events need none."""

import os

from handoff_drift.agents.faults import log_fault
from handoff_drift.agents.loop.messages import SENT_BACK
from handoff_drift.agents.loop.observed import Observed, ToolUse
from handoff_drift.agents.loop.state import Conversation
from handoff_drift.agents.world.scene import Scene
from handoff_drift.errors import DriftError
from handoff_drift.hosts.events import Event, EventKind


def observe(scene: Scene, event: Event, state: Conversation, glanced: Observed) -> Observed:
    observed = Observed(glanced.now)
    vars(observed).update(vars(glanced))
    parts = {
        "reading the user's message": _hear_user,
        "reading a recitation": _hear_agent,
        "reading the changed files": _look_at_files,
    }
    for doing, read in parts.items():
        try:
            read(scene, event, state, observed)
        except (DriftError, OSError) as error:
            # The step still does what it can without this part.
            log_fault(scene.origin, doing, error)
    return observed


def _hear_user(scene: Scene, event: Event, state: Conversation, observed: Observed) -> None:
    # Some hosts give the reason for sending the agent back as a new prompt, unmarked.
    is_own_reason = event.message.lstrip().startswith(SENT_BACK)
    if is_own_reason or not (event.typed or event.heard):
        return
    from handoff_drift.chat.log import ChatLog

    observed.words = ChatLog(scene.store, event.session).hear(event)


def _hear_agent(scene: Scene, event: Event, state: Conversation, observed: Observed) -> None:
    if observed.task is None:
        return
    if event.kind == EventKind.COMPACTED:
        if event.transcript and os.path.isfile(event.transcript):
            observed.transcript_offset = os.path.getsize(event.transcript)
        return
    due = state.agent(event).due
    is_held = due is not None and (due.holds(observed.tool) or observed.tool.buries_recitation)
    has_spoken = due is not None and event.kind in (EventKind.SAID, EventKind.TURN_ENDED)
    if observed.tool.recitation is not None or is_held or has_spoken:
        from handoff_drift.agents.world.recitations import hear_recitations

        hear_recitations(scene, event, due, observed)


def _look_at_files(scene: Scene, event: Event, state: Conversation, observed: Observed) -> None:
    turn, tool = state.turn, observed.tool
    if event.kind == EventKind.BEFORE_TOOL:
        # With no turn behind it, a conversation has no time to compare the files' times with.
        first_writes = turn.first_writes(tool) if state.rested_at and _has_rules(scene, state, tool) else []
        may_undo = any(conflict.deletes or conflict.restores for conflict in tool.conflicts)
        if first_writes or may_undo:
            from handoff_drift.agents.world.survey import survey_before_write

            observed.survey = survey_before_write(scene, state, tool.worktrees)
    elif event.kind == EventKind.TURN_ENDED and not event.still_working:
        if observed.task is None or not (turn.is_open or turn.worktrees):
            return
        from handoff_drift.agents.world.survey import look_at_turn

        look_at_turn(scene, state, observed)


def _has_rules(scene: Scene, state: Conversation, tool: ToolUse) -> bool:
    rules = scene.rules
    bans = [rules.task_bans, state.chat_bans, *tool.messages_read.values(), *rules.standing_bans.values()]
    return rules.task is not None or any(bans)
