"""Tells a command from prose, and one that runs tests from others."""

import re

from handoff_drift.shell.command import Command
from handoff_drift.shell.script import read_script
from handoff_drift.words.tables.bans import BANS

_RUNNERS = "pytest|unittest|tox|nox|jest|vitest|mocha|rspec|phpunit|pest|ctest|bats|prove|nextest|behave"
_TOOLS = (
    r"npm|npx|pnpm|yarn|bun|deno|node|go|cargo|make|just|task|mvnw?|gradlew?|dotnet|mix|swift|flutter|dart|php"
    r"|composer|bundle|rake|rails|python[\d.]*|py|uv|poetry|hatch|pdm|bash|sh|bazel|sbt|zig|docker|cd"
)
_KNOWN_PROGRAM = re.compile(f"{_RUNNERS}|{_TOOLS}")
_TEST_WORD = re.compile(rf"(?<![a-z])(?:{_RUNNERS}|tests?|spec)(?![a-z])")
# A lower-case word, then an option or a path.
_ANY_PROGRAM = re.compile(r"(?!git |drift )[a-z][\w-]* (?:--?\w|[\w-]*[./]\w)")
_SET_UP = ("cd", "export", "source", ".")


def is_known(text: str) -> bool:
    """It starts a common tool or a script of the project, perhaps after some set-up."""
    commands = read_script(text).commands
    return any(map(_is_known, [*commands[:1], *_steps(commands)[:1]]))


def looks_like_command(text: str) -> bool:
    return is_known(text) or bool(_ANY_PROGRAM.match(text))


def runs_tests(text: str) -> bool:
    """An argument with a space in it is a message or a program's source, and does not count."""
    words = [word for step in _steps(read_script(text).commands) for word in [step.executable, *step.arguments]]
    return is_known(text) and _has_test_word(words)


def is_set_up(text: str) -> bool:
    return not _steps(read_script(text).commands)


def changes_the_shell(text: str) -> bool:
    return any(command.program in _SET_UP for command in read_script(text).commands)


def is_unmarked_command(text: str) -> bool:
    """With no backticks and no label, it takes a tool and a word for tests straight after: "make sure" is none."""
    return is_known(text) and _has_test_word(text.split()[:3])


def is_warned_of(text_before: str) -> bool:
    """As in "Do not run `pytest`"."""
    clause = re.split(r"[.;:,(—]", text_before[-30:])[-1]
    return BANS.opening(clause) == "ban" or clause.strip().lower() == "not"


def _is_known(command: Command) -> bool:
    # "Make the header shorter" starts no program.
    is_as_typed = command.program in command.executable
    return command.executable.startswith("./") or (is_as_typed and bool(_KNOWN_PROGRAM.fullmatch(command.program)))


def _steps(commands: list[Command]) -> list[Command]:
    return [command for command in commands if command.program not in _SET_UP]


def _has_test_word(words: list[str]) -> bool:
    return any(_TEST_WORD.search(word) for word in words if " " not in word)
