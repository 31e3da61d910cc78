"""Before a rule is broken: ask the person, or refuse where no one can be asked. Never twice in a turn."""

import zlib

from handoff_drift.agents.loop import messages
from handoff_drift.agents.loop.observed import Conflict, Observed
from handoff_drift.agents.loop.transition import Transition
from handoff_drift.agents.loop.turns import undoes_own_breach
from handoff_drift.hosts.events import Event


def on_tool(move: Transition, event: Event, observed: Observed) -> None:
    turn = move.state.turn
    for conflict in observed.tool.conflicts:
        if conflict.standstill and conflict.requested:
            move.state.chat_bans = [ban for ban in move.state.chat_bans if ban != conflict.standstill]
    conflicts = [conflict for conflict in observed.tool.conflicts if not _may_go_ahead(move, conflict, observed)]
    if not conflicts:
        return
    repeats = [conflict for conflict in conflicts if conflict.key in turn.stopped]
    if event.can_ask and repeats:
        move.answer.refusal = messages.not_approved(repeats)
    elif event.can_ask:
        _ask(move, event, conflicts)
    elif binding := [conflict for conflict in conflicts if conflict.is_binding]:
        move.answer.refusal = messages.refused(conflicts)
        move.tell_user(messages.refused_for_user(binding[0]))
    elif len(repeats) < len(conflicts):
        turn.stopped += [conflict.key for conflict in conflicts]
        move.answer.refusal = f"{messages.refused(conflicts)} {messages.MAY_REPEAT}"
    else:
        # drift may have misread the rule, and no guess may trap an agent.
        turn.allowed += [conflict.key for conflict in conflicts]
        move.record.overridden += 1
        move.tell_user(messages.went_ahead(conflicts[0]))


def on_tool_ran(move: Transition, event: Event) -> None:
    """A host reports nothing after a No, so the tool's running is the only sign of a Yes. That ends a standstill."""
    approved = move.state.turn.questions.pop(_question_id(event), {})
    move.state.turn.allowed += approved
    move.state.chat_bans = [ban for ban in move.state.chat_bans if repr(ban) not in approved]
    protected = [asked for asked in approved.values() if asked["path"]]
    move.record.approved += [asked["path"] for asked in protected]
    move.record.approved_deletions += [asked["path"] for asked in protected if asked["deletes"]]


def content_digest(event: Event) -> str:
    content = ascii([event.command, *(edit.path for edit in event.edits)])
    return f"{zlib.crc32(content.encode()):08x}"


def _may_go_ahead(move: Transition, conflict: Conflict, observed: Observed) -> bool:
    if conflict.key in move.state.turn.allowed:
        return True
    if conflict.requested and not conflict.is_binding:
        return True
    return undoes_own_breach(move.state, conflict, observed.survey)


def _ask(move: Transition, event: Event, conflicts: "list[Conflict]") -> None:
    turn = move.state.turn
    turn.stopped += [conflict.key for conflict in conflicts]
    turn.questions[_question_id(event)] = {
        conflict.key: {"path": conflict.protected_path, "deletes": conflict.deletes} for conflict in conflicts
    }
    move.answer.question = messages.question(conflicts)


def _question_id(event: Event) -> str:
    return event.call_id or content_digest(event)
