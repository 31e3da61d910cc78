"""What the hooks know of a task and a conversation, for a status line. It is read often, so it imports no library."""

from handoff_drift.agents.loop.observed import OpenTask
from handoff_drift.agents.loop.state import AgentState, Conversation
from handoff_drift.agents.world.scene import conversation_store, load_rules, read_state
from handoff_drift.hosts.events import file_name
from handoff_drift.task.place import Place, find_place, record_path
from handoff_drift.text.quick_json import read_json


class HookStatus:
    def __init__(self, task: "OpenTask | None", fault: str) -> None:
        self.task = task
        # Why the task cannot be read.
        self.fault = fault
        # The conversation's where one is named, else the task's.
        self.compactions = 0
        # A result from the task's record, such as "passed". Empty before the first.
        self.last_recitation = ""
        self.is_holding = False


def hook_status(origin: Place, session: str = "") -> HookStatus:
    """Whatever cannot be read counts as not there."""
    session = session and file_name(session)
    state = _conversation(origin, session) if session else None
    place = (state and state.home and find_place(origin.worktree.root, came_from=state.home)) or origin
    rules = load_rules(place)
    status = HookStatus(rules.task, rules.fault)
    if rules.task:
        _add_record(status, record_path(place.home, rules.task.pin_id))
    if state:
        status.compactions = state.compactions
        due = state.agents.get(session, AgentState()).due
        status.is_holding = bool(due and due.holds_edits and rules.task and rules.task.holds_edits)
    return status


def _conversation(origin: Place, session: str) -> "Conversation | None":
    try:
        return read_state(conversation_store(origin), session)
    except (OSError, ValueError, LookupError, TypeError):
        return None


def _add_record(status: HookStatus, path: str) -> None:
    try:
        record = read_json(path)
        status.compactions = int(record["compactions"])
        status.last_recitation = str(record["recitations"][-1]["result"])
    except (OSError, ValueError, LookupError, TypeError):
        return
