"""The task and the bans in force, as they are cached for the idle hook."""

from handoff_drift import __version__
from handoff_drift.agents.loop.observed import OpenTask
from handoff_drift.task.place import Place
from handoff_drift.task.standing import standing_stamp
from handoff_drift.text.quick_json import read_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from handoff_drift.bans.ban import Ban

RULES_FILE = "rules.json"
FORMAT_VERSION = 1


class HookRules:
    def __init__(self) -> None:
        self.task: OpenTask | None = None
        # Why the task cannot be read.
        self.fault = ""
        # The handoff's name, even where there is none yet.
        self.handoff = ""
        # As stored: the task's bans, and those of each standing file.
        self.task_bans: list[dict[str, Any]] = []
        self.standing_bans: dict[str, list[dict[str, Any]]] = {}
        # The folder that each of those files speaks for, and the ones below the root that a call has come across.
        self.standing_folders: dict[str, str] = {}
        self.nested_files: list[str] = []
        self.uses_unpinned_bans = True
        # Of the files that all this was read from.
        self.stamp = ""

    @property
    def is_pinned(self) -> bool:
        return self.task is not None and self.task.pin_id is not None

    def current_stamp(self, place: Place) -> str:
        # Standing files that git ignores are only in the task's home, so that is where all are read.
        standing = standing_stamp(place.home.root, [*self.standing_bans, *self.nested_files])
        return f"{__version__} {place.home.root} {place.stamp(self.handoff)} {standing}"

    def as_stored(self) -> "dict[str, Any]":
        return {"version": FORMAT_VERSION, **vars(self), "task": self.task and vars(self.task)}


class BanSource:
    """The bans of the task, of the chat or of one standing file."""

    def __init__(self, name: str, bans: "list[Ban]", is_task: bool = False, is_chat: bool = False) -> None:
        self.name = name
        self.bans = bans
        self.is_task = is_task
        self.is_chat = is_chat


def cached_rules(place: Place) -> "HookRules | None":
    """As the last hook left them. None where there are none, or they are damaged."""
    rules = HookRules()
    try:
        stored = read_json(place.worktree.state(RULES_FILE))
        if stored["version"] != FORMAT_VERSION:
            return None
        vars(rules).update({name: stored[name] for name in vars(rules)})
        rules.task = stored["task"] and OpenTask(**stored["task"])
    except (OSError, ValueError, LookupError, TypeError):
        return None
    return rules
