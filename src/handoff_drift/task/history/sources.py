"""The branches that a task's work is set apart from. What they hold is not the task's, however it came."""

import re

from handoff_drift.git.reflog import Move, read_reflog
from handoff_drift.git.repository import LONG_LIVED, Git
from handoff_drift.task.history.stays import Stay
from handoff_drift.task.pin.pin import Start
from handoff_drift.text.patterns import lazy_pattern

_CREATED = lazy_pattern(r"branch: Created from (\S+)")
_PULL_WITH_NO_MERGE = lazy_pattern(r"pull .* (\S+)(?: \(start\): checkout |: Fast-forward)")
_MERGE_SUBJECT = lazy_pattern(r"Merge branch '([^']+)'")


def source_branches(git: Git, start: Start, stays: list[Stay]) -> set[str]:
    """The long-lived branches, and the one that the task's branch was cut from or was told to follow."""
    names = {*LONG_LIVED, git.default_branch, start.cut_from or cut_from(git, start.branch)}
    if start.follows:
        names.add(git.short_name(start.follows))
    if len(stays) > 1 and not stays[0].made and start.branch != git.branch:
        # The task left the branch that it began on before it had committed anything.
        names.add(start.branch)
    return {name for name in names if name}


def tips_with_no_ref(git: Git, sources: set[str], moves: list[Move], parents: dict[str, list[str]]) -> list[str]:
    """Where a source branch stood, as a pull or a merge that names it tells.

    No ref here has followed it after a pull from a URL, in a single-branch clone, or after GitHub's "Update branch".
    """
    pulls = ((move, _PULL_WITH_NO_MERGE.match(move.message)) for move in moves)
    tips = [move.commit for move, pull in pulls if pull and pull[1] in sources and move.commit in parents]
    merges = [commit for commit in parents if len(parents[commit]) > 1]
    for merge, subject in git.subjects(merges).items():
        named = _MERGE_SUBJECT.match(subject)
        if named and named[1] in sources:
            tips.append(parents[merge][1])
    return tips


def cut_from(git: Git, branch: str | None) -> str | None:
    log = read_reflog(git, f"refs/heads/{branch}") if branch else []
    created = _CREATED.fullmatch(log[0].message) if log else None
    if created is None:
        return None
    name = created[1]
    if name == "HEAD":
        leaving = re.compile(rf"checkout: moving from (\S+) to {re.escape(branch or '')}")
        checkouts = (leaving.fullmatch(move.message) for move in read_reflog(git) if move.time >= log[0].time)
        name = next((checkout[1] for checkout in checkouts if checkout), "")
    name = git.short_name(name)
    return name if name != branch and (name == git.branch or git.tips({name})) else None
