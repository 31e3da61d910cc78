"""Runs the test command, in the working tree and at the base. Only --run-tests leads here."""

import contextlib
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from handoff_drift.git.repository import REPOSITORY_VARIABLES, Git
from handoff_drift.paths.written import is_test
from handoff_drift.task.changes.changes import Changes
from handoff_drift.testing.run import TestRun

_TAIL_BYTES, _TAIL_LINES = 8_000, 30


def run_tests(command: str, folder: Path, seconds: float) -> TestRun:
    environment = {name: value for name, value in os.environ.items() if name not in REPOSITORY_VARIABLES}
    # Else the next scope check would find __pycache__ in a project that does not ignore it.
    environment["PYTHONDONTWRITEBYTECODE"] = "1"
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(
            command,
            shell=True,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        try:
            status = process.wait(seconds)
        except subprocess.TimeoutExpired:
            status = None
        finally:
            _end_group(process)
        log.seek(max(0, log.seek(0, os.SEEK_END) - _TAIL_BYTES))
        return TestRun(status, "\n".join(log.read().decode(errors="replace").splitlines()[-_TAIL_LINES:]))


def _end_group(process: "subprocess.Popen[bytes]") -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def run_tests_at_base(command: str, git: Git, changes: Changes, seconds: float) -> TestRun | None:
    """In a temporary checkout, with the task's test files laid over it. None if there is no base."""
    if changes.base.commit is None:
        return None
    with tempfile.TemporaryDirectory(prefix="drift-base-", ignore_cleanup_errors=True) as scratch:
        root = Path(git.worktree.root)
        checkout = Path(scratch, root.name or "base").resolve()
        git.check_out(changes.base.commit, checkout)
        for path in [*(change.path for change in changes.files), *changes.excused]:
            if is_test(path):
                _lay_over(root / path, checkout / path, checkout)
        return run_tests(_aimed_at(checkout, command, root), checkout, seconds)


def _aimed_at(checkout: Path, command: str, root: Path) -> str:
    """Absolute paths into the project lead to the checkout, unless it lacks them, as it does a virtualenv."""

    def moved(found: re.Match[str]) -> str:
        inside = f"{checkout}{found[1] or ''}"
        return inside if os.path.lexists(inside) else found[0]

    return re.sub(re.escape(str(root)) + r"""(?![\w.-])(/[^\s"':;&|*]*)?""", moved, command)


def _lay_over(source: Path, target: Path, checkout: Path) -> None:
    # A link in the base could lead out of the checkout.
    if not target.parent.resolve().is_relative_to(checkout):
        return
    for blocker in (folder for folder in target.parents if folder.is_file()):
        blocker.unlink()
    if target.is_symlink() or target.is_file():
        target.unlink()
    elif target.is_dir() and source.is_file():
        shutil.rmtree(target)
    if source.is_symlink() or source.is_file():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, target, follow_symlinks=False)
