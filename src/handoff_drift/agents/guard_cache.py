"""Builds the guard from the pinned task. It lies apart from `guard` because it needs the libraries."""

from handoff_drift.agents.guard import Guard, files_stamp
from handoff_drift.agents.marks import log_fault
from handoff_drift.agents.terms import hook_task
from handoff_drift.errors import DriftError
from handoff_drift.git.worktree import Worktree
from handoff_drift.task.stored import save


def rebuild_guard(worktree: Worktree, pins: str) -> Guard:
    guard = Guard(None, [])
    try:
        if (task := hook_task(worktree)).pin:
            # Only git can tell a new file from an old one, so such rules wait for the end of the turn.
            rules = [[rule.regex, rule.rule] for rule in task.protections if not rule.allows_new_files]
            guard = Guard(task.handoff.path, rules)
    except DriftError as error:
        log_fault(worktree, "reading the pin", error)
    stamp = f"{pins}|{files_stamp(worktree, guard.handoff)}"
    save(worktree.state("guard.json"), {"version": 1, "stamp": stamp, **vars(guard)})
    return guard
