"""One event's effect on a conversation."""

from handoff_drift.agents.loop import asking, hold, messages, turns
from handoff_drift.agents.loop.observed import Observed
from handoff_drift.agents.loop.state import AgentState, Conversation
from handoff_drift.agents.loop.transition import PageKind, PageOrder, Transition
from handoff_drift.hosts.events import Answer, Event, EventKind

_REMEMBERED_CALLS = 12


def step(state: Conversation, event: Event, observed: Observed) -> Transition:
    """Leaves its arguments as they are."""
    move = Transition(state.copy(), event)
    earlier = state.turn.answers.get(_call(event)) if event.kind == EventKind.BEFORE_TOOL else None
    if earlier and state.awaits(event, observed.tool):
        move.answer = Answer(**earlier["answer"])
        move.page = earlier["page"] and PageOrder(**earlier["page"])
    else:
        _on_event(move, event, observed)
        _deliver(move, event, observed)
        _remember_answer(move, event)
    if vars(move.agent) == vars(AgentState()):
        del move.state.agents[event.agent]
    return move


def _on_event(move: Transition, event: Event, observed: Observed) -> None:
    _follow_conversation(move, event, observed)
    turns.read_later(move.state, observed.recovered_words)
    if observed.words or event.kind == EventKind.PROMPTED:
        turns.on_message(move, event, observed)
    if move.state.awaits(event, observed.tool):
        hold.follow_task(move, observed)
        _on_work(move, event, observed)
    elif event.kind == EventKind.COMPACTED:
        hold.on_compacted(move, event, observed)
    elif event.kind == EventKind.COMPACTING and event.reaches_agent:
        move.page = PageOrder(PageKind.FOR_SUMMARISER)
    elif event.kind == EventKind.SUBAGENT_STARTED:
        move.agent.owed_rules = True


def _follow_conversation(move: Transition, event: Event, observed: Observed) -> None:
    state = move.state
    # Some hosts report no start. Theirs is the first message.
    is_unknown = not state.rested_at and not state.turn.is_running and event.agent == event.session
    if event.kind == EventKind.STARTED or (event.kind == EventKind.PROMPTED and is_unknown):
        _start(move, observed)
    elif state.restarts(event):
        state.started_at = observed.now
        state.rested_at = state.rested_at or observed.now
    if observed.task and state.joins(event, observed):
        state.home = observed.home
        if not state.belongs(observed):
            state.tasks.append(observed.task_key)
        move.claims_task = observed.task_is_unclaimed and state.started_at >= observed.task.agreed_at
    if move.agent.moves_on(event):
        move.agent.compaction_reports = {}


def _start(move: Transition, observed: Observed) -> None:
    state = move.state
    move.agent.due = None
    move.agent.owed_brief = False
    if state.started_at:
        return
    state.started_at = state.rested_at = observed.now
    if observed.task:
        state.owed_pointer = True
        move.tell_user(messages.open_task(observed.task, observed.now))
    elif observed.task_fault:
        move.tell_user(messages.unreadable_task(observed.task_fault))


def _on_work(move: Transition, event: Event, observed: Observed) -> None:
    if event.kind == EventKind.BEFORE_TOOL:
        _before_tool(move, event, observed)
    elif event.kind == EventKind.AFTER_TOOL:
        asking.on_tool_ran(move, event)
    elif event.kind == EventKind.BATCH_ENDED:
        hold.end_attempt(move)
    elif event.kind == EventKind.SAID:
        hold.hear(move, observed)
    elif event.kind == EventKind.TURN_ENDED:
        hold.on_turn_ended(move, observed)
        if not event.still_working:
            turns.on_turn_ended(move, event, observed)


def _before_tool(move: Transition, event: Event, observed: Observed) -> None:
    turns.learn_bans(move.state, observed.tool)
    if observed.tool.recitation is not None:
        hold.on_recite_command(move, event, observed)
        return
    # The hold comes first: a Yes to a question would let the call past it.
    hold.on_tool(move, event, observed)
    if not move.refuses:
        turns.on_write(move, observed)
        asking.on_tool(move, event, observed)


def _deliver(move: Transition, event: Event, observed: Observed) -> None:
    """Whatever is owed goes out with the first event that can carry it."""
    state, agent = move.state, move.agent
    if move.page is None and not move.refuses:
        if agent.can_be_briefed(event):
            hold.follow_task(move, observed)
            move.page = PageOrder(PageKind.BRIEF, messages.COMPACTED)
        elif agent.can_be_given_rules(event):
            move.page = PageOrder(PageKind.FOR_SUBAGENT)
        elif state.can_be_pointed(event):
            state.owed_pointer = False
            if observed.task:
                move.tell_agent(messages.pointer(observed.task))
    if move.page and move.page.kind in (PageKind.BRIEF, PageKind.FOR_SUBAGENT):
        agent.owed_brief = agent.owed_rules = False
    if agent.can_be_announced(event):
        agent.owed_notice = False
        move.announces_brief = True
    if state.can_notify(event):
        move.answer.user = "\n".join(dict.fromkeys(state.notices))
        state.notices = []


def _remember_answer(move: Transition, event: Event) -> None:
    turn, answer = move.state.turn, move.answer
    decided = move.refuses or answer.question or move.record.recitations
    if event.kind == EventKind.BEFORE_TOOL and event.call_id and decided:
        turn.answers[_call(event)] = {"answer": vars(answer).copy(), "page": move.page and vars(move.page).copy()}
        turn.answers = dict(list(turn.answers.items())[-_REMEMBERED_CALLS:])


def _call(event: Event) -> str:
    return f"{event.call_id} {asking.content_digest(event)}"
