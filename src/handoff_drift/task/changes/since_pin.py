"""The task's own changes under a pin: not the user's dirty files, nor what a merge or rebase brought in."""

import re

from handoff_drift.errors import DriftError
from handoff_drift.git.change import Base, FileChange
from handoff_drift.git.changed_files import changed_files
from handoff_drift.git.repository import Dirty, Git
from handoff_drift.task.pin.find import since_mark
from handoff_drift.task.pin.fingerprint import fingerprint
from handoff_drift.task.pin.pin import Pin

_MADE_HERE = re.compile(r"commit|cherry-pick|revert|am\b|[^:]*\((?:pick|continue|squash|fixup|reword|edit)\)")
_REBASED = re.compile(r"[^:]*finish[^:]*: \S+ onto ([0-9a-f]+)$")


def changes_since_pin(git: Git, pin: Pin, dirty: dict[str, Dirty]) -> tuple[Base, dict[str, FileChange]]:
    start, pinned = pin.start, Base(pin.start, f"pinned: {pin.start_why}")
    since_start = _since_start(git, start, dirty)
    if start is None or not git.head or git.heads == [start]:
        return pinned, since_start
    tips = _other_tips(git, pin)
    # The usual case needs no git call: the task is where it began, and nothing else has moved.
    shared = start if tips == [start] and pin.origin == git.branch else git.merge_base(tips, git.heads)
    if shared is None or shared == start:
        return pinned, since_start
    moved = Base(shared, f"pinned at {start[:7]}, then moved by a merge or rebase")
    arrived = git.parents(shared, f"^{start}")
    if not arrived:
        # A branch cut from an older commit of the default branch did not undo the newer ones.
        cut_earlier = git.branch != git.default_branch and git.merge_base(tips, [start]) == start
        return (moved, changed_files(git, shared, dirty)) if cut_earlier else (pinned, since_start)
    landed = {commit: arrived[commit] for commit in arrived.keys() & _made_here(git, pin)}
    if len(landed) == len(arrived):
        return pinned, since_start
    # Rebased copies of the commits from before the pin are not the task's either.
    own = git.parents("--cherry-pick", "--right-only", f"{start}...{git.head}", f"^{shared}")
    fork, from_start = git.merge_base([shared], [start]), git.touched(landed)
    brought = git.tree_diff(fork, shared).keys() - from_start
    since_shared = changed_files(git, shared, dirty)
    changes = {}
    for path in sorted(git.touched(own) | from_start | dirty.keys()):
        source = since_shared if path in brought else since_start
        if path in source:
            changes[path] = source[path]
    return (pinned if landed or (fork != start and git.is_ancestor(start, git.head)) else moved), changes


def _since_start(git: Git, start: str | None, dirty: dict[str, Dirty]) -> dict[str, FileChange]:
    try:
        return changed_files(git, start, dirty)
    except DriftError:
        if start and not git.commit(start):
            message = f"The pinned starting commit {start[:7]} is gone. Give the task's start with --base."
            raise DriftError(message) from None
        raise


def _other_tips(git: Git, pin: Pin) -> list[str]:
    """The branches whose commits are not the task's: the default, the followed one, and the one the pin left."""
    left = git.refs.get(f"refs/heads/{pin.origin}") if pin.origin != git.branch else None
    followed = pin.follows and git.commit(pin.follows)
    return list(dict.fromkeys(filter(None, [*git.default_tips, followed, left.commit if left else None])))


def _made_here(git: Git, pin: Pin) -> set[str]:
    """The task's commits stay its own after they reach the default branch. Only the reflog tells them apart."""
    entries = git.reflog(f"refs/heads/{git.branch}") if git.branch else []
    # Each rebase costs a git call, so leave out what the branch did before it reached the start.
    entries = entries[next((at for at, entry in enumerate(entries) if entry[0] == pin.start), 0) :]
    if git.branch in (None, git.default_branch):
        if not git.head_log:
            return set(git.parents("HEAD", f"^{pin.start}"))
        # Work on a side branch that is gone by now shows only in HEAD's log.
        entries += since_mark(git, pin)
    elif entries and pin.origin != git.branch:
        # The pin moved here from the default branch, along with what the task had committed there.
        before_branching = git.parents(entries[0][0], f"^{pin.start}")
        entries += [entry for entry in since_mark(git, pin) if entry[0] in before_branching]
    made = {commit for commit, _, message in entries if _MADE_HERE.match(message)}
    for commit, _, message in entries:
        # A branch's log has one entry for a whole rebase.
        if (rebased := _REBASED.match(message)) and commit != rebased[1]:
            made.update(git.parents(commit, f"^{rebased[1]}"))
    return made


def excuse_dirty(root: str, pin: Pin, changes: dict[str, FileChange], dirty: dict[str, Dirty]) -> frozenset[str]:
    """Takes out the files that are as they were at the pin, and adds those whose uncommitted work is gone."""
    excused = frozenset(path for path, known in pin.dirty.items() if fingerprint(root, path) == known)
    for path in pin.dirty:
        if path in excused:
            changes.pop(path, None)
        elif path not in changes and path not in dirty:
            changes[path] = FileChange(path, "reset", None)
    return excused
