"""Which pin applies to the branch that is checked out."""

import re

from msgspec.structs import replace

from handoff_drift.git.repository import Git, LogEntry
from handoff_drift.task.pin.pin import Pin
from handoff_drift.task.pin.store import load_pins

_CHECKOUT = re.compile(r"checkout: moving from (\S+) to (\S+)")
_RENAME = re.compile(r"[Bb]ranch: renamed refs/heads/(\S+) to refs/heads/(\S+)")


def find_pin(git: Git) -> tuple[Pin | None, list[Pin]]:
    """The pin that applies, and the pins of other branches."""
    pins = [_followed(git, pin) for pin in load_pins(git.worktree)]
    own = next((pin for pin in reversed(pins) if pin.branch == git.branch), None)
    return own, [pin for pin in pins if pin is not own]


def reflog_mark(git: Git) -> str:
    return " ".join(next(reversed(git.head_log), ()))


def since_mark(git: Git, pin: Pin) -> list[LogEntry]:
    """What HEAD did after the pin; all of its log if the pin's entry has expired."""
    marks = [" ".join(entry) for entry in git.head_log]
    return git.head_log[marks.index(pin.reflog_mark) + 1 if pin.reflog_mark in marks else 0 :]


def _followed(git: Git, pin: Pin) -> Pin:
    """Follows moves and renames in HEAD's reflog, so that reading a pin never has to write it."""
    if pin.branch in git.branches and not (pin.movable and set(git.branches) - set(pin.branches)):
        return pin
    log = git.head_log
    first = len(log) - len(since_mark(git, pin))
    for at, (commit, _, message) in enumerate(log[first:], start=first):
        renamed, moved = _RENAME.match(message), _CHECKOUT.match(message)
        if renamed and renamed[1] == pin.branch:
            pin = replace(pin, branch=renamed[2])
        elif moved and pin.movable and pin.branch in (moved[1], None) and _is_new(git, pin, moved[2], log[at:]):
            stayed = at > 0 and log[at - 1][0] == commit
            if stayed or any(git.is_ancestor(commit, tip) for tip in _default_commits(git)):
                pin = replace(pin, branch=moved[2], movable=False)
    # With no reflog, or no commit yet, nothing shows how a new branch came about.
    untraceable = not log or (pin.start is None and pin.branch not in git.branches)
    if untraceable and pin.movable and git.branch not in (None, pin.branch, *pin.branches):
        return replace(pin, branch=git.branch, movable=False)
    return pin


def _is_new(git: Git, pin: Pin, name: str, later: list[LogEntry]) -> bool:
    """A branch that is gone takes no pin with it: its work was merged back, or given up."""
    still_there = name in git.branches or any(f"renamed refs/heads/{name} to" in message for _, _, message in later)
    return name not in pin.branches and still_there


def _default_commits(git: Git) -> list[str]:
    local = git.refs.get(f"refs/heads/{git.default_branch}")
    return [*git.default_tips, *([local.commit] if local else [])]
