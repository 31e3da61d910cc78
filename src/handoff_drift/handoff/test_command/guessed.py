"""The likeliest test command of a handoff that labels none."""

from collections.abc import Iterator
from enum import IntEnum, auto

from handoff_drift.handoff.test_command.fences import fence_lines
from handoff_drift.handoff.test_command.inline import without_remark
from handoff_drift.handoff.test_command.programs import (
    is_known,
    is_set_up,
    is_unmarked_command,
    is_warned_of,
    looks_like_command,
    runs_tests,
)
from handoff_drift.outline.block import Block, BlockKind, walk
from handoff_drift.outline.sections import Section
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.placeholders import is_placeholder
from handoff_drift.words.roles import Roles, only_roles
from handoff_drift.words.sentences import CODE_SPAN, split_label
from handoff_drift.words.tables.structure import Role

_MOST_SET_UP = 10
# GSD's plans put the command in <automated>.
_ELEMENT = lazy_pattern(r"^<(\w+)>(.*)</\1>$")


class _Rank(IntEnum):
    """Best first."""

    INTRODUCED_RUNNER = auto()
    RUNNER_IN_STATE = auto()
    INTRODUCED = auto()
    IN_STATE = auto()
    RUNNER_IN_CRITERIA = auto()


def guessed_command(sections: list[Section]) -> str | None:
    ranked = []
    for section in sections:
        under_tests = Role.TESTS in only_roles(section.heading.text)
        for block in walk(section.blocks):
            is_introduced = under_tests if block.kind is BlockKind.CODE else _has_tests_label(block)
            if is_introduced or section.roles & {Role.STATE, Role.TESTS, Role.CRITERION}:
                ranked += [(_rank(command, section.roles, is_introduced), command) for command in _candidates(block)]
    found = [(rank, command) for rank, command in ranked if rank]
    return min(found, key=lambda pair: pair[0])[1] if found else None


def _rank(command: str, roles: Roles, is_introduced: bool) -> _Rank | None:
    if is_introduced and runs_tests(command):
        return _Rank.INTRODUCED_RUNNER
    if roles & {Role.STATE, Role.TESTS} and runs_tests(command):
        return _Rank.RUNNER_IN_STATE
    if is_introduced and is_known(command):
        return _Rank.INTRODUCED
    if Role.STATE in roles and " " in command and looks_like_command(command):
        return _Rank.IN_STATE
    if Role.CRITERION in roles and runs_tests(command):
        return _Rank.RUNNER_IN_CRITERIA
    return None


def _has_tests_label(block: Block) -> bool:
    return Role.TESTS in only_roles(split_label(block.text)[0])


def _candidates(block: Block) -> Iterator[str]:
    if block.kind is BlockKind.CODE:
        yield from _fenced(block.text)
        return
    text = _ELEMENT.sub(r"\2", block.text) or " ".join(cell.text for cell in block.cells)
    spans = list(CODE_SPAN.finditer(text))
    yield from (span[2].strip() for span in spans if not is_warned_of(text[max(0, span.start() - 30) : span.start()]))
    plain = split_label(text)[1] if _has_tests_label(block) else text
    if not spans and not is_placeholder(plain) and is_unmarked_command(plain):
        yield without_remark(plain)


def _fenced(code: str) -> Iterator[str]:
    """Each line, after the set-up above it."""
    set_up: list[str] = []
    for line in fence_lines(code):
        if is_set_up(line):
            set_up = [*set_up[-_MOST_SET_UP:], line]
        elif looks_like_command(line):
            yield " && ".join([*set_up, line])
