"""Records how a checkout stands when a task begins in it: at `drift init`, at the first pin, or in a new worktree."""

import time
from pathlib import Path

from msgspec.structs import replace

from handoff_drift.git.base import choose_base
from handoff_drift.git.change import Base
from handoff_drift.git.changed_files import changed_files, with_submodules
from handoff_drift.git.reflog import read_reflog
from handoff_drift.git.repository import Git
from handoff_drift.git.status import read_status
from handoff_drift.git.worktree import Worktree
from handoff_drift.task.atomic import write_atomically
from handoff_drift.task.changes.added_lines import read_added_lines
from handoff_drift.task.changes.changes import covered_paths
from handoff_drift.task.changes.ignored import exclude_lines, fingerprint_named_files
from handoff_drift.task.changes.listings import is_own
from handoff_drift.task.changes.read import read_changes
from handoff_drift.task.find import read_task
from handoff_drift.task.history.sources import cut_from
from handoff_drift.task.pin.fingerprint import fingerprint
from handoff_drift.task.pin.pin import Start
from handoff_drift.task.pin.store import forget_start, start_file
from handoff_drift.task.place import BEGAN, began, pin_names, place_of_worktree
from handoff_drift.task.project import Project
from handoff_drift.task.stored import now, save
from handoff_drift.task.task import Task


def record_start(project: Project, handoff: Path) -> None:
    """For `drift init`, so that work which is committed on the default branch is examined without a pin."""
    git = project.git
    if git is None or pin_names(git.worktree):
        return
    forget_start(git.worktree)
    task = read_task(project, handoff)
    mark_beginning(git.worktree)
    save(start_file(git.worktree), take_start(git, task, None, "`drift init`"))


def join(project: Project) -> None:
    """Makes the worktree at hand one of the task's. What it held until now is not the task's work."""
    place, git = project.place, project.git
    if place is None or git is None or not place.is_away:
        return
    task = read_task(project, may_be_absent=True, tolerant=True)
    if task.start is None or began(place.home) is None:
        return
    if place_of_worktree(place.worktree).home.git_dir == place.home.git_dir:
        start = task.start
    else:
        start = take_start(git, replace(task, handoff=replace(task.handoff, done=None)), None, "the task's arrival")
    save(place.joined, start)


def mark_beginning(home: Worktree) -> None:
    write_atomically(home.state(BEGAN), b"", durable=False)


def take_start(git: Git, task: Task, base: str | None, occasion: str) -> Start:
    clock, handoff, root = time.time(), task.handoff, git.worktree.root
    start = _starting_commit(git, base, bool(handoff.done_paths), occasion)
    # A dirty file that Done lists, or that the task has committed, is its work already; any other is the user's.
    own = covered_paths(read_changes(git, task, None, ())) if handoff.done_paths else set()
    own |= {handoff.path, *git.tree_diff(start.commit, git.head)}
    status = read_status(git)
    dirty = with_submodules(git, changed_files(git, git.head, status.dirty))
    users = {path: change for path, change in dirty.items() if path not in own and not is_own(path)}
    log = read_reflog(git)
    return Start(
        version=2,
        at=now(),
        began=clock,
        commit=start.commit,
        why=start.why,
        branch=git.branch,
        cut_from=cut_from(git, git.branch),
        follows=followed_branch(git, base),
        branches=git.branches,
        reflog_mark=log[-1].mark if log else "",
        dirty={path: fingerprint(root, path) for path in users},
        dirty_lines=[(line.path, line.text.strip()) for line in read_added_lines(git, users.values(), handoff.items)],
        ignored=fingerprint_named_files(root, status, task),
        excludes=exclude_lines(git.worktree),
        handoff=handoff.path,
        title=handoff.title,
        items=list(handoff.items),
    )


def _starting_commit(git: Git, base: str | None, begun: bool, occasion: str) -> Base:
    if base is not None or begun:
        return choose_base(git, base)
    return Base(git.head, f"HEAD at {occasion}" if git.head else "before the first commit")


def followed_branch(git: Git, base: str | None) -> str | None:
    """The full name of `--base`, if that is another branch."""
    name = git.full_name(base) if base else ""
    is_other_branch = name.startswith(("refs/heads/", "refs/remotes/")) and name != f"refs/heads/{git.branch}"
    return name if is_other_branch else None
