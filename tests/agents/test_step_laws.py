"""Laws of the loop, on seeded random histories. `step` is pure, so no repository and no process is needed."""

import json
import random

import pytest

from handoff_drift.agents.loop import hold
from handoff_drift.agents.loop.observed import Conflict, Judged, Observed, OpenTask, Survey, ToolUse, TurnFinding
from handoff_drift.agents.loop.state import Conversation
from handoff_drift.agents.loop.step import step
from handoff_drift.hosts.events import Event, EventKind

SEEDS = range(12)
KINDS = [value for name, value in vars(EventKind).items() if name.isupper()]
FILES = ["/shop/legacy/old.py", "/shop/legacy/older.py", "/shop/src/a.py"]
ABILITIES = ("reaches_agent", "reaches_user", "can_ask", "can_swap", "can_send_back", "ends_batches")


def with_fields(value, **fields):
    vars(value).update(fields)
    return value


class World:
    """Plays any host, any user and any agent."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.state = Conversation()
        self.now = 1000.0
        self.calls = 0
        self.task = self.some_task()

    def chance(self, share=0.5):
        return self.random.random() < share

    def some_task(self):
        pin_id = self.random.choice(["p1", "p1", "p2", None])
        task = OpenTask(pin_id=pin_id, title="T", handoff="h.md", rules=2, holds_edits=bool(pin_id), agreed_at=self.now)
        return task if self.chance(0.9) else None

    def event(self, kind, subagent="", **fields):
        self.calls += 1
        event = Event(kind, kind, "/shop", "s", subagent)
        return with_fields(event, call_id=f"c{self.calls}", **fields)

    def observed(self, **fields):
        return with_fields(Observed(self.now), task=self.task, home="/shop", **fields)

    def some_event(self):
        self.now += self.random.choice([0.01, 0.01, 1, 5])
        if self.chance(0.01):
            self.task = self.some_task()
        kind = self.random.choice([*KINDS, *[EventKind.BEFORE_TOOL] * 8])
        event = self.event(kind, self.random.choice(["", "", "", "a1"]), **{name: self.chance() for name in ABILITIES})
        event.occasion = self.random.choice(["", "t1", "t2"])
        observed = self.observed(task_is_unclaimed=self.chance(0.1), takes_up_handoff=self.chance(0.1))
        if kind == EventKind.PROMPTED and self.chance(0.8):
            observed.words = ["Go on."]
        elif kind == EventKind.BEFORE_TOOL:
            self.add_tool(observed)
        elif kind == EventKind.AFTER_TOOL:
            event.call_id = self.random.choice([*self.state.turn.questions, "other"])
        elif kind == EventKind.TURN_ENDED:
            self.add_findings(observed)
        return event, observed

    def add_tool(self, observed):
        tool = observed.tool = ToolUse()
        if self.chance(0.15):
            tool.recitation = "..."
            observed.recitations = [with_fields(Judged(), passes=self.chance(0.3), faults=["missing"])]
            return
        tool.needs_the_rules, tool.buries_recitation = self.chance(), self.chance(0.05)
        tool.worktrees = ["/shop"] if self.chance() else []
        tool.conflicts = [self.conflict(file, self.chance()) for file in FILES if self.chance(0.15)]

    def conflict(self, file, is_binding):
        conflict = Conflict(f"change {file}", "Keep out.", "the pin" if is_binding else "the chat", is_binding)
        return with_fields(conflict, file=file, protected_path=file)

    def add_findings(self, observed):
        survey = observed.survey = Survey()
        observed.findings = []
        for file in FILES:
            survey.changed_at[file], survey.worktree_of[file] = self.now - self.random.choice([0, 3, 50]), "/shop"
            if self.chance():
                observed.findings.append(with_fields(TurnFinding(file, file, file, file), is_breach=True))

    def take(self, event, observed):
        move = step(self.state, event, observed)
        self.state = move.state
        return move

    def history(self, length=400):
        """Yields the state before each event, the event, what was observed, and the transition."""
        for _ in range(length):
            before, (event, observed) = self.state, self.some_event()
            yield before, event, observed, self.take(event, observed)


def as_json(state):
    return json.dumps(state.as_stored())


def effects(move):
    page = move.page and vars(move.page)
    return vars(move.answer), page, move.announces_brief, move.claims_task, move.record.is_empty


@pytest.mark.parametrize("seed", SEEDS)
def test_a_step_leaves_its_state_alone_and_is_the_same_after_storing(seed):
    world = World(seed)
    for _ in range(400):
        event, observed = world.some_event()
        before, stored = world.state, as_json(world.state)
        move = world.take(event, observed)
        again = step(Conversation.from_stored(json.loads(stored)), event, observed)
        assert as_json(before) == stored
        assert (as_json(again.state), effects(again)) == (as_json(move.state), effects(move))


@pytest.mark.parametrize("seed", SEEDS)
def test_an_idle_event_is_one_that_a_step_would_ignore(seed):
    idle = [entry for entry in World(seed).history() if entry[0].is_idle(entry[1], entry[2])]
    assert len(idle) > 20
    for before, _, _, move in idle:
        assert as_json(move.state) == as_json(before)
        assert not any(vars(move.answer).values()) and effects(move)[1:] == (None, False, False, True)


@pytest.mark.parametrize("seed", SEEDS)
def test_an_answer_asks_of_the_host_only_what_it_can_do(seed):
    for _, event, _, move in World(seed).history():
        answer = move.answer
        assert sum(map(bool, (move.refuses, answer.question, answer.instead))) <= 1
        assert event.can_ask or not answer.question
        assert event.can_swap or not answer.instead
        assert event.reaches_user or not (answer.user or move.announces_brief)
        assert event.reaches_agent or not (answer.context or (move.page and not move.page.refuses))
        may_refuse = event.kind == EventKind.BEFORE_TOOL or (event.kind == EventKind.TURN_ENDED and event.can_send_back)
        assert may_refuse or not move.refuses


@pytest.mark.parametrize("ends_batches", [True, False])
@pytest.mark.parametrize("seed", SEEDS)
def test_no_history_traps_an_agent_that_keeps_trying(seed, ends_batches):
    """Even one that never recites, on a host that reports nothing else, with no one there to ask."""
    world = World(seed)
    for _ in range(10):
        list(world.history(40))
        tool = with_fields(ToolUse(), needs_the_rules=True, conflicts=[world.conflict(FILES[0], is_binding=False)])
        tries = (
            world.take(world.event(EventKind.BEFORE_TOOL, ends_batches=ends_batches), world.observed(tool=tool))
            for _ in range(hold.MOST_ATTEMPTS * hold.MOST_CALLS_IN_ATTEMPT + 2)
        )
        assert any(not move.refuses for move in tries)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_right_recitation_always_ends_the_hold(seed):
    world = World(seed)
    for _ in range(20):
        list(world.history(20))
        recitation = world.observed(
            tool=with_fields(ToolUse(), recitation="..."), recitations=[with_fields(Judged(), passes=True)]
        )
        edit = world.observed(tool=with_fields(ToolUse(), needs_the_rules=True))
        assert not any(world.take(world.event(EventKind.BEFORE_TOOL), seen).refuses for seen in (recitation, edit))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_turn_always_ends_though_the_host_never_says_that_it_was_sent_back(seed):
    world = World(seed)
    for round in range(20):
        list(world.history(20))
        sent_back = []
        for attempt in range(2):
            writes = world.observed(tool=with_fields(ToolUse(), worktrees=["/shop"]))
            world.take(world.event(EventKind.BEFORE_TOOL), writes)
            file = f"/shop/legacy/{round}-{attempt}.py"
            finding = with_fields(TurnFinding(file, file, file, file), is_breach=True)
            survey = with_fields(Survey(), changed_at={file: world.now}, worktree_of={file: "/shop"})
            ended = world.observed(findings=[finding], survey=survey)
            sent_back.append(world.take(world.event(EventKind.TURN_ENDED), ended).refuses)
        assert not all(sent_back)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_binding_rule_gives_way_only_to_a_yes_and_no_one_is_asked_twice(seed):
    asked, approved = {}, set()
    for _, event, observed, move in World(seed).history(1000):
        keys = {conflict.key for conflict in observed.tool.conflicts}
        if observed.words or event.kind == EventKind.TURN_ENDED:
            asked = {call: set() for call in asked}
        if event.kind == EventKind.AFTER_TOOL:
            approved.update(move.record.approved)
        if move.answer.question:
            raised = set(move.state.turn.questions[event.call_id])
            assert raised <= keys and not any(raised & earlier for earlier in asked.values())
            asked[event.call_id] = raised
        elif not move.refuses:
            mendable = {*approved, *move.state.turn.sent_back_over}
            assert all(conflict.file in mendable for conflict in observed.tool.conflicts if conflict.is_binding)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_twin_of_a_doubled_call_decides_alike_and_counts_nothing(seed):
    for _, event, observed, move in World(seed).history():
        if event.kind in (EventKind.BEFORE_TOOL, EventKind.COMPACTED, EventKind.AFTER_TOOL):
            twin = step(move.state, event, observed)
            assert twin.record.is_empty
            if not move.record.hold_lifted:
                assert (twin.refuses, twin.answer.question) == (move.refuses, move.answer.question)
