"""The handoff's one test command."""

import re
from collections.abc import Iterator

from handoff_drift.outline.block import Block, BlockKind
from handoff_drift.outline.sections import Section
from handoff_drift.words.placeholders import is_placeholder
from handoff_drift.words.roles import heading_roles, only_roles
from handoff_drift.words.sentences import CODE_SPAN, split_label
from handoff_drift.words.tables.bans import BANS
from handoff_drift.words.tables.structure import TEST_LABELS

_RUNNERS = r"pytest|unittest|tox|nox|jest|vitest|mocha|rspec|phpunit|pest|ctest|bats|prove|nextest|behave"
_TOOLS = r"""npm|npx|pnpm|yarn|bun|deno|node|go|cargo|make|just|task|mvnw?|gradlew?|dotnet|mix|swift|flutter
    |dart|php|composer|bundle|rake|rails|python[\d.]*|py|uv|poetry|hatch|pdm|bash|sh|bazel|sbt|zig|docker|cd"""
_START = rf"(?:\w+=\S*\s+)*(?:[\w./\\-]*[/\\])?(?:{_RUNNERS}|{_TOOLS})(?:\.exe)?(?:\s|$)"
_COMMAND = re.compile(rf"{_START}|\./[\w./-]+(?:\s|$)", re.VERBOSE)
_ANY_PROGRAM = re.compile(r"(?!git |drift )[a-z][\w-]* (?:--?\w|[\w-]*[./]\w)")
_RUNS_TESTS = re.compile(rf"(?<![a-z])(?:{_RUNNERS}|tests?|spec)(?![a-z])")
_SETUP = re.compile(r"(?:cd|export|source|\.) [^&;]+|[A-Z_]+=\S*")
_MOST_SETUP = 10
# As in "12 passed". Any other line is run: output that is taken for a command fails, and a dropped command would not.
_OUTPUT = re.compile(r"\d+ |[=✓✗-]")
_RESULT = re.compile(r"\s+(?:[—–→#(]|-+>|-\s|(?:passes|fails|gives)\b)|[:;,]\s|\.\s|(?<=\w)\.$")


def find_test_command(sections: list[Section]) -> str | None:
    """A labelled command, else a test runner, else any command under Current state."""
    best: tuple[int, str] | None = None
    for section in sections:
        if section.roles & {"rejected", "attempt", "excluded"}:
            continue
        in_state = bool(section.roles & {"state", "tests"})
        for command, labelled in _candidates(section.blocks, section.heading.text):
            steps = [step for step in command.split(" && ") if not _SETUP.fullmatch(step)]
            known = any(map(_COMMAND.match, [command, *steps[:1]]))
            runs_tests = known and any(_RUNS_TESTS.search(step.partition('"')[0]) for step in steps)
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


def _candidates(blocks: list[Block], under_label: str) -> Iterator[tuple[str, bool]]:
    """Each piece of code, and whether a label such as "Test command:" stands before it."""
    for block in blocks:
        if block.kind is BlockKind.CODE:
            yield from _fenced(block.text, under_label)
            continue
        text = block.text or " ".join(cell.text for cell in block.cells)
        label, rest = split_label(text)
        labelled = "tests" in only_roles(label)
        spans = list(CODE_SPAN.finditer(text))
        for at, span in enumerate(spans):
            if not _is_warned_of(text[max(0, span.start() - 30) : span.start()]):
                code = span[2].strip()
                yield code, labelled and not at and rest.startswith("`") and not _names_a_test(code, label)
        plain = rest if labelled else text
        if not spans and not is_placeholder(plain) and _is_unmarked_command(plain, label if labelled else ""):
            yield _RESULT.split(plain, maxsplit=1)[0], labelled
        yield from _candidates(block.children, label)


def _fenced(code: str, label: str) -> Iterator[tuple[str, bool]]:
    """Under "Test command" the whole block is one command. Elsewhere each line is, after the set-up above it."""
    lines = [re.sub(r"(?:^|\s+)#.*", "", line).strip() for line in re.sub(r"\s*\\\n\s*", " ", code).split("\n")]
    prompted = [line[2:] for line in lines if line.startswith("$ ")]
    lines = prompted or [line for line in lines if line and not _OUTPUT.match(line)]
    if lines and TEST_LABELS.whole(label):
        yield _joined(lines), True
    setup: list[str] = []
    for line in lines:
        if _SETUP.fullmatch(line):
            setup = [*setup[-_MOST_SETUP:], line]
        elif _COMMAND.match(line) or _ANY_PROGRAM.match(line):
            yield _joined([*setup, line]), "tests" in only_roles(label) and bool(_COMMAND.match(line))


def _joined(lines: list[str]) -> str:
    """Without brackets, one line's `|| true` or `;` would hide the failure of those before it."""
    return " && ".join(f"({line})" if len(lines) > 1 and re.search(r"\|\||;", line) else line for line in lines)


def _is_warned_of(before: str) -> bool:
    """ "Do not run `pytest`"."""
    return BANS.opening(re.split(r"[.;:,(—]", before)[-1]) == "ban"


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
