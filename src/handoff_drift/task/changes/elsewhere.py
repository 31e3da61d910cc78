"""The task's other checkouts: its home, and the worktrees that it has made or joined."""

from collections.abc import Iterator

from handoff_drift.errors import DriftError
from handoff_drift.task.find import read_task
from handoff_drift.task.identity import is_same_task
from handoff_drift.task.place import Place, places_away
from handoff_drift.task.project import Project
from handoff_drift.task.task import Task


def other_checkouts(project: Project, task: Task) -> Iterator[tuple[Project, Task]]:
    """Each with the task as it stands there. One whose handoff holds another task is left out."""
    if project.home is None or task.start is None:
        return
    for place in [Place(project.home, project.home), *places_away(project.home)]:
        other = Project(place)
        if other.root == project.root:
            continue
        try:
            there = read_task(other, may_be_absent=True, tolerant=True)
        except DriftError as error:
            raise DriftError(f"In the task's worktree {other.root}: {error}") from error
        if there.start and _is_the_same(task, there):
            yield other, there


def _is_the_same(task: Task, other: Task) -> bool:
    if task.pin or other.pin:
        return bool(task.pin and other.pin and task.pin.id == other.pin.id)
    return is_same_task(task.items, task.handoff.title, other.handoff)
