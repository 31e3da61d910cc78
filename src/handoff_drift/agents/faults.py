"""What `drift doctor` learns of the hooks: when each last fired, and what went wrong."""

import os
import time

from handoff_drift.git.worktree import Worktree, find_worktree

LOG = "hooks.log"
_LONGEST_LOG = 64_000


def note_fired(worktree: Worktree, host: str, event_name: str) -> None:
    touch(fired_mark(worktree, host, event_name))


def fired_mark(worktree: Worktree, host: str, event_name: str) -> str:
    """The file whose time is that of the hook's last call."""
    return worktree.state("fired", f"{host}.{event_name}")


def log_fault(worktree: "Worktree | None", doing: str, error: BaseException) -> None:
    try:
        worktree = worktree or find_worktree(".")
        if worktree is None or not os.path.isdir(worktree.git_dir):
            return
        path = worktree.state(LOG)
        touch(path)
        if os.path.getsize(path) > _LONGEST_LOG:
            os.replace(path, f"{path}.old")
        line = f"{doing}: {type(error).__name__}: {error}"[:500].replace("\n", " ")
        with open(path, "a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{time.strftime('%Y-%m-%dT%H:%M:%SZ', time.gmtime())} {line}\n")
    except OSError:
        # With nowhere to log, the hook still must not fail.
        return


def touch(path: str) -> None:
    try:
        os.utime(path)
    except FileNotFoundError:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o666))
