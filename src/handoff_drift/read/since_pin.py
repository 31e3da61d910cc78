"""The task's own changes under a pin: not the user's dirty files, nor what a merge or rebase brought in."""

import re

from handoff_drift.errors import DriftError
from handoff_drift.model.changes import Base, Change
from handoff_drift.model.pin import Pin
from handoff_drift.read.changes import changed_files, fingerprint
from handoff_drift.read.git import Dirty, Git

_MADE_HERE = re.compile(r"commit|cherry-pick|revert|am\b|[^:]*\((?:pick|continue|squash|fixup|reword|edit)\)")


def changes_since_pin(git: Git, pin: Pin, dirty: dict[str, Dirty]) -> tuple[Base, dict[str, Change]]:
    start = pin.start
    if start and start != git.head and not git.commit(start):
        raise DriftError(f"The pinned starting commit {start[:7]} is gone. Give the task's start with --base.")
    pinned = Base(start, f"pinned: {pin.start_why}")
    since_start = changed_files(git, start, dirty)
    if start is None or not git.head or git.heads == [start]:
        return pinned, since_start
    followed = pin.follows and git.commit(pin.follows)
    shared = git.merge_base([*git.default_tips, *filter(None, [followed])], git.heads)
    if shared is None or (git.is_ancestor(shared, start) and git.is_ancestor(start, git.head)):
        return pinned, since_start
    arrived = git.parents(shared, f"^{start}")
    made_here = _made_here(git, pin)
    landed = {commit: parents for commit, parents in arrived.items() if commit in made_here}
    if arrived and len(landed) == len(arrived):
        return pinned, since_start
    # Rebased copies of the commits from before the pin are not the task's either.
    own = git.parents("--cherry-pick", "--right-only", f"{start}...{git.head}", f"^{shared}")
    from_start = git.touched(landed)
    brought = git.touched({commit: parents for commit, parents in arrived.items() if commit not in landed})
    since_shared = changed_files(git, shared, dirty)
    changes = {}
    for path in sorted(git.touched(own) | from_start | dirty.keys()):
        source = since_shared if path in brought and path not in from_start else since_start
        if path in source:
            changes[path] = source[path]
    if not arrived or landed or (git.is_ancestor(start, git.head) and not git.is_ancestor(start, shared)):
        return pinned, changes
    return Base(shared, f"pinned at {start[:7]}, then moved by a merge or rebase"), changes


def _made_here(git: Git, pin: Pin) -> set[str]:
    """The task's commits stay its own after they reach the default branch. Only the reflog tells them apart."""
    if git.branch in (None, git.default_branch):
        entries = git.reflog("HEAD")
        if not entries:
            return set(git.parents("HEAD", f"^{pin.start}"))
    else:
        entries = git.reflog(f"refs/heads/{git.branch}")
        if entries and pin.start and pin.origin != git.branch:
            # The pin moved here from the default branch, along with what the task had committed there.
            before_branching = git.parents(entries[0][0], f"^{pin.start}")
            entries += [entry for entry in git.reflog("HEAD") if entry[0] in before_branching]
    return {commit for commit, _, message in entries if _MADE_HERE.match(message)}


def excuse_dirty(root: str, pin: Pin, changes: dict[str, Change], dirty: dict[str, Dirty]) -> frozenset[str]:
    """Takes out the files that are as they were at the pin, and adds those whose uncommitted work is gone."""
    excused = frozenset(path for path, known in pin.dirty.items() if fingerprint(root, path) == known)
    for path in pin.dirty:
        if path in excused:
            changes.pop(path, None)
        elif path not in changes and path not in dirty:
            changes[path] = Change(path, "reset", None)
    return excused
