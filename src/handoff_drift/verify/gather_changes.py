"""What the task changed, here and in its other worktrees."""

import os

from msgspec.structs import replace

from handoff_drift.checks.evidence import Evidence
from handoff_drift.git.change import AddedLine, Base
from handoff_drift.task.bans import deleted_top_folders, task_bans
from handoff_drift.task.changes.added_lines import read_added_lines
from handoff_drift.task.changes.changes import Changes
from handoff_drift.task.changes.read import read_changes
from handoff_drift.task.project import Project
from handoff_drift.task.task import Task
from handoff_drift.verify.request import Request


def gather_changes(
    evidence: Evidence, project: Project, request: Request, base: str | Base | None, seeks_relapse: bool
) -> None:
    task = evidence.task
    inputs = [request.reply, request.transcript, request.summary, request.baseline, request.output]
    named = [project.name_of(file) for file in inputs if file]
    changes = read_changes(project.need_git("This check"), task, base, named, staged_only=request.partial)
    evidence.task = _with_bans_on_deleted_folders(task, str(project.root), changes)
    if seeks_relapse:
        evidence.added_lines = _added_lines(project, task, changes)
    # A commit is judged alone.
    is_whole_task = not (request.one_checkout or request.partial or evidence.in_pull_request)
    elsewhere = _gather_elsewhere(evidence, project, seeks_relapse) if is_whole_task else {}
    evidence.changes = replace(changes, elsewhere=elsewhere)


def _with_bans_on_deleted_folders(task: Task, root: str, changes: Changes) -> Task:
    """ "Do not touch legacy" is a ban only where that is a folder, and deleting the folder must not end it."""
    deleted = deleted_top_folders(root, (change.path for change in changes.files))
    if not deleted:
        return task
    return replace(task, bans=task_bans(task.items, task.settings, root, task.handoff.path, deleted))


def _gather_elsewhere(evidence: Evidence, project: Project, seeks_relapse: bool) -> dict[str, Changes]:
    # It brings in the Markdown parser, which the hook at the end of a turn does without.
    from handoff_drift.task.changes.elsewhere import other_checkouts

    task, elsewhere = evidence.task, {}
    for other, there in other_checkouts(project, task):
        folder = _way_to(other, project)
        there = replace(task, handoff=there.handoff, start=there.start)
        elsewhere[folder] = read_changes(other.need_git("This check"), there, None, ())
        if seeks_relapse:
            lines = _added_lines(other, there, elsewhere[folder])
            evidence.added_lines += [replace(line, path=f"{folder}/{line.path}") for line in lines]
    return elsewhere


def _added_lines(project: Project, task: Task, changes: Changes) -> list[AddedLine]:
    users_lines = task.start.dirty_lines if task.start else []
    return read_added_lines(project.need_git("This check"), changes.files, task.items, users_lines)


def _way_to(other: Project, here: Project) -> str:
    if other.root.drive != here.root.drive:
        return other.root.as_posix()
    return os.path.relpath(other.root, here.root).replace(os.sep, "/")
