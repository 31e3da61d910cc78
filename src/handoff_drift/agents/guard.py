"""What a pin refuses. The idle hook reads it from a small cache, which follows HEAD, the pins and the terms."""

import json
import os
import re

from handoff_drift.git.worktree import Worktree
from handoff_drift.hosts.events import Event

USER_COMMANDS = frozenset({"pin", "close", "uninstall"})


class Guard:
    def __init__(self, handoff: "str | None", protected: "list[list[str]]") -> None:
        # The pinned handoff, which no rule keeps the agent from; None where no pin applies.
        self.handoff = handoff
        # A regular expression and its rule, for each protected path.
        self.protected = protected

    def broken_rule(self, worktree: Worktree, event: Event) -> "tuple[str, str] | None":
        """The protected file that an edit is aimed at, and the rule."""
        for written in [edit.path for edit in event.edits] if self.protected else ():
            for spelling in (written, os.path.realpath(os.path.join(event.cwd, written))):
                path = worktree.relative(spelling, event.cwd)
                for regex, rule in self.protected if path != self.handoff else ():
                    if path and re.search(regex, path):
                        return path, rule
        return None

    def user_command(self, event: Event) -> "str | None":
        if self.handoff is None or "drift" not in (event.command or ""):
            return None
        from handoff_drift.shell.script import read_script

        return min(read_script(event.command or "").drift_commands & USER_COMMANDS, default=None)


def load_guard(worktree: Worktree) -> Guard:
    if not (pins := pin_stamp(worktree)):
        return Guard(None, [])
    try:
        with open(worktree.state("guard.json"), "rb") as file:
            cached = json.load(file)
        if cached["version"] == 1 and cached["stamp"] == f"{pins}|{files_stamp(worktree, cached['handoff'])}":
            return Guard(cached["handoff"], cached["protected"])
    except (OSError, ValueError, LookupError, TypeError):
        pass
    from handoff_drift.agents.guard_cache import rebuild_guard

    return rebuild_guard(worktree, pins)


def pin_stamp(worktree: Worktree) -> str:
    """Changes when a pin or the checked-out branch does. Empty where there is no pin at all."""
    try:
        names = sorted(name for name in os.listdir(worktree.state("pins")) if name.endswith(".json"))
    except FileNotFoundError:
        return ""
    heads = [os.path.join(worktree.git_dir, name) for name in ("HEAD", "reftable/tables.list")]
    return _stamp(*(worktree.state("pins", name) for name in names), *heads) if names else ""


def files_stamp(worktree: Worktree, handoff: "str | None") -> str:
    """Changes when the handoff or the settings do: either can add a rule without a new pin."""
    names = (handoff, ".drift.toml", "pyproject.toml") if handoff else ()
    return _stamp(*(os.path.join(worktree.root, name) for name in names))


def _stamp(*paths: str) -> str:
    stats = [os.stat(path) for path in paths if os.path.exists(path)]
    return " ".join(f"{stat.st_ino}:{stat.st_size}:{stat.st_mtime_ns}" for stat in stats)
