"""The project's own scripts that start its tests."""

import posixpath
import re

from handoff_drift.shell.command import operands
from handoff_drift.shell.script import read_script
from handoff_drift.text.patterns import lazy_pattern

NAMED_FOR_CHECKS = lazy_pattern(r"(?<![a-z])(?:run)?(?:tests?|checks?|specs?|verify|ci)(?![a-z])", re.IGNORECASE)
_NAMED_FOR_TESTS = lazy_pattern(r"(?:run[_-]?(?:\w+[_-])?)?tests?(?:\.\w+)?", re.IGNORECASE)
_INTERPRETER = lazy_pattern(r"(?:ba|z|da)?sh|source|\.|python[\d.]*|py|node|tsx|ruby|perl|php|pwsh")
_SHELL_SUFFIXES = (".sh", ".bash", ".ps1", ".bat", ".cmd")


def executed_files(command: str) -> set[str]:
    """From the root: each program, and the script that an interpreter is given."""
    found = set()
    for call in read_script(command).commands:
        inner = call.innermost
        scripts = operands(inner.arguments)[:1] if _INTERPRETER.fullmatch(inner.program) else []
        found |= {posixpath.normpath(posixpath.join(call.folder, path)) for path in [inner.executable, *scripts]}
    return found


def is_runner_script(path: str, executed: set[str]) -> bool:
    """Any other program that a command starts may be the one under test."""
    is_shell = path.endswith(_SHELL_SUFFIXES)
    if path in executed:
        return is_shell or bool(NAMED_FOR_CHECKS.search(path))
    name = posixpath.basename(path)
    return (is_shell or "." not in name) and bool(_NAMED_FOR_TESTS.fullmatch(name))
