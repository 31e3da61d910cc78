"""The host-neutral state machine: one answer for each kind of event."""

import os
import zlib
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from handoff_drift.agents import messages
from handoff_drift.agents.compaction import on_compacted
from handoff_drift.agents.gate import Gatekeeper, load_gate
from handoff_drift.agents.guard import load_guard
from handoff_drift.agents.idle import note_tool
from handoff_drift.agents.marks import Marks, log_fault, take
from handoff_drift.agents.terms import hook_task
from handoff_drift.errors import DriftError
from handoff_drift.hosts.events import Answer, Event
from handoff_drift.task.atomic import locked
from handoff_drift.task.stored import drafts, load, remove_if_older, save
from handoff_drift.text.safe import one_line

if TYPE_CHECKING:
    from handoff_drift.hosts import Host

_KEPT_SECONDS = 14 * 24 * 3600
_REMEMBERED_CALLS = 12


def respond(host: "Host", marks: Marks, event: Event) -> Answer:
    try:
        if event.kind == "compacting":
            return _before_compaction(marks, event, host.LIMIT)
        if event.kind == "new":
            return _new_conversation(marks)
        if event.kind == "tool" and (refusal := _refusal(marks, event)):
            return Answer(refusal=refusal[0], user=refusal[1])
        with locked(marks.worktree.state("lock")):
            if event.kind == "compacted":
                return on_compacted(marks, event, host.LIMIT)
            return _once(marks, event, host.LIMIT) if event.kind == "tool" else _other(marks, event, host.LIMIT)
    except DriftError as error:
        log_fault(marks.worktree, event.name, error)
        # A damaged pin must not go unnoticed, but once for each compaction or conversation is enough.
        worth_telling = event.reaches_user and event.kind in ("new", "compacted")
        return Answer(user=f"drift could not restore the task: {one_line(str(error))}" if worth_telling else "")


def _before_compaction(marks: Marks, event: Event, limit: tuple[str, int]) -> Answer:
    task = hook_task(marks.worktree) if event.reaches_agent else None
    return Answer(
        context=messages.for_summariser(task.required, task.handoff.path, limit) if task and task.required else ""
    )


def _new_conversation(marks: Marks) -> Answer:
    _prune(marks)
    task = hook_task(marks.worktree)
    if not task.required:
        return Answer()
    if task.pin:
        title, since = task.handoff.title or task.pin.title, datetime.fromisoformat(task.pin.at)
    else:
        modified = os.path.getmtime(os.path.join(marks.worktree.root, task.handoff.path))
        title, since = task.handoff.title, datetime.fromtimestamp(modified, UTC)
    context, user = messages.new_conversation(task.handoff.path, title or task.handoff.path, since)
    return Answer(context=context, user=user)


def _prune(marks: Marks) -> None:
    """Old agents' state, the drafts of killed writers, and any hold under this conversation's own id."""
    take(marks.gate)
    state = Path(marks.worktree.state())
    remove_if_older([*state.glob("agents/*"), *drafts(state)], _KEPT_SECONDS)


def _refusal(marks: Marks, event: Event) -> tuple[str, str] | None:
    guard = load_guard(marks.worktree)
    if broken := guard.broken_rule(marks.worktree, event):
        return messages.protected(*broken)
    return messages.user_command(name) if (name := guard.user_command(event)) else None


def _once(marks: Marks, event: Event, limit: tuple[str, int]) -> Answer:
    """A host may run the same hook twice for one tool call. Both runs answer alike, and only one counts."""
    call = f"{event.call_id} {zlib.crc32(ascii(([e.path for e in event.edits], event.command)).encode())}"
    answers: dict[str, dict[str, str]] = {}
    with suppress(DriftError):
        answers = load(marks.answers, dict[str, dict[str, str]], "") or {}
    if event.call_id and call in answers:
        return Answer(**answers[call])
    gate = load_gate(marks)
    if gate is None:
        note_tool(marks, event)
        return Answer()
    keeper = Gatekeeper(gate, marks, limit)
    answer = keeper.finish(keeper.on_tool(event))
    save(marks.answers, dict([*answers.items(), (call, vars(answer))][-_REMEMBERED_CALLS:]))
    return answer


def _other(marks: Marks, event: Event, limit: tuple[str, int]) -> Answer:
    gate, answer = load_gate(marks), Answer()
    if event.kind == "stop" and not event.still_working:
        from handoff_drift.agents.stop import check_turn

        answer = check_turn(marks, event)
    if gate is None:
        return answer
    keeper = Gatekeeper(gate, marks, limit)
    if event.kind in ("said", "stop"):
        keeper.hear_transcript()
        keeper.hear([event.message])
    elif not gate.briefed:
        answer.context = keeper.brief()
    if event.kind == "stop" and gate.briefed and not gate.holding and not keeper.is_over:
        # With nothing held, the question is asked for one turn only.
        keeper.is_over = True
        if not gate.failures:
            keeper.note("not given")
    return keeper.finish(answer)
