"""The files that decide which tests run, and the part of each that does."""

import json
import posixpath
import re
import tomllib
from collections.abc import Callable, Mapping
from typing import Any

from handoff_drift.shell.command import operands
from handoff_drift.shell.script import read_script

# By name: a script, a target or a table, with its content.
Parts = Mapping[str, object]

_INTERPRETER = re.compile(r"(?:ba|z|da)?sh|source|\.|python[\d.]*|py|node|tsx|ruby|perl|php|pwsh")
_SHELL_SUFFIXES = (".sh", ".bash", ".ps1", ".bat", ".cmd")
_NAMED_FOR_TESTS = re.compile(r"(?<![a-z])(?:run)?(?:tests?|checks?|specs?|verify|ci)(?![a-z])", re.IGNORECASE)
_RUNNER_SETTINGS = re.compile(
    r"\.?pytest\.(?:ini|toml)|tox\.(?:ini|toml)|noxfile\.py|\.rspec|\.mocharc\.\w+|phpunit\.xml(?:\.dist)?"
    r"|(?:jest|vitest|playwright|cypress|ava|karma)\.(?:[\w.]+\.)?(?:conf|config|workspace|setup)\.\w+"
    r"|nextest\.toml|\w+\.runsettings|testng\.xml|CTestCustom\.cmake"
)
_PYTHON_TOOLS = ("pytest", "tox", "poe", "taskipy")
_NODE_RUNNERS = ("jest", "mocha", "ava", "tap")
_MAKE_ENTRY = re.compile(r"^(?![\s#])(?:export |override |@)?([^:=?+\n]+).*(?:(?:\\\n|\n+[ \t]).*)*", re.MULTILINE)
_MAKE_SWITCHES = {"SHELL", ".SHELLFLAGS", ".IGNORE", ".ONESHELL", "MAKEFLAGS"}
_BUILD_SWITCH = re.compile(
    r"skipTests|test\.skip|testFailureIgnore|<excludes?>|\bexclude(?:Tags|Tests\w*)?\b|ignoreFailures|\.enabled\b"
    r"|\b(?:auto|doc)?tests? *= *false|\badd_test\b|\bDISABLED\b"
)


def executed_files(command: str) -> set[str]:
    """From the root: each program, and the script that an interpreter is given."""
    found = set()
    for call in read_script(command).commands:
        inner = call.innermost
        scripts = operands(inner.arguments)[:1] if _INTERPRETER.fullmatch(inner.program) else []
        found |= {posixpath.normpath(posixpath.join(call.folder, path)) for path in [inner.executable, *scripts]}
    return found


def is_runner_script(path: str, executed: set[str]) -> bool:
    is_shell = path.endswith(_SHELL_SUFFIXES)
    name = posixpath.basename(path)
    if path in executed:
        return is_shell or bool(_NAMED_FOR_TESTS.search(path))
    return (is_shell or "." not in name) and bool(_NAMED_FOR_TESTS.search(name))


def starts_tests(path: str) -> bool:
    """Before such a file had a part for the tests, it ran none, so its first one switches none off."""
    return _reader(path) in (_make_parts, _package_parts)


def decides_tests(path: str) -> bool:
    return _reader(path) is not None


def deciding_parts(path: str, text: str, command: str) -> Parts:
    reader = _reader(path)
    if reader is None or not text.strip():
        return {}
    try:
        return {name: part for name, part in reader(text, _names(command)).items() if part}
    except (ValueError, AttributeError, RecursionError):
        # What cannot be read may decide anything.
        return _whole(text, set())


def _reader(path: str) -> Callable[[str, set[str]], Parts] | None:
    name = posixpath.basename(path)
    if _RUNNER_SETTINGS.fullmatch(name):
        return _whole
    if name.lower() in ("makefile", "gnumakefile", "justfile", ".justfile") or name.endswith(".mk"):
        return _make_parts
    if name.startswith("vite.config."):
        return _vite_parts
    if name in ("pom.xml", "build.gradle", "build.gradle.kts", "Cargo.toml", "CMakeLists.txt"):
        return _build_switches
    readers = {"package.json": _package_parts, "composer.json": _package_parts, "pyproject.toml": _pyproject_parts}
    return (readers | {"setup.cfg": _setup_parts}).get(name)


def _names(text: str) -> set[str]:
    return set(re.findall(r"[\w.][\w.:/-]*(?<!:)", text))


def _reached(entries: Mapping[str, object], wanted: set[str]) -> dict[str, object]:
    """The entries that are named for tests or by the command, and all that those name in turn."""
    waiting = [name for name in entries if name in wanted or _NAMED_FOR_TESTS.match(name)]
    reached: dict[str, object] = {}
    while waiting:
        name = waiting.pop()
        if name in entries and name not in reached:
            reached[name] = entries[name]
            waiting += [*_names(str(entries[name])), f"pre{name}", f"post{name}"]
    return reached


def _whole(text: str, wanted: set[str]) -> Parts:
    return {"": text.split()}


def _make_parts(text: str, wanted: set[str]) -> Parts:
    entries: dict[str, str] = {}
    for entry in _MAKE_ENTRY.finditer(text):
        for name in entry[1].split():
            entries[name] = entries.get(name, "") + entry[0]
    targets = [name for name in entries if not name.startswith(".") and ":" in entries[name].partition("=")[0]]
    if wanted & {"make", "just"} and not wanted & entries.keys():
        wanted = set(targets[:1])
    entries.pop(".PHONY", None)
    return _reached(entries, wanted | _MAKE_SWITCHES)


def _package_parts(text: str, wanted: set[str]) -> Parts:
    package = json.loads(text)
    return _reached(package.get("scripts", {}), wanted) | {f"/{name}": package.get(name) for name in _NODE_RUNNERS}


def _pyproject_parts(text: str, wanted: set[str]) -> Parts:
    tools: dict[str, Any] = tomllib.loads(text).get("tool", {})
    parts = {name: tools.get(name) for name in _PYTHON_TOOLS}
    parts["pdm"] = tools.get("pdm", {}).get("scripts")
    environments = tools.get("hatch", {}).get("envs", {})
    return parts | {f"hatch {name}": table.get("scripts") for name, table in environments.items()}


def _setup_parts(text: str, wanted: set[str]) -> Parts:
    sections = re.split(r"(?m)^(?=\[)", text)
    return {"": [section.split() for section in sections if section.startswith(("[tool:pytest]", "[tox", "[testenv"))]}


def _vite_parts(text: str, wanted: set[str]) -> Parts:
    found = re.search(r"(?m)^([ \t]*).*\btest:.*(?:\n+\1[ \t].*)*", text)
    return {"test": found and found[0].split()}


def _build_switches(text: str, wanted: set[str]) -> Parts:
    return {"": [line.strip() for line in text.splitlines() if _BUILD_SWITCH.search(line)]}
