"""Where an event happens, the rules there, and the conversation's stored state."""

import os

from handoff_drift.agents.faults import log_fault
from handoff_drift.agents.loop.state import FORMAT_VERSION, Conversation
from handoff_drift.agents.world.rules import HookRules, cached_rules
from handoff_drift.git.worktree import Worktree, absolute, find_worktree
from handoff_drift.hosts.events import Event
from handoff_drift.task.place import Place, find_place, likeliest_project
from handoff_drift.task.standing import nested_files
from handoff_drift.text.quick_json import read_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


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

    def add_nested_files(self, folders: "Iterable[str]") -> None:
        """Searching the whole tree for standing files would be slow, so a folder's are read when a call goes there."""
        found = {path for folder in folders for path in nested_files(self.place.home.root, folder)}
        if not found.issubset(self.rules.nested_files):
            self.rules.nested_files = sorted(found.union(self.rules.nested_files))
            self.rules = _read_again(self.place, self.rules)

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


def load_rules(place: Place) -> HookRules:
    """From the cache, unless the pin, the handoff, the settings or a standing file has changed."""
    rules = cached_rules(place)
    if rules and rules.stamp == rules.current_stamp(place):
        return rules
    return _read_again(place, rules or HookRules())


def _read_again(place: Place, known: HookRules) -> HookRules:
    # This brings in the libraries.
    from handoff_drift.agents.world.read_rules import read_rules

    return read_rules(place, known)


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
