"""Where an event happens, the conversation's stored state, and the first cheap look around."""

import os
import time

from handoff_drift.agents.faults import log_fault
from handoff_drift.agents.loop.observed import Observed
from handoff_drift.agents.loop.state import FORMAT_VERSION, Conversation
from handoff_drift.agents.world.rules import HookRules, load_rules
from handoff_drift.git.worktree import Worktree, absolute, find_worktree
from handoff_drift.hosts.events import Event, EventKind
from handoff_drift.task.place import Place, find_place, likeliest_project, written_at
from handoff_drift.text.quick_json import read_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

# In the task's home. Its time is when a new conversation last took the task up.
CLAIMED = "claimed"


class Scene:
    rules: HookRules

    def __init__(self, event: Event, origin: Place) -> None:
        self.event = event
        self.cwd = absolute(event.cwd)
        # The checkout in which the host was started.
        self.origin = origin.worktree
        self.store = conversation_store(origin)
        # The checkout at hand and its task, once `glance` has followed the conversation there.
        self.place = origin

    def load_state(self) -> Conversation:
        try:
            return read_state(self.store, self.event.session)
        except (OSError, ValueError, LookupError, TypeError) as error:
            log_fault(self.origin, "reading the agent's state", error)
            remove_state(self.store, self.event.session)
            return Conversation()

    def glance(self, state: Conversation) -> Observed:
        """Enough to tell whether the event is idle."""
        self.place = find_place(self.cwd, came_from=state.home or self.event.project) or self.place
        self.rules = load_rules(self.place)
        observed = Observed(time.time())
        observed.task = task = self.rules.task
        observed.task_fault = self.rules.fault
        observed.home = self.place.home.root
        if task and not state.belongs(observed):
            claimed_at = written_at(self.place.home.state(CLAIMED)) or 0
            observed.task_is_unclaimed = claimed_at < task.agreed_at
            observed.takes_up_handoff = _takes_up(self.event, task.handoff)
        if self.event.kind == EventKind.BEFORE_TOOL and (self.event.edits or self.event.command):
            # Most other events would pay for the shell reader and the matcher, and use neither.
            from handoff_drift.agents.world.tool_use import read_tool_use

            observed.tool = read_tool_use(self, state)
            observed.takes_up_handoff |= observed.tool.recitation is not None
        return observed

    def places(self, roots: "Iterable[str]") -> "list[Place]":
        """The task's checkouts at these roots. A worktree may have been removed since the agent wrote in it."""
        worktrees = {root: find_worktree(root) for root in roots}
        return [Place(self.place.home, found) for root, found in worktrees.items() if found and found.root == root]


def find_scene(event: Event) -> "Scene | None":
    """None outside git."""
    if event.roots:
        event.project = likeliest_project(list(event.roots))
        event.cwd = event.cwd or event.project
    origin = (find_place(event.project) if event.project else None) or find_place(event.cwd or ".")
    # A linked worktree can outlive its git folder, which must not be made again.
    return Scene(event, origin) if origin and os.path.isdir(origin.worktree.git_dir) else None


def conversation_store(place: Place) -> Worktree:
    """Conversations move between worktrees, so their files lie in the git folder that all share."""
    return Worktree(place.home.root, place.home.common_dir)


def state_file(store: Worktree, session: str) -> str:
    return store.state("agents", f"{session}.state")


def read_state(store: Worktree, session: str) -> Conversation:
    try:
        stored = read_json(state_file(store, session))
    except FileNotFoundError:
        return Conversation()
    if stored["version"] != FORMAT_VERSION:
        raise ValueError(f"it is in format {stored['version']}, which another version of drift wrote")
    return Conversation.from_stored(stored)


def remove_state(store: Worktree, session: str) -> None:
    try:
        os.unlink(state_file(store, session))
    except FileNotFoundError:
        return


def _takes_up(event: Event, handoff: str) -> bool:
    texts = [*event.reads, *(edit.path for edit in event.edits), event.command or ""]
    if event.typed:
        texts.append(event.message)
    name = handoff.rpartition("/")[2]
    # A common name, such as tasks.md, is the handoff's only in the handoff's folder.
    sought = name if "handoff" in name.lower() else handoff
    return any(sought in text.replace("\\", "/") for text in texts)
