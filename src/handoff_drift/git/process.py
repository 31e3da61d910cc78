"""Starts git. The hook at the end of each turn comes here, so it imports no library."""

import os
import subprocess

from handoff_drift.errors import DriftError
from handoff_drift.git.worktree import Worktree, find_worktree

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_ENVIRONMENT = {"GIT_OPTIONAL_LOCKS": "0", "GIT_DIFF_OPTS": "", "LC_ALL": "C"}
_SETTINGS = (
    "core.quotePath=false",
    # Git then streams a big file instead of mapping all of it, and does not compress what it only hashes.
    "core.bigFileThreshold=16m",
    "core.packedGitWindowSize=16m",
    "core.packedGitLimit=48m",
    "pack.compression=0",
)
_OPTIONS = [argument for setting in _SETTINGS for argument in ("-c", setting)]
# Git sets these for its hooks. They would aim a command in another checkout at the user's repository.
# https://git-scm.com/docs/githooks#_description
REPOSITORY_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")


def run_git(
    worktree: Worktree, arguments: "Sequence[str]", *, may_fail: bool = False, stdin: bytes = b""
) -> "bytes | None":
    """None where a command that may fail did."""
    finished = finish_git(worktree, arguments, may_fail=may_fail, stdin=stdin)
    return None if finished.returncode else finished.stdout


def finish_git(
    worktree: Worktree, arguments: "Sequence[str]", *, may_fail: bool = False, stdin: bytes = b""
) -> "subprocess.CompletedProcess[bytes]":
    """For a command whose warnings matter too."""
    process = start_git(worktree, arguments, subprocess.PIPE, literal_paths=not stdin)
    return wait_for_git(worktree, process, may_fail=may_fail, stdin=stdin)


def wait_for_git(
    worktree: Worktree, process: "subprocess.Popen[bytes]", *, may_fail: bool = False, stdin: bytes = b""
) -> "subprocess.CompletedProcess[bytes]":
    output, problem = process.communicate(stdin)
    if process.returncode and not may_fail:
        raise DriftError(f"git failed in {worktree.root}: {os.fsdecode(problem or b'').strip()}")
    return subprocess.CompletedProcess(process.args, process.returncode, output, problem)


def start_git(
    worktree: Worktree, arguments: "Sequence[str]", errors: int = subprocess.DEVNULL, literal_paths: bool = True
) -> "subprocess.Popen[bytes]":
    """For output that is read as it comes."""
    environment = os.environ | _ENVIRONMENT | {"GIT_LITERAL_PATHSPECS": str(int(literal_paths))}
    if not environment.keys().isdisjoint(REPOSITORY_VARIABLES) and not _is_at_hand(worktree):
        environment = {name: value for name, value in environment.items() if name not in REPOSITORY_VARIABLES}
    try:
        return subprocess.Popen(
            ["git", *_OPTIONS, *arguments],
            cwd=worktree.root,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
        )
    except FileNotFoundError as error:
        raise DriftError("git was not found. Install git and put it on the PATH.") from error


def _is_at_hand(worktree: Worktree) -> bool:
    here = find_worktree(".")
    return here is not None and here.root == worktree.root


def dirty_paths(worktree: Worktree) -> "dict[str, bool]":
    """Each path that differs from HEAD, and whether it is untracked. `read_status` also says how it differs."""
    output = run_git(worktree, ("status", "--porcelain", "-z", "--untracked-files=all", "--no-renames"))
    records = os.fsdecode(output or b"").split("\0")[:-1]
    return {record[3:]: record.startswith("??") for record in records}
