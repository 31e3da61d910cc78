"""Reads what a step needs beyond the first glance. Each part imports its own readers, and most events need none."""

import os

from handoff_drift.agents.faults import log_fault
from handoff_drift.agents.loop.messages import SENT_BACK
from handoff_drift.agents.loop.observed import Observed
from handoff_drift.agents.loop.state import Conversation
from handoff_drift.agents.world.scene import Scene
from handoff_drift.errors import DriftError
from handoff_drift.hosts.events import Event, EventKind


def observe(scene: Scene, event: Event, state: Conversation, glanced: Observed) -> Observed:
    observed = Observed(glanced.now)
    vars(observed).update(vars(glanced))
    parts = {
        "reading the user's message": _hear_user,
        "reading the user's earlier messages": _recover_words,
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


def _recover_words(scene: Scene, event: Event, state: Conversation, observed: Observed) -> None:
    """No hook has heard the past of a conversation that is forked, or older than the hooks."""
    is_new_to_drift = event.kind in (EventKind.STARTED, EventKind.RESUMED) and not state.started_at
    if event.agent != event.session or not (is_new_to_drift or event.kind == EventKind.COMPACTED):
        return
    if event.transcript and os.path.isfile(event.transcript) and os.path.getsize(event.transcript):
        from handoff_drift.agents.brief.conversation import caught_up
        from handoff_drift.chat.log import ChatLog

        observed.recovered_words = caught_up(ChatLog(scene.store, event.session), scene.store, event).recovered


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
        if observed.task:
            _join_worktrees(scene, turn.first_writes(tool))
        has_rules = observed.task is not None or tool.meets_path_bans
        # With no turn behind it, a conversation has no time to compare the files' times with.
        starts_writing = has_rules and state.rested_at and turn.first_writes(tool)
        may_undo = any(conflict.deletes or conflict.restores for conflict in tool.conflicts)
        if starts_writing or may_undo:
            from handoff_drift.agents.world.survey import take_survey

            observed.survey = take_survey(scene, state, scene.places(tool.worktrees))
    elif event.kind == EventKind.TURN_ENDED and not event.still_working:
        if observed.task is None or not (turn.is_open or turn.worktrees):
            return
        from handoff_drift.agents.world.survey import look_at_turn

        look_at_turn(scene, state, observed)


def _join_worktrees(scene: Scene, roots: "list[str]") -> None:
    """Notes how another worktree stood before the task's first write there, so that `verify` examines it too."""
    for place in scene.places(roots):
        if place.is_away and not os.path.exists(place.joined):
            from handoff_drift.task.project import Project
            from handoff_drift.task.start import join

            join(Project(place))
