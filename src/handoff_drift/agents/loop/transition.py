"""What a step returns: the new state, the answer, and what the hook has to compose and record."""

from handoff_drift.agents.loop.observed import Judged
from handoff_drift.agents.loop.state import AgentState, Conversation
from handoff_drift.hosts.events import Answer, Event

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_MOST_NOTICES = 8


class PageKind:
    # After a compaction: the rules, the user's words and the changed files.
    BRIEF = "brief"
    # Only the rules that are still to be recited.
    REMINDER = "reminder"
    FOR_SUBAGENT = "subagent"
    FOR_SUMMARISER = "summariser"


class PageOrder:
    """A long text for the agent. It takes the handoff, the chat and git to write one, so a step only orders it."""

    def __init__(self, kind: str, opening: str = "", faults: "Sequence[str]" = (), refuses: bool = False) -> None:
        self.kind = kind
        self.opening = opening
        self.faults = faults
        # It is the reason for refusing the tool call, rather than context.
        self.refuses = refuses


class RecordUpdate:
    """What goes into the task's record."""

    def __init__(self) -> None:
        self.new_compaction = False
        self.recitations: list[Judged] = []
        self.hold_lifted = False
        self.recitation_not_given = False
        self.approved: list[str] = []
        self.approved_deletions: list[str] = []
        self.overridden = 0

    @property
    def is_empty(self) -> bool:
        return not any(vars(self).values())


class Transition:
    def __init__(self, state: Conversation, event: Event) -> None:
        self.state = state
        self.agent: AgentState = state.agents.setdefault(event.agent, AgentState())
        self.answer = Answer()
        self.page: PageOrder | None = None
        # The user is to hear what the brief restores.
        self.announces_brief = False
        # This is the first conversation since the task was agreed.
        self.claims_task = False
        self.record = RecordUpdate()

    def tell_user(self, line: str) -> None:
        """With this answer if the host can show it, else with the next one that can."""
        self.state.notices = [*self.state.notices, line][-_MOST_NOTICES:]

    def tell_agent(self, line: str) -> None:
        self.answer.context = f"{self.answer.context}\n{line}".lstrip()

    @property
    def refuses(self) -> bool:
        return bool(self.answer.refusal) or (self.page is not None and self.page.refuses)
