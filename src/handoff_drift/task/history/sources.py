"""The branches that a task's work is set apart from. What they hold is not the task's, however it came."""

import re

from handoff_drift.git.reflog import read_reflog
from handoff_drift.git.repository import LONG_LIVED, Git
from handoff_drift.task.history.stays import Stay
from handoff_drift.task.pin.pin import Start

_CREATED = re.compile(r"branch: Created from (\S+)")


def source_branches(git: Git, start: Start, stays: list[Stay]) -> set[str]:
    """The long-lived branches, and the one that the task's branch was cut from or was told to follow."""
    names = {*LONG_LIVED, git.default_branch, start.cut_from or cut_from(git, start.branch)}
    if start.follows:
        names.add(git.short_name(start.follows))
    if len(stays) > 1 and not stays[0].made and start.branch != git.branch:
        # The task left the branch that it began on before it had committed anything.
        names.add(start.branch)
    return {name for name in names if name}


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
