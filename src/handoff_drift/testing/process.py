"""Runs one command, and leaves none of its processes behind."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from handoff_drift.git.process import REPOSITORY_VARIABLES
from handoff_drift.testing.bash import find_bash, strict_script, swallows_failure
from handoff_drift.testing.results import CommandRun

_TAIL_BYTES, _TAIL_LINES = 8_000, 30
_SECONDS_TO_CLEAN_UP = 2
_SETTINGS = {
    # Else the next scope check would find __pycache__ in a project that does not ignore it.
    "PYTHONDONTWRITEBYTECODE": "1",
    # Git's bash would take the `/c` of `cmd /c` for a drive, and cmd would then run nothing and succeed.
    # https://www.msys2.org/docs/filesystem-paths/
    "MSYS2_ARG_CONV_EXCL": "/c;/C",
}


def run_command(command: str, folder: Path, environment: Mapping[str, str], seconds: float) -> CommandRun:
    bash = find_bash()
    variables = {name: value for name, value in environment.items() if name not in REPOSITORY_VARIABLES}
    with tempfile.TemporaryDirectory(prefix="drift-run-", ignore_cleanup_errors=True) as scratch:
        # From a file, since Windows would quote an argument by other rules than bash reads it by.
        script = Path(scratch, "test-command")
        script.write_bytes(strict_script(command, bash).encode())
        with Path(scratch, "output").open("w+b") as log:
            process = subprocess.Popen(
                [bash, script.as_posix()],
                cwd=folder,
                env=variables | _SETTINGS,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
            status = _wait(process, seconds)
            log.seek(max(0, log.seek(0, os.SEEK_END) - _TAIL_BYTES))
            lines = log.read().decode(errors="replace").replace(script.as_posix(), "bash").splitlines()
    return CommandRun(status, "\n".join(lines[-_TAIL_LINES:]), swallows_failure(command))


def _wait(process: "subprocess.Popen[bytes]", seconds: float) -> int | None:
    try:
        return process.wait(seconds)
    except subprocess.TimeoutExpired:
        return None
    finally:
        _end_all(process)


def _end_all(process: "subprocess.Popen[bytes]") -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
        process.wait()
        return
    try:
        _signal_session(process.pid, signal.SIGTERM)
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(_SECONDS_TO_CLEAN_UP)
    finally:
        _signal_session(process.pid, signal.SIGKILL)
        process.wait()


def _signal_session(session: int, number: int) -> None:
    """Not only its first process group: `timeout` and many runners start groups of their own."""
    groups = {session}
    for pid in _process_ids():
        with contextlib.suppress(OSError):
            if os.getsid(pid) == session:
                groups.add(os.getpgid(pid))
    for group in groups:
        with contextlib.suppress(OSError):
            os.killpg(group, number)


def _process_ids() -> list[int]:
    if sys.platform == "linux":
        names = os.listdir("/proc")
    else:
        names = subprocess.run(["ps", "-A", "-o", "pid="], capture_output=True, text=True).stdout.split()
    return [int(name) for name in names if name.isdigit()]
