"""The first cheap look around: enough to tell whether an event is idle."""

import time

from handoff_drift.agents.loop.observed import Observed
from handoff_drift.agents.loop.state import Conversation
from handoff_drift.agents.world.scene import Scene, load_rules
from handoff_drift.hosts.events import Event, EventKind
from handoff_drift.task.place import find_place, written_at

# In the task's home. Its time is when a new conversation last took the task up.
CLAIMED = "claimed"


def glance(scene: Scene, state: Conversation) -> Observed:
    scene.place = find_place(scene.cwd, came_from=state.home or scene.event.project) or scene.place
    scene.rules = load_rules(scene.place)
    observed = Observed(time.time())
    observed.task = task = scene.rules.task
    observed.task_fault = scene.rules.fault
    observed.home = scene.place.home.root
    if task and not state.belongs(observed):
        claimed_at = written_at(scene.place.home.state(CLAIMED)) or 0
        observed.task_is_unclaimed = claimed_at < task.agreed_at
        observed.takes_up_handoff = _takes_up(scene.event, task.handoff)
    if scene.event.kind == EventKind.BEFORE_TOOL and (scene.event.edits or scene.event.command):
        # Most other events would pay for the shell reader and the matcher, and use neither.
        from handoff_drift.agents.world.tool_use import read_tool_use

        observed.tool = read_tool_use(scene, state)
        observed.takes_up_handoff |= observed.tool.recitation is not None
    return observed


def _takes_up(event: Event, handoff: str) -> bool:
    texts = [*event.reads, *(edit.path for edit in event.edits), event.command or ""]
    if event.typed:
        texts.append(event.message)
    name = handoff.rpartition("/")[2]
    # A common name, such as tasks.md, is the handoff's only in the handoff's folder.
    sought = name if "handoff" in name.lower() else handoff
    return any(sought in text.replace("\\", "/") for text in texts)
