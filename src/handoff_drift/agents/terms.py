"""Reads the task for the hooks."""

from handoff_drift.agents.guard import files_stamp, pin_stamp
from handoff_drift.agents.state import Terms
from handoff_drift.git.worktree import Worktree
from handoff_drift.task.task import Task


def hook_task(worktree: Worktree) -> Task:
    from handoff_drift.task.find import read_task
    from handoff_drift.task.project import Project

    return read_task(Project(worktree.root), may_be_absent=True, tolerant=True)


def terms_stamp(worktree: Worktree, handoff: str) -> str:
    return f"{pin_stamp(worktree)}|{files_stamp(worktree, handoff)}"


def read_terms(worktree: Worktree) -> Terms | None:
    """None with neither a pin nor a handoff with items."""
    task = hook_task(worktree)
    if not task.required:
        return None
    changes = {change.old.text: change.new for change in task.term_changes if change.old}
    differing = {at: changes[item.text] for at, item in enumerate(task.items) if item.text in changes}
    return Terms(
        stamp=terms_stamp(worktree, task.handoff.path),
        handoff=task.handoff.path,
        pin_id=task.pin.id if task.pin else None,
        holds=task.pin is not None and task.settings.gate == "hold",
        items=task.items,
        other_wordings=[(at, new) for at, new in differing.items() if new],
        dropped=[at for at, new in differing.items() if new is None],
        labels=list(task.handoff.labels),
        other_entries=list(task.handoff.other_entries),
        next_step=" ".join(task.handoff.next_steps[:3]),
        test_command=task.test_command,
        changed=_changed_files(worktree, task),
        pinned_elsewhere=task.pin is None and bool(pin_stamp(worktree)),
    )


def _changed_files(worktree: Worktree, task: Task) -> list[str]:
    from handoff_drift.agents.marks import log_fault
    from handoff_drift.errors import DriftError
    from handoff_drift.git.repository import Git
    from handoff_drift.task.changes.read import read_changes

    try:
        return [change.path for change in read_changes(Git(worktree), task, None, ()).files][:1_000]
    except DriftError as error:
        # The rules matter more than the list.
        log_fault(worktree, "listing the changed files", error)
        return []
