from contextlib import suppress

from handoff_drift.agents.terms import TERMS_FILE, Terms
from handoff_drift.agents.world.scene import Scene
from handoff_drift.errors import DriftError
from handoff_drift.task.stored import load


def cached_terms(scene: Scene) -> Terms | None:
    """The task's items as the hooks last read them, if its files are unchanged since. None with no task."""
    if scene.rules.task is None:
        return None
    with suppress(DriftError):
        terms = load(scene.place.worktree.state(TERMS_FILE), Terms, "It is made again.")
        if terms and terms.stamp == scene.rules.stamp:
            return terms
    from handoff_drift.agents.world.read_rules import read_rules

    scene.rules, terms = read_rules(scene.place, scene.cwd)
    return terms
