"""Starts git. The hook at the end of each turn comes here, so it imports no library."""

import os
import subprocess

from handoff_drift.errors import DriftError
from handoff_drift.git.worktree import Worktree

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_ENVIRONMENT = {"GIT_OPTIONAL_LOCKS": "0", "GIT_DIFF_OPTS": "", "LC_ALL": "C"}


def run_git(
    worktree: Worktree, arguments: "Sequence[str]", *, may_fail: bool = False, stdin: bytes = b""
) -> "bytes | None":
    """None where a command that may fail did."""
    process = start_git(worktree, arguments, subprocess.PIPE, literal_paths=not stdin)
    output, problem = process.communicate(stdin)
    if process.returncode and not may_fail:
        raise DriftError(f"git failed in {worktree.root}: {os.fsdecode(problem).strip()}")
    return None if process.returncode else output


def start_git(
    worktree: Worktree, arguments: "Sequence[str]", errors: int = subprocess.DEVNULL, literal_paths: bool = True
) -> "subprocess.Popen[bytes]":
    """For output that is read as it comes."""
    environment = os.environ | _ENVIRONMENT | {"GIT_LITERAL_PATHSPECS": str(int(literal_paths))}
    try:
        return subprocess.Popen(
            ["git", "-c", "core.quotePath=false", *arguments],
            cwd=worktree.root,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
        )
    except FileNotFoundError as error:
        raise DriftError("git was not found. Install git and put it on the PATH.") from error


def dirty_paths(worktree: Worktree) -> "dict[str, bool]":
    """Each path that differs from HEAD, and whether it is untracked. `Git.status` also says how it differs."""
    output = run_git(worktree, ("status", "--porcelain", "-z", "--untracked-files=all", "--no-renames"))
    records = os.fsdecode(output or b"").split("\0")[:-1]
    return {record[3:]: record.startswith("??") for record in records}
