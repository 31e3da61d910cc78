"""The task and the bans in force, from a cache that follows the pin, the handoff, the settings and standing files."""

from handoff_drift import __version__
from handoff_drift.agents.loop.observed import OpenTask
from handoff_drift.task.place import Place
from handoff_drift.task.standing import nested_files, standing_stamp
from handoff_drift.text.quick_json import read_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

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


def load_rules(place: Place) -> HookRules:
    rules = _cached_rules(place)
    if rules and rules.stamp == rules.current_stamp(place):
        return rules
    return _read_again(place, rules or HookRules())


def with_nested_files(rules: HookRules, place: Place, folders: "Iterable[str]") -> HookRules:
    """Searching the whole tree for standing files would be slow, so a folder's are read when a call goes there."""
    found = {path for folder in folders for path in nested_files(place.home.root, folder)}
    if found.issubset(rules.nested_files):
        return rules
    rules.nested_files = sorted(found.union(rules.nested_files))
    return _read_again(place, rules)


def _read_again(place: Place, known: HookRules) -> HookRules:
    # This brings in the libraries.
    from handoff_drift.agents.world.read_rules import read_rules

    return read_rules(place, known)


def _cached_rules(place: Place) -> "HookRules | None":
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
