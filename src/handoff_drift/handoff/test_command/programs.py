"""Tells a command from prose, and one that runs tests from others."""

import re

from handoff_drift.shell.command import Command
from handoff_drift.shell.script import read_script
from handoff_drift.words.tables.bans import BANS, BanWord

_RUNNERS = "pytest unittest tox nox jest vitest mocha rspec phpunit pest ctest bats prove nextest behave"
_TOOLS = """npm npx pnpm yarn bun deno node go cargo make just task mvn mvnw gradle gradlew dotnet mix swift flutter
    dart php composer bundle rake rails python py uv poetry hatch pdm bash sh bazel sbt zig docker cd"""
_KNOWN_PROGRAMS = frozenset(f"{_RUNNERS} {_TOOLS}".split())
_TEST_WORDS = frozenset(f"{_RUNNERS} test tests spec".split())
# A lower-case word, then an option or a path.
_ANY_PROGRAM = r"(?!git |drift )[a-z][\w-]* (?:--?\w|[\w-]*[./]\w)"
_SET_UP = ("cd", "export", "source", ".")


def is_known(text: str) -> bool:
    """One of its steps starts a common tool, or a script of the project."""
    return any(map(_is_known, read_script(text).commands))


def looks_like_command(text: str) -> bool:
    return is_known(text) or bool(re.match(_ANY_PROGRAM, text))


def runs_tests(text: str) -> bool:
    """An argument with a space in it is a message or a program's source, and does not count."""
    if not _has_test_word(text.split()) or not is_known(text):
        return False
    steps = _steps(read_script(text).commands)
    return _has_test_word([word for step in steps for word in [step.executable, *step.arguments]])


def is_set_up(text: str) -> bool:
    return not _steps(read_script(text).commands)


def changes_the_shell(text: str) -> bool:
    return any(command.program in _SET_UP for command in read_script(text).commands)


def is_unmarked_command(text: str) -> bool:
    """With no backticks and no label, it takes a tool and a word for tests straight after: "make sure" is none."""
    return _has_test_word(text.split(maxsplit=3)[:3]) and is_known(text)


def is_warned_of(text_before: str) -> bool:
    """As in "Do not run `pytest`"."""
    clause = re.split(r"[.;:,(—]", text_before[-30:])[-1]
    return BANS.opening(clause) is BanWord.BAN or clause.strip().lower() == "not"


def _is_known(command: Command) -> bool:
    if command.executable.startswith("./"):
        return True
    # "Make the header shorter" starts no program.
    is_as_typed = command.program in command.executable
    return is_as_typed and command.program.rstrip("0123456789.") in _KNOWN_PROGRAMS


def _steps(commands: list[Command]) -> list[Command]:
    return [command for command in commands if command.program not in _SET_UP]


def _has_test_word(words: list[str]) -> bool:
    return any(_TEST_WORDS.intersection(re.findall("[a-z]+", word)) for word in words if " " not in word)
