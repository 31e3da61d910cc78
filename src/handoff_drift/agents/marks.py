"""Empty files that note what happened. They need no lock, so the idle hook can afford them."""

import os
import time

from handoff_drift.git.worktree import Worktree, find_worktree
from handoff_drift.hosts.events import Event

LOG = "hooks.log"
_LONGEST_LOG = 64_000


class Marks:
    def __init__(self, worktree: Worktree, event: Event) -> None:
        self.worktree = worktree
        self.event = event
        # The agent's state, while a recitation is due.
        self.gate = worktree.state("agents", f"{event.agent}.json")
        # The answers to its last few tool calls.
        self.answers = worktree.state("agents", f"{event.agent}.answers")
        # The agent has done nothing since its last compaction.
        self.just_compacted = worktree.state("agents", f"{event.agent}.compacted")
        # In this turn, subagents included: there was a compaction; a file was edited; a command ran that may write.
        self.turn_compacted = worktree.state("agents", f"{event.session}.turn-compacted")
        self.turn_edited = worktree.state("agents", f"{event.session}.turn-edited")
        self.turn_shell = worktree.state("agents", f"{event.session}.turn-shell")

    def fired(self, host: str) -> None:
        path = self.worktree.state("fired", f"{host}.{self.event.name}")
        put(path)
        os.utime(path)


def put(path: str) -> bool:
    """False if the mark was there already. It keeps the time of the first call."""
    try:
        os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o666))
    except FileExistsError:
        return False
    except FileNotFoundError:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        return put(path)
    return True


def take(path: str) -> bool:
    """False if the mark was not there."""
    try:
        os.unlink(path)
    except FileNotFoundError:
        return False
    return True


def log_fault(worktree: "Worktree | None", doing: str, error: BaseException) -> None:
    try:
        if (worktree := worktree or find_worktree(".")) and os.path.isdir(worktree.git_dir):
            path = worktree.state(LOG)
            put(path)
            if os.path.getsize(path) > _LONGEST_LOG:
                os.replace(path, f"{path}.old")
            line = f"{doing}: {type(error).__name__}: {error}"[:500].replace("\n", " ")
            with open(path, "a", encoding="utf-8", errors="backslashreplace") as log:
                log.write(f"{time.strftime('%Y-%m-%dT%H:%M:%SZ', time.gmtime())} {line}\n")
    except OSError:
        # With nowhere to log, the hook still must not fail.
        return
