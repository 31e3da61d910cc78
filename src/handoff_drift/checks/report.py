from typing import Literal

from msgspec import Struct

from handoff_drift.checks.codes import Code
from handoff_drift.handoff.handoff import Item

Level = Literal["ok", "warning", "unsure", "error"]
Verdict = Literal["pass", "fail", "unsure"]
CheckStatus = Literal["pass", "fail", "unsure", "skipped"]
Fact = str | int | float | bool | list[str] | None

# Worst first.
PROBLEM_LEVELS: tuple[Level, ...] = ("error", "unsure", "warning")
EXIT_STATUS: dict[Verdict, int] = {"pass": 0, "fail": 1, "unsure": 2}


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
    return PROBLEM_LEVELS if strict else ("error",)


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
    def leaves_doubt(self) -> bool:
        return self.status == "unsure" or (self.status == "skipped" and self.demanded)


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
        if any(check.status == "fail" for check in self.checks):
            return "fail"
        if any(check.leaves_doubt for check in self.checks):
            return "unsure"
        return "pass"

    def findings(self, *levels: Level) -> list[Finding]:
        return [found for check in self.checks for found in check.result.findings if found.level in levels]
