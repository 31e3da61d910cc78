"""What the checks give back, and the report that holds it all."""

from enum import StrEnum

from msgspec import Struct

from handoff_drift.checks.codes import Code
from handoff_drift.handoff.handoff import Item

Fact = str | int | float | bool | list[str] | None


class Level(StrEnum):
    OK = "ok"
    WARNING = "warning"
    UNSURE = "unsure"
    ERROR = "error"


class Verdict(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    UNSURE = "unsure"


class CheckStatus(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    UNSURE = "unsure"
    SKIPPED = "skipped"


# Worst first.
PROBLEM_LEVELS = (Level.ERROR, Level.UNSURE, Level.WARNING)
EXIT_STATUS = {Verdict.PASS: 0, Verdict.FAIL: 1, Verdict.UNSURE: 2}


class Finding(Struct, frozen=True):
    code: Code
    level: Level
    subject: str
    message: str
    path: str | None = None
    line: int | None = None
    # What stood in the subject's place: the reply's wording, the new wording, or the line of code.
    seen: str | None = None
    # True where `seen` is another wording of the subject, so that a word diff makes sense.
    comparable: bool = False
    # A second place, as "file:line": the rule behind a finding in the code.
    related: str | None = None
    output: str | None = None


def failing_levels(strict: bool) -> tuple[Level, ...]:
    return PROBLEM_LEVELS if strict else (Level.ERROR,)


class Result(Struct, frozen=True):
    """What one check found."""

    # How much was examined or, for a skipped check, why nothing was.
    summary: str
    findings: list[Finding] = []
    skipped: bool = False
    # It was skipped only because the user gave it nothing to work on, which needs no explaining.
    unasked: bool = False
    facts: dict[str, Fact] = {}
    # Context and next steps, for the user.
    notes: list[str] = []
    # Text to paste to the agent.
    for_agent: str | None = None
    # Taken from the hooks' record: shown, but not enough for a pass.
    recorded: bool = False


class Outcome(Struct, frozen=True):
    name: str
    status: CheckStatus
    result: Result
    # --only names it, so skipping it leaves the verdict unsure.
    demanded: bool = False

    @property
    def could_not_run(self) -> bool:
        return self.status == CheckStatus.SKIPPED and self.demanded


class Report(Struct, frozen=True):
    checks: list[Outcome]
    # What the checks held the agent to.
    items: list[Item]
    # A sentence on whether they are pinned.
    provenance: str
    strict: bool = False
    edited_tests: list[Finding] = []
    # What only the developer's machine can know: measured there, or read from a pull request's description.
    local_history: list[str] = []
    self_reported: bool = False
    # For a checklist: the terms that it carries to CI, and the rules that no diff can show.
    carried: str = ""
    command_rules: frozenset[str] = frozenset()

    @property
    def verdict(self) -> Verdict:
        if any(check.status == CheckStatus.FAIL for check in self.checks):
            return Verdict.FAIL
        if any(check.status == CheckStatus.UNSURE or check.could_not_run for check in self.checks):
            return Verdict.UNSURE
        return Verdict.PASS

    def findings(self, *levels: Level) -> list[Finding]:
        return [found for check in self.checks for found in check.result.findings if found.level in levels]
