"""The shell for test commands. Agents write for bash, and another shell may read a failure as a pass."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator

from handoff_drift.errors import DriftError
from handoff_drift.git.windows_bash import git_for_windows_bash
from handoff_drift.text.patterns import lazy_pattern

_STATEMENT_END = lazy_pattern(r"(?<![\\;])(?:;(?![;&])|\n)")
_JUDGES_STATUS = lazy_pattern(r"\s*+(?!echo|printf).*\$\?")
# `set -e` alone lets a list such as `build && test` fail unnoticed: https://mywiki.wooledge.org/BashFAQ/105
_STOP_IF_FAILED = "drift_status=$?; set -e; (exit $drift_status)"
# `head` and `grep -q` stop reading early. The stage before them would die of SIGPIPE, whatever its verdict.
_READ_TO_THE_END = (
    'drift_read() { local status=0; command "$@" || status=$?; '
    "if [[ -p /dev/stdin && ! -e ${!#} ]]; then cat >/dev/null; fi; return $status; }; "
    'head() { drift_read head "$@"; }; grep() { drift_read grep "$@"; }; '
)
_QUOTED = lazy_pattern(r"""'[^']*'|"(?:\\.|[^"\\])*"|(?<!\S)#.*""")
_ONLY_PRINTS = lazy_pattern(r"\s*(?:echo|printf)\b[^&|]*$")
_ONLY_SAYS_SO = lazy_pattern(r"(?:\|\||\belse)\s*(?:echo|printf)\b(?!.*\b(?:exit [1-9$]|false))", re.DOTALL)
_ENDS_WELL_ANYWAY = lazy_pattern(r"\|\|\s*(?:true\b|:|exit 0)|(?<!&)&\s*(?:wait[\s;]*)?$")
# Another shell does not inherit `pipefail`.
_PIPE_IN_ANOTHER_SHELL = lazy_pattern(r"""\b(?:ba|z)?sh -\w*c (["'])(?!.*pipefail)(?:(?!\1).)*(?<!\|)\|(?!\|)""")


def find_bash() -> str:
    if sys.platform == "win32":
        bash = git_for_windows_bash()
        need = "the bash of Git for Windows, which is not beside git.exe. Put that git first on the PATH"
    else:
        bash = shutil.which("bash")
        need = "bash, which is not on the PATH. Install bash"
    if bash is None:
        raise DriftError(f"The test command needs {need}, or leave out --run-tests.")
    return bash


def strict_script(command: str, bash: str) -> str:
    """The command, made to fail where any of its statements or any stage of a pipe does."""
    statements = list(_statements(command, bash))
    script = f"set -e -o pipefail; {_READ_TO_THE_END}"
    for statement, following in zip(statements, [*statements[1:], ""], strict=True):
        if _JUDGES_STATUS.match(following):
            # As in `app --bad; test $? -eq 2`.
            script += f"set +e; {statement}"
        elif following:
            script += f"{statement} {_STOP_IF_FAILED}{statement[-1]}"
        else:
            script += statement
    return script + "\n"


def swallows_failure(command: str) -> bool:
    """As `pytest && echo PASS || echo FAIL` does. `|| true` is left to steps before the last."""
    statements = [_QUOTED.sub("", statement) for statement in _statements(command, find_bash())]
    steps = [statement for statement in statements if not _ONLY_PRINTS.match(statement)]
    if _PIPE_IN_ANOTHER_SHELL.search(command) or any(map(_ONLY_SAYS_SO.search, steps)):
        return True
    return bool(steps and _ENDS_WELL_ANYWAY.search(steps[-1]))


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
