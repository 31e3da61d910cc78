"""Fixes a task's terms and starting point, or amends the terms."""

import os
import re
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from handoff_drift.git.base import choose_base
from handoff_drift.git.changed_files import changed_files
from handoff_drift.git.repository import Git
from handoff_drift.handoff.handoff import Handoff
from handoff_drift.recall.terms import compare_terms
from handoff_drift.task.atomic import locked
from handoff_drift.task.changes.added_lines import lines_that_hit
from handoff_drift.task.changes.changes import covered_paths
from handoff_drift.task.changes.read import is_own, listings, read_changes
from handoff_drift.task.find import find_sources, need_items, with_protections
from handoff_drift.task.identity import is_same_task
from handoff_drift.task.pin.find import reflog_mark
from handoff_drift.task.pin.fingerprint import fingerprint
from handoff_drift.task.pin.pin import Amendment, Pin
from handoff_drift.task.pin.store import load_closed, save_pin
from handoff_drift.task.project import Project
from handoff_drift.task.record_store import adopt_record
from handoff_drift.task.settings import Settings, SettingsTable
from handoff_drift.task.stored import now
from handoff_drift.task.task import Task

# (what, was, now)
_Difference = tuple[str, str | None, str | None]


class Pinned(Struct, frozen=True):
    pin: Pin
    task: Task
    # None for a first pin.
    amendments: list[Amendment] | None


def pin_task(project: Project, handoff_file: Path | None, base: str | None) -> Pinned:
    git = project.need_git("`drift pin`")
    with locked(git.worktree.state("lock")):
        sources = find_sources(project, handoff_file, pinning=True)
        old, others, table, settings = sources.pin, sources.other_pins, sources.table, sources.settings
        handoff = sources.read_handoff()
        need_items(handoff)
        task = with_protections(Task(handoff, settings, list(handoff.items), ""), project.root)
        pin = _amended(git, old, handoff, table, base) if old else _first(git, task, table, base)
        # A pin that has moved on is stored where it is now, or it could come back to claim this branch.
        for each in [*others, pin]:
            save_pin(git.worktree, each)
        git.keep(pin.id, pin.start)
        if old is None:
            adopt_record(git.worktree, pin)
    return Pinned(pin, task, pin.amendments[len(old.amendments) :] if old else None)


def _first(git: Git, task: Task, table: SettingsTable, base: str | None) -> Pin:
    handoff, root = task.handoff, git.worktree.root
    start, why, follows = _start(git, base, begun=bool(handoff.done_paths))
    # A dirty file that Done lists, or that the task has committed, is its work already; any other is the user's.
    own = covered_paths(read_changes(git, task, None, ())) if handoff.done_paths else set()
    own |= {handoff.path, *git.tree_diff(start, git.head)}
    dirty = {path: state for path, state in git.status().items() if path not in own and not is_own(path)}
    closed = (c.at for c in load_closed(git.worktree) if is_same_task(c.items, c.pin.title if c.pin else "", handoff))
    return Pin(
        version=1,
        id=f"{re.sub(r'[^0-9]', '', now())}-{os.urandom(3).hex()}",
        at=now(),
        title=handoff.title,
        branch=git.branch,
        origin=git.branch,
        branches=git.branches,
        reflog_mark=reflog_mark(git),
        movable=git.branch in (None, git.default_branch),
        start=start,
        start_why=why,
        follows=follows,
        handoff=handoff.path,
        source=handoff.source,
        items=list(handoff.items),
        test_command=handoff.test_command,
        settings=table,
        dirty={path: fingerprint(root, path) for path in dirty},
        dirty_lines=lines_that_hit(git, changed_files(git, git.head, dirty).values(), handoff.items),
        done=[entry.path for entry in listings(handoff, root)],
        closed_before=next(closed, None),
    )


def _start(git: Git, base: str | None, begun: bool) -> tuple[str | None, str, str | None]:
    """The starting commit, why it is that one, and the branch to follow."""
    if base is None and not begun:
        return git.head, "HEAD at the pin" if git.head else "before the first commit", None
    chosen = choose_base(git, base)
    name = git.full_name(base) if base else ""
    is_other_branch = name.startswith(("refs/heads/", "refs/remotes/")) and name != f"refs/heads/{git.branch}"
    return chosen.commit, chosen.why, name if is_other_branch else None


def _amended(git: Git, old: Pin, handoff: Handoff, table: SettingsTable, base: str | None) -> Pin:
    """Keeps the starting point and the excused files, so that pinning again hides nothing."""
    differences: list[_Difference] = [
        ("an item", change.old.text if change.old else None, change.new.text if change.new else None)
        for change in compare_terms(old.items, handoff.items)[1]
    ]
    # An item that changed role keeps its words.
    differences = [(what, was, new if was != new else f"{new} (in another role)") for what, was, new in differences]
    sides = (old.items, handoff.items)
    differences += _gone_and_new("a forbid comment", *({text for i in side for text in i.forbid} for side in sides))
    # The same words protect a path under one heading and not under another.
    reworded = {text for _, was, new in differences for text in (was, new)}
    protected = ({path for i in side if i.text not in reworded for path in i.protects} for side in sides)
    differences += _gone_and_new("a protected path", *protected)
    differences.append(("the test command", old.test_command, handoff.test_command))
    for key in Settings.__struct_fields__:
        was, new = (f"{key} = {side[key]!r}" if key in side else None for side in (old.settings, table))
        differences.append(("a setting", was, new))
    pin = replace(old, title=handoff.title, handoff=handoff.path, source=handoff.source, items=list(handoff.items))
    if base is not None:
        start, why, follows = _start(git, base, begun=True)
        differences += [("the starting commit", old.start, start), ("the followed branch", old.follows, follows)]
        pin = replace(pin, start=start, start_why=why, follows=follows)
    amendments = [Amendment(now(), what, was, new) for what, was, new in differences if was != new]
    return replace(pin, test_command=handoff.test_command, settings=table, amendments=old.amendments + amendments)


def _gone_and_new(what: str, old: set[str], new: set[str]) -> list[_Difference]:
    return [*((what, text, None) for text in sorted(old - new)), *((what, None, text) for text in sorted(new - old))]
