"""All that the loop remembers of one conversation, and the conditions under which an event changes it.

Each condition is written once, here. `step` acts on them, and `is_idle` says that none of them holds.
"""

from handoff_drift.hosts.events import Event, EventKind

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from handoff_drift.agents.loop.observed import Observed, ToolUse

FORMAT_VERSION = 1

_ALWAYS_STEP = (
    EventKind.STARTED,
    EventKind.SUBAGENT_STARTED,
    EventKind.PROMPTED,
    EventKind.COMPACTING,
    EventKind.COMPACTED,
)
# These come with a compaction or the start of a conversation, and show no work by the agent.
_NO_WORK = (EventKind.STARTED, EventKind.RESUMED, EventKind.HEARD)


class DueRecitation:
    """From a compaction to the recitation that ends it."""

    def __init__(self, holds_edits: bool = False) -> None:
        self.holds_edits = holds_edits
        self.recited: list[str] = []
        self.failures = 0
        # The held calls of one message from the model are one attempt.
        self.attempts = 0
        self.calls_in_attempt = 0
        self.last_held_at = 0.0
        # How far the transcript is read, whether the compaction has shown up in it, and the messages judged so far.
        self.transcript_offset = 0
        self.past_compaction = False
        self.judged: list[str] = []

    def holds(self, tool: "ToolUse") -> bool:
        return self.holds_edits and tool.needs_the_rules


class AgentState:
    """The main agent's, or a subagent's. Each has a context of its own to lose."""

    def __init__(self) -> None:
        self.due: DueRecitation | None = None
        # After a compaction: the agent has not had its brief; the user has not been told.
        self.owed_brief = False
        self.owed_notice = False
        # A new subagent has not had the rules.
        self.owed_rules = False
        # The host's events about the latest compaction, with their occasions, until the agent works again.
        self.compaction_reports: dict[str, str] = {}
        self.last_compaction = ""

    def missed_compaction(self, event: Event) -> bool:
        return event.last_compaction not in ("", self.last_compaction)

    def reports_again(self, event: Event) -> bool:
        """Events about one compaction follow each other with no work between, and each kind names one occasion."""
        return bool(self.compaction_reports) and self.compaction_reports.get(event.name) in (None, event.occasion)

    def moves_on(self, event: Event) -> bool:
        return bool(self.compaction_reports) and event.kind not in (*_NO_WORK, EventKind.COMPACTED)

    def can_be_briefed(self, event: Event) -> bool:
        return self.owed_brief and event.reaches_agent and event.kind != EventKind.COMPACTING

    def can_be_given_rules(self, event: Event) -> bool:
        return self.owed_rules and event.reaches_agent

    def can_be_announced(self, event: Event) -> bool:
        return self.owed_notice and event.reaches_user and event.kind != EventKind.COMPACTING

    @property
    def is_in_attempt(self) -> bool:
        return self.due is not None and self.due.calls_in_attempt > 0


class Turn:
    """From a message to the end of the agent's answer, subagents included."""

    def __init__(self) -> None:
        self.is_open = False
        self.occasion = ""
        self.compacted = False
        # What the user typed in it, which may ask for something that a ban forbids.
        self.requests: list[str] = []

        # The keys of the conflicts that were raised, and of those that may now go ahead.
        self.stopped: list[str] = []
        self.allowed: list[str] = []
        # By tool call: the conflicts that wait for the person's answer, each with its pinned path, if it has one,
        # and whether it deletes that.
        self.questions: dict[str, dict[str, dict[str, Any]]] = {}
        # By tool call: the answer that it got. A host may run a hook twice, and both runs must answer alike.
        self.answers: dict[str, dict[str, Any]] = {}

        # When the agent first may have written, and in which checkouts it has since.
        self.writing_since: float | None = None
        self.worktrees: list[str] = []
        # Those that were surveyed first, and the uncommitted work of others that they held, with its time.
        self.surveyed: list[str] = []
        self.others_work: dict[str, float] = {}
        # The files that the agent was sent back to mend.
        self.sent_back_over: list[str] = []

    def requests_in_force(self, messages_read: "Mapping[str, object]") -> "list[str]":
        """A ban outranks what was asked for before it."""
        banning = [at for at, message in enumerate(self.requests) if messages_read.get(message)]
        return self.requests[max(banning, default=0) :]

    def first_writes(self, tool: "ToolUse") -> "list[str]":
        return [root for root in tool.worktrees if root not in self.worktrees]

    @property
    def is_running(self) -> bool:
        return self.is_open or self.compacted or bool(self.stopped or self.worktrees or self.sent_back_over)


class Conversation:
    def __init__(self) -> None:
        self.version = FORMAT_VERSION
        # When it was started or resumed. Zero if it was running before drift first heard of it.
        self.started_at = 0.0
        # The keys of the tasks that it has taken up, and the worktree in which the latest lives.
        self.tasks: list[str] = []
        self.home = ""
        self.owed_pointer = False
        self.compactions = 0
        # The user waits for the hook on a message, so its bans are read at the agent's next edit or command.
        self.unread_messages: list[str] = []
        self.chat_bans: list[dict[str, Any]] = []
        # Lines for the user that no event has been able to show yet.
        self.notices: list[str] = []

        # When its last turn ended. Whatever changes until it writes again is someone else's doing.
        self.rested_at = 0.0
        # The files whose uncommitted changes are all its own, and the file of each finding that it has raised.
        self.own_files: list[str] = []
        self.raised: dict[str, str] = {}

        self.turn = Turn()
        self.agents: dict[str, AgentState] = {}

    def agent(self, event: Event) -> AgentState:
        return self.agents.get(event.agent) or AgentState()

    def belongs(self, observed: "Observed") -> bool:
        return observed.task_key in self.tasks

    def joins(self, event: Event, observed: "Observed") -> bool:
        """The conversation running at the pin, the first after it, and any that takes up the handoff."""
        if observed.task is None or event.kind in _NO_WORK:
            return False
        if self.belongs(observed):
            # It has come back to an earlier task.
            return self.home != observed.home
        return self.started_at < observed.task.agreed_at or observed.task_is_unclaimed or observed.takes_up_handoff

    def restarts(self, event: Event) -> bool:
        return event.kind == EventKind.RESUMED and not self.turn.is_running

    def can_be_pointed(self, event: Event) -> bool:
        return self.owed_pointer and event.reaches_agent and event.agent == event.session

    def can_notify(self, event: Event) -> bool:
        return bool(self.notices) and event.reaches_user and event.kind != EventKind.COMPACTING

    def is_idle(self, event: Event, observed: "Observed") -> bool:
        """True only if a step would change nothing and say nothing."""
        if event.kind in _ALWAYS_STEP or event.heard:
            return False
        agent = self.agent(event)
        conditions = (
            agent.missed_compaction(event),
            agent.moves_on(event),
            agent.can_be_briefed(event),
            agent.can_be_given_rules(event),
            agent.can_be_announced(event),
            self.joins(event, observed),
            self.restarts(event),
            self.can_be_pointed(event),
            self.can_notify(event),
            self.awaits(event, observed.tool),
        )
        return not any(conditions)

    def awaits(self, event: Event, tool: "ToolUse") -> bool:
        """Whether an event that comes all the time matters this time."""
        agent = self.agent(event)
        if event.kind == EventKind.BEFORE_TOOL:
            is_gated = agent.due is not None and (agent.due.holds(tool) or tool.buries_recitation)
            is_news = bool(tool.conflicts or tool.messages_read or self.turn.first_writes(tool))
            return is_gated or is_news or tool.recitation is not None
        if event.kind == EventKind.AFTER_TOOL:
            return bool(self.turn.questions)
        if event.kind == EventKind.BATCH_ENDED:
            return agent.is_in_attempt
        if event.kind == EventKind.SAID:
            return agent.due is not None
        return event.kind == EventKind.TURN_ENDED and (agent.due is not None or self.turn.is_running)

    def as_stored(self) -> "dict[str, Any]":
        agents = {name: vars(agent) | {"due": agent.due and vars(agent.due)} for name, agent in self.agents.items()}
        return vars(self) | {"turn": vars(self.turn), "agents": agents}

    @classmethod
    def from_stored(cls, stored: "Mapping[str, Any]") -> "Conversation":
        """It shares no list or table with `stored`. Raises LookupError or TypeError where that is damaged."""
        state = cls()
        _fill(state, {**stored, "turn": state.turn, "agents": {}})
        _fill(state.turn, stored["turn"])
        for name, fields in dict(stored["agents"]).items():
            agent = state.agents[name] = AgentState()
            _fill(agent, fields)
            if fields["due"] is not None:
                agent.due = DueRecitation()
                _fill(agent.due, fields["due"])
        return state

    def copy(self) -> "Conversation":
        return self.from_stored(self.as_stored())


def _fill(part: object, stored: "Mapping[str, Any]") -> None:
    for name, default in vars(part).items():
        value = stored[name]
        if default is not None and not isinstance(value, type(default)):
            raise TypeError(f"{name} is of the wrong type")
        setattr(part, name, value.copy() if isinstance(value, (list, dict)) else value)
