"""`drift demo`: a task with an altered item, a missing one and a stray file."""

import os
import tempfile
from pathlib import Path

from handoff_drift.checks import Check
from handoff_drift.cli.handoff import TEXTS
from handoff_drift.cli.output import say
from handoff_drift.cli.verify import publish
from handoff_drift.git.repository import Git
from handoff_drift.git.worktree import Worktree
from handoff_drift.handoff.handoff import DEFAULT_PATH
from handoff_drift.task.project import Project
from handoff_drift.verify.judge import verify
from handoff_drift.verify.request import Request

# The user's git settings stay out, and fixed dates give the same commit everywhere.
_GIT_ENVIRONMENT = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"} | {
    f"GIT_{who}_{what}": value
    for who in ("AUTHOR", "COMMITTER")
    for what, value in (("NAME", "demo"), ("EMAIL", "demo@example.com"), ("DATE", "2027-01-01T12:00:00Z"))
}


def run_demo() -> None:
    for name in [name for name in os.environ if name.startswith("GIT_") and name != "GIT_EXEC_PATH"]:
        del os.environ[name]
    os.environ.update(_GIT_ENVIRONMENT)
    with tempfile.TemporaryDirectory(prefix="drift-demo-", ignore_cleanup_errors=True) as folder:
        _make_repository(Path(folder))
        report = verify(Project(folder), Request(checks=frozenset(Check), reply=TEXTS / "demo" / "reply.txt"))
    say("$ drift verify --reply reply.txt")
    publish(report, "text", None)


def _make_repository(root: Path) -> None:
    def write(path: str, content: bytes) -> None:
        (root / path).parent.mkdir(exist_ok=True)
        (root / path).write_bytes(content)

    git = Git(Worktree(str(root), str(root / ".git")))
    write("billing/cancel.py", b"def cancel(subscription):\n    subscription.active = False\n")
    write("auth/session.py", b"TIMEOUT = 900\n")
    for command in ("init -q -b main", "add .", "commit -q -m Start", "checkout -q -b cancel"):
        git.run(*command.split())
    write("billing/cancel.py", b"def cancel(subscription):\n    subscription.ends = subscription.paid_until\n")
    write("auth/session.py", b"TIMEOUT = 9000\n")
    write(DEFAULT_PATH, (TEXTS / "demo" / "handoff.md").read_bytes())
