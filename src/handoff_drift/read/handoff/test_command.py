"""The handoff's one test command."""

import re
from collections.abc import Iterator

from handoff_drift.language.placeholders import is_placeholder
from handoff_drift.language.roles import heading_roles, only_roles
from handoff_drift.language.sentences import CODE_SPAN, split_label
from handoff_drift.read.handoff.blocks import Block
from handoff_drift.read.handoff.sections import Section

_RUNNERS = r"pytest|unittest|tox|nox|jest|vitest|mocha|rspec|phpunit|pest|ctest|bats|prove|nextest|behave"
_TOOLS = r"""npm|npx|pnpm|yarn|bun|deno|node|go|cargo|make|just|task|mvnw?|gradlew?|dotnet|mix|swift|flutter
    |dart|php|composer|bundle|rake|rails|python[\d.]*|py|uv|poetry|hatch|pdm|bash|sh|bazel|sbt|zig|docker|cd"""
_START = rf"(?:\w+=\S*\s+)*(?:[\w./\\-]*[/\\])?(?:{_RUNNERS}|{_TOOLS})(?:\.exe)?(?:\s|$)"
_COMMAND = re.compile(rf"{_START}|\./[\w./-]+(?:\s|$)", re.VERBOSE)
_ANY_PROGRAM = re.compile(r"(?!git |drift )[a-z][\w-]* (?:--?\w|[\w-]*[./]\w)")
_RUNS_TESTS = re.compile(rf"(?<![a-z])(?:{_RUNNERS}|tests?|spec)(?![a-z])")
_RESULT = re.compile(r"\s+(?:[—–→#(]|-+>|-\s|(?:passes|fails|gives)\b)|[:;,]\s|\.\s|(?<=\w)\.$")


def find_test_command(sections: list[Section]) -> str | None:
    """A labelled command, else a test runner, else any command under Current state."""
    best: tuple[int, str] | None = None
    for section in sections:
        if section.roles & {"rejected", "attempt", "excluded"}:
            continue
        in_state = bool(section.roles & {"state", "tests"})
        for command, labelled in _candidates(section.blocks, "tests" in only_roles(section.heading.text)):
            known = bool(_COMMAND.match(command))
            runs_tests = known and bool(_RUNS_TESTS.search(command.partition('"')[0]))
            if labelled and (in_state or known):
                rank = 0 if runs_tests or "state" in section.roles else 2
            elif runs_tests and (in_state or "criterion" in section.roles):
                rank = 1 if in_state else 4
            elif "state" in section.roles and " " in command and (known or _ANY_PROGRAM.match(command)):
                rank = 3
            else:
                continue
            if best is None or rank < best[0]:
                best = rank, command
    return best[1] if best else None


def _candidates(blocks: list[Block], under_label: bool) -> Iterator[tuple[str, bool]]:
    """Each piece of code, and whether a label such as "Test command:" stands before it."""
    for block in blocks:
        if block.kind == "code":
            for line in re.sub(r"\s*\\\n\s*", " ", block.text).split("\n"):
                command = re.sub(r"(?:^|\s+)#.*", "", line).strip().removeprefix("$ ")
                if command:
                    yield command, under_label and bool(_COMMAND.match(command))
            continue
        text = block.text or " ".join(cell for _, cell in block.cells)
        label, rest = split_label(text)
        labelled = "tests" in only_roles(label)
        spans = [span[2].strip() for span in CODE_SPAN.finditer(text)]
        for at, span in enumerate(spans):
            yield span, labelled and not at and rest.startswith("`") and not _names_a_test(span, label)
        plain = rest if labelled else text
        if not spans and not is_placeholder(plain) and _is_unmarked_command(plain, label if labelled else ""):
            yield _RESULT.split(plain, maxsplit=1)[0], labelled
        yield from _candidates(block.children, labelled)


def _is_unmarked_command(text: str, label: str) -> bool:
    """With no backticks it takes the label "Test command", or a tool and no prose: "make sure" is none."""
    if label:
        return bool(_COMMAND.match(text)) or _says_command(label)
    return bool(_COMMAND.match(text) and _RUNS_TESTS.search(" ".join(text.split()[:3])))


def _says_command(label: str) -> bool:
    return "tests" in heading_roles(label, bare=False)


def _names_a_test(span: str, label: str) -> bool:
    """ "Tests: `test_login` fails" gives no command."""
    return " " not in span and not _COMMAND.match(span) and not _says_command(label)
