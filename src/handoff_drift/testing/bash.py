"""The shell for test commands. Agents write for bash, and another shell may read a failure as a pass."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from handoff_drift.errors import DriftError

_STATEMENT_END = re.compile(r"(?<![\\;])(?:;(?![;&])|\n)")
_JUDGES_STATUS = re.compile(r"\s*+(?!echo|printf).*\$\?")
# `set -e` alone lets a list such as `build && test` fail unnoticed: https://mywiki.wooledge.org/BashFAQ/105
_STOP_IF_FAILED = "drift_status=$?; set -e; (exit $drift_status)"


def find_bash() -> str:
    if sys.platform == "win32":
        return git_for_windows_bash()
    if bash := shutil.which("bash"):
        return bash
    raise DriftError("The test command needs bash, which is not on the PATH. Install bash, or leave out --run-tests.")


def git_for_windows_bash() -> str:
    """Found from git.exe, since the `bash` on a Windows PATH starts WSL, which has other programs and paths."""
    git = shutil.which("git")
    for folder in Path(git).resolve().parents[:3] if git else ():
        if (bash := folder / "bin" / "bash.exe").is_file():
            return str(bash)
    raise DriftError(
        "The test command needs the bash of Git for Windows, which is not beside git.exe. "
        "Put that git first on the PATH, or leave out --run-tests."
    )


def strict_script(command: str, bash: str) -> str:
    """The command, made to fail where any of its statements or any stage of a pipe does."""
    statements = list(_statements(command, bash))
    script = "set -e -o pipefail; "
    for statement, following in zip(statements, [*statements[1:], ""], strict=True):
        if _JUDGES_STATUS.match(following):
            # As in `app --bad; test $? -eq 2`.
            script += f"set +e; {statement}"
        elif following:
            script += f"{statement} {_STOP_IF_FAILED}{statement[-1]}"
        else:
            script += statement
    return script + "\n"


def _statements(command: str, bash: str) -> Iterator[str]:
    """Each with its `;` or line break. Bash itself says where a quote, a loop or a here-document ends."""
    start = 0
    for end in (found.end() for found in _STATEMENT_END.finditer(command)):
        if _is_whole(command[start:end], bash):
            yield command[start:end]
            start = end
    if command[start:].strip():
        yield command[start:]


def _is_whole(text: str, bash: str) -> bool:
    # The brace closes only where no quote, block, here-document or comment is still open.
    probe = subprocess.run([bash, "-n"], input=f"{{ {text} }}".encode(), capture_output=True)
    return probe.returncode == 0
