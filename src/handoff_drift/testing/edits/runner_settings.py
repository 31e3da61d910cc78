"""The files that decide which tests run, and the part of each that does."""

import json
import posixpath
import re
import tomllib
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from handoff_drift.testing.edits.scripts import NAMED_FOR_CHECKS
from handoff_drift.text.patterns import lazy_pattern

# By name: a script, a target or a table, with its content.
Parts = Mapping[str, object]

_RUNNER_SETTINGS = lazy_pattern(
    r"\.?pytest\.(?:ini|toml)|tox\.(?:ini|toml)|noxfile\.py|\.rspec|\.mocharc\.\w+|phpunit\.xml(?:\.dist)?"
    r"|(?:jest|vitest|playwright|cypress|ava|karma)\.(?:[\w.]+\.)?(?:conf|config|workspace|setup)\.\w+"
    r"|nextest\.toml|\w+\.runsettings|testng\.xml|CTestCustom\.cmake"
)
_PYTHON_TOOLS = ("pytest", "tox", "poe", "taskipy")
_NODE_RUNNERS = ("jest", "mocha", "ava", "tap")
_MAKE_ENTRY = lazy_pattern(r"^(?![\s#])(?:export |override |@)?([^:=?+\n]+).*(?:(?:\\\n|\n+[ \t]).*)*", re.MULTILINE)
_MOST_TARGETS = 20
_MAKE_SWITCHES = {"SHELL", ".SHELLFLAGS", ".IGNORE", ".ONESHELL", "MAKEFLAGS"}
_BUILD_SWITCH = lazy_pattern(
    r"skipTests|test\.skip|testFailureIgnore|<excludes?>|\bexclude(?:Tags|Tests\w*)?\b|ignoreFailures|\.enabled\b"
    r"|\b(?:auto|doc)?tests? *= *false|\badd_test\b|\bDISABLED\b"
)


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
    if name in ("package.json", "composer.json"):
        return _package_parts
    return {"pyproject.toml": _pyproject_parts, "setup.cfg": _setup_parts}.get(name)


def _names(text: str) -> set[str]:
    return set(re.findall(r"[\w.][\w.:/-]*(?<!:)", text))


def _reached(entries: Mapping[str, object], wanted: set[str]) -> dict[str, object]:
    """The entries that are named for tests or by the command, and all that those name in turn."""
    waiting = [name for name in entries if name in wanted or NAMED_FOR_CHECKS.match(name)]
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
    texts = defaultdict(list)
    for entry in _MAKE_ENTRY.finditer(text):
        for name in entry[1].split()[:_MOST_TARGETS]:
            texts[name].append(entry[0])
    entries = {name: "\n".join(own) for name, own in texts.items()}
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
    found = re.search(r"(?m)^([ \t]*+).*\btest:.*(?:\n+\1[ \t].*)*", text)
    return {"test": found and found[0].split()}


def _build_switches(text: str, wanted: set[str]) -> Parts:
    return {"": [line.strip() for line in text.splitlines() if _BUILD_SWITCH.search(line)]}
