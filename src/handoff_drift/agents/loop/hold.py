"""From a compaction to the recitation that ends it."""

from handoff_drift.agents.loop import messages
from handoff_drift.agents.loop.observed import Judged, Observed
from handoff_drift.agents.loop.state import DueRecitation
from handoff_drift.agents.loop.transition import PageKind, PageOrder, Transition
from handoff_drift.hosts.events import Event

MOST_FAILURES = 3
MOST_ATTEMPTS = 10
# On a host that reports no end of a batch, this many seconds between held calls mean that the model has answered.
PAUSE = 2.0
# So that an attempt whose end is never reported cannot go on for ever.
MOST_CALLS_IN_ATTEMPT = 25

_WAY_OUT = messages.way_out(MOST_FAILURES, MOST_ATTEMPTS)


def on_compacted(move: Transition, event: Event, observed: Observed) -> None:
    """However many events the host sends about one compaction, it counts once."""
    agent = move.agent
    if not agent.reports_again(event):
        agent.compaction_reports = {}
        agent.owed_brief = agent.owed_notice = True
        agent.due = None
        if event.agent == event.session:
            move.state.compactions += 1
        move.state.turn.compacted = True
        move.state.turn.answers = {}
        move.state.owed_pointer = False
        if observed.task and move.state.belongs(observed):
            move.record.new_compaction = True
            agent.due = DueRecitation(observed.task.holds_edits)
            agent.due.transcript_offset = observed.transcript_offset or 0
            agent.due.past_compaction = event.summary_on_disk
        elif observed.task_fault:
            move.tell_user(messages.unreadable_task(observed.task_fault))
    agent.compaction_reports[event.name] = event.occasion
    agent.last_compaction = event.last_compaction or agent.last_compaction


def follow_task(move: Transition, observed: Observed) -> None:
    """The user may have closed the task or pinned it again since the compaction."""
    due = move.agent.due
    if due is None:
        return
    if observed.task is None or not move.state.belongs(observed):
        move.agent.due = None
    elif not observed.task.holds_edits:
        due.holds_edits = False


def on_tool(move: Transition, event: Event, observed: Observed) -> None:
    tool = observed.tool
    hear(move, observed)
    _lift_if_spent(move)
    due = move.agent.due
    if due is None:
        return
    if due.holds(tool) or (due.holds_edits and tool.buries_recitation):
        _count_attempt(due, event, observed.now)
        faults = observed.recitations[-1].faults if observed.recitations else ()
        opening = messages.RECITE_ALONE if tool.buries_recitation else messages.HELD
        if faults:
            opening = f"{opening} {messages.DIFFERS}"
        # The calls of one attempt come together, and one line about them is enough.
        for_user = f"{messages.HELD_FOR_USER} {_WAY_OUT}" if due.calls_in_attempt == 1 else ""
        _refuse(move, PageOrder(PageKind.REMINDER, opening, faults), for_user)
    elif tool.buries_recitation and event.reaches_agent:
        move.tell_agent(messages.RECITE_ALONE)


def on_recite_command(move: Transition, event: Event, observed: Observed) -> None:
    """A recitation is judged whenever it comes, so one after a lifted hold counts too."""
    if not observed.recitations:
        return
    judged = observed.recitations[-1]
    due = move.agent.due = move.agent.due or DueRecitation()
    _take(move, due, judged)
    page = PageOrder(PageKind.REMINDER, messages.DIFFERS, judged.faults)
    if not judged.passes and due.holds_edits:
        _refuse(move, page, f"{messages.refused_recitation(len(judged.faults))} {_WAY_OUT}")
        return
    if event.can_swap:
        move.answer.instead = messages.ACCEPTED if judged.passes else messages.NOTED
    if event.reaches_agent and not judged.passes:
        move.page = page
    elif event.reaches_agent and (judged.changes or judged.remarks):
        move.tell_agent(messages.USER_WAS_TOLD)


def hear(move: Transition, observed: Observed) -> None:
    """A recitation in a plain message counts."""
    due = move.agent.due
    if due is None:
        return
    if observed.transcript_offset is not None:
        due.transcript_offset = observed.transcript_offset
        due.past_compaction |= observed.transcript_compacted
    for judged in observed.recitations:
        if move.agent.due:
            due.judged.append(judged.digest)
            _take(move, due, judged)


def on_turn_ended(move: Transition, observed: Observed) -> None:
    hear(move, observed)
    end_attempt(move)
    due = move.agent.due
    if due and not due.holds_edits and not move.agent.owed_brief:
        # With nothing held, the question stands for one turn only.
        move.agent.due = None
        move.record.recitation_not_given = not due.failures


def end_attempt(move: Transition) -> None:
    if move.agent.due:
        move.agent.due.calls_in_attempt = 0


def _take(move: Transition, due: DueRecitation, judged: Judged) -> None:
    move.record.recitations.append(judged)
    if judged.changes or judged.remarks:
        move.tell_user(messages.agent_said(judged))
    due.recited = list(judged.recited)
    if judged.passes:
        move.agent.due = None
    else:
        due.failures += 1


def _count_attempt(due: DueRecitation, event: Event, now: float) -> None:
    paused = not event.ends_batches and now - due.last_held_at >= PAUSE
    if paused or due.calls_in_attempt >= MOST_CALLS_IN_ATTEMPT:
        due.calls_in_attempt = 0
    if due.calls_in_attempt == 0:
        due.attempts += 1
    due.calls_in_attempt += 1
    due.last_held_at = now


def _refuse(move: Transition, page: PageOrder, for_user: str) -> None:
    page.refuses = True
    if move.agent.owed_brief:
        # A subagent, or an agent on a host with no other way, may get its brief only like this.
        page.kind = PageKind.BRIEF
    move.page = page
    if _lift_if_spent(move):
        page.opening = f"{page.opening} {messages.NO_LONGER_HELD}"
    elif for_user:
        move.tell_user(for_user)


def _lift_if_spent(move: Transition) -> bool:
    due = move.agent.due
    if due is None or not due.holds_edits:
        return False
    if due.failures >= MOST_FAILURES:
        move.tell_user(messages.lifted(f"{MOST_FAILURES} failed recitations"))
    elif due.attempts >= MOST_ATTEMPTS:
        move.tell_user(messages.lifted(f"{MOST_ATTEMPTS} held edits"))
    else:
        return False
    move.agent.due = None
    move.record.hold_lifted = True
    return True
