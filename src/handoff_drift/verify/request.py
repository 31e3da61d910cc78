"""What one run of the checks was asked to do."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from msgspec import Struct

from handoff_drift.checks import Check, load_check
from handoff_drift.checks.evidence import Input
from handoff_drift.ci.event import PullRequest


def _unannounced(doing: str, command: str | None) -> AbstractContextManager[object]:
    return nullcontext()


class Request(Struct, frozen=True, kw_only=True):
    checks: frozenset[Check]
    # As the user named them.
    only: frozenset[Check] = frozenset()
    skip: frozenset[Check] = frozenset()
    handoff: Path | None = None
    # "-" is standard input, and "latest" the newest transcript.
    reply: Path | None = None
    transcript: Path | None = None
    summary: Path | None = None
    baseline: Path | None = None
    output: Path | None = None
    base: str | None = None
    run_tests: bool = False
    # The report becomes a checklist, which asks about edited tests even where none is run.
    for_reviewer: bool = False
    strict: bool = False
    partial: bool = False
    # Leaves out the task's other worktrees. A hook asks about each checkout that its agent wrote in.
    one_checkout: bool = False
    pull_request: PullRequest | None = None
    # Shows slow work while it lasts, and the command that it runs.
    announce: Callable[[str, str | None], AbstractContextManager[object]] = _unannounced

    def needs(self, part: Input) -> bool:
        return any(part in load_check(name).NEEDS for name in self.checks)

    @property
    def runs_tests(self) -> bool:
        return self.run_tests and self.needs(Input.TEST_RESULTS)
