"""Which files have changed, and when. One `git status` and no library tell whether the real checks need to run."""

import os

from handoff_drift.agents.loop.observed import Observed, Survey
from handoff_drift.agents.loop.state import Conversation
from handoff_drift.agents.world.scene import Scene
from handoff_drift.git.process import dirty_paths
from handoff_drift.task.place import Place

# A commit, a checkout or a reset writes one of these, and may leave no file dirty.
_GIT_MOVES = ("index", "logs/HEAD")


def look_at_turn(scene: Scene, state: Conversation, observed: Observed) -> None:
    places = scene.places([scene.place.worktree.root, *state.turn.worktrees])
    survey = observed.survey = take_survey(scene, state, places)
    watched = [os.path.join(place.worktree.git_dir, name) for place in places for name in _GIT_MOVES]
    watched += [os.path.join(place.worktree.root, scene.rules.handoff) for place in [*places, scene.place]]
    times = [*survey.changed_at.values(), *(_changed_at(file) for file in watched if os.path.exists(file))]
    since = state.rested_at or state.turn.writing_since or observed.now
    if any(time >= since for time in times):
        from handoff_drift.agents.world.turn_checks import check_turn

        findings = []
        for place in places:
            for finding in check_turn(place):
                findings.append(finding)
                _note(survey, finding.file, place.worktree.root)
        observed.findings = findings


def take_survey(scene: Scene, state: Conversation, places: "list[Place]") -> Survey:
    survey = Survey()
    for place in places:
        root = place.worktree.root
        for path, is_untracked in dirty_paths(place.worktree).items():
            file = os.path.normpath(os.path.join(root, path))
            survey.dirty.add(file)
            if is_untracked:
                survey.untracked.add(file)
            _note(survey, file, root)
    roots = [place.worktree.root for place in places]
    for file in set(state.raised.values()) - survey.dirty:
        located = scene.place.locate(file)
        if located and located[0].root in roots:
            _note(survey, file, located[0].root)
    return survey


def _note(survey: Survey, file: str, root: str) -> None:
    survey.changed_at[file] = _changed_at(file)
    survey.worktree_of[file] = root
    if not os.path.lexists(file):
        survey.deleted.add(file)


def _changed_at(file: str) -> float:
    """A script can write files that no hook hears of. For a deleted file, its folder's time stands in."""
    while not os.path.lexists(file):
        file = os.path.dirname(file)
    status = os.lstat(file)
    return max(status.st_mtime, status.st_ctime)
