"""The reviewer's checklist. One screen holds the breaches, the amendments and the criteria; the rest is folded away."""

from collections import Counter

from handoff_drift.checks.codes import AMENDMENT_CODES, Code
from handoff_drift.checks.report import PROBLEM_LEVELS, CheckStatus, Finding, Level, Report, failing_levels
from handoff_drift.ci.checklist import AMENDMENT, HISTORY_BLOCK, TERMS_BLOCK, TITLE
from handoff_drift.handoff.handoff import Item, Kind
from handoff_drift.render.markdown_rows import LEVEL_MARKS, STATUS_MARKS, finding_rows, rule_row
from handoff_drift.render.markdown_text import bullets, cell, code, fenced, folded, prose
from handoff_drift.text.plural import count
from handoff_drift.text.safe import one_line, shortened, without_workflow_commands
from handoff_drift.text.secrets import without_secrets

# GitHub refuses a body or comment over 65,536 characters. Bytes are never fewer.
_LIMIT, _CARRIED_LIMIT = 65_000, 50_000
_MOST_ROWS, _MOST_HISTORY = 400, 40
_ROWS_IN_SIGHT = 8
_OWN_TESTS = (Code.MET, Code.UNMET)
_SIGNING = "The developer who ran the agent signs off the recall. The reviewer signs off the tests and the scope."


def render(report: Report) -> str:
    """The lists are cut shorter until the whole fits, the passing findings first."""
    most = most_passing = _MOST_ROWS
    while True:
        text = without_secrets(_Checklist(report, most, most_passing).text())
        if len(text.encode()) <= _LIMIT or not most:
            return text
        if most_passing:
            most_passing //= 4
        else:
            most = most * 2 // 3


class _Checklist:
    def __init__(self, report: Report, most: int, most_passing: int) -> None:
        self.report = report
        self.most = most
        self.most_passing = most_passing
        self.own_tests = {
            found.subject: found for found in report.findings(Level.OK, Level.ERROR) if found.code in _OWN_TESTS
        }
        self.amendments: list[Finding] = []
        self.breaches: list[Finding] = []
        # Where no test was run, no check has reported the edited ones.
        self.warnings = [] if _has_edited(report) else list(report.edited_tests)
        for found in (found for level in PROBLEM_LEVELS for found in report.findings(level)):
            if found.code in AMENDMENT_CODES:
                self.amendments.append(found)
            elif found.level == Level.UNSURE or found.level in failing_levels(report.strict):
                self.breaches.append(found)
            elif found.code != Code.SHAPE:
                self.warnings.append(found)

    def text(self) -> str:
        verdict = self.report.verdict
        parts = [
            f"{TITLE}{STATUS_MARKS[CheckStatus(verdict)]} {verdict.upper()}",
            self._gaps(),
            self._breaches(),
            *self._next_steps(),
            self._amendments(),
            self._criteria(),
            self._warnings(),
            self._other_rules(),
            self._checks(),
            self._history(),
            self._carried(),
        ]
        return without_workflow_commands("\n\n".join(filter(None, parts)) + "\n")

    def _gaps(self) -> str:
        """What the verdict does not stand for."""
        sentences = [prose(self.report.provenance)]
        if skipped := [check.name for check in self.report.checks if check.status == CheckStatus.SKIPPED]:
            sentences.append(f"Skipped: {', '.join(skipped)}.")
        if self.report.strict:
            sentences.append("Warnings fail, under `--strict`.")
        return " ".join(sentences)

    def _breaches(self) -> str:
        rows = [
            f"{STATUS_MARKS[CheckStatus.UNSURE]} {check.name} could not run: {prose(check.result.summary)}"
            for check in self.report.checks
            if check.could_not_run
        ]
        return self._in_sight("**To mend or explain**", rows + finding_rows(self.breaches))

    def _next_steps(self) -> list[str]:
        failed = [check for check in self.report.checks if check.status == CheckStatus.FAIL]
        return [prose(note) for check in failed for note in check.result.notes]

    def _amendments(self) -> str:
        rows = finding_rows(self.amendments)
        if self.report.self_reported:
            claims = [line for line in self.report.local_history if line.startswith(AMENDMENT)]
            rows += [
                f"{LEVEL_MARKS[Level.WARNING]} Self-reported: {prose(claim.removeprefix(AMENDMENT))}"
                for claim in claims
            ]
        return self._in_sight("**Was each amendment agreed?**", rows)

    def _criteria(self) -> str:
        criteria = [item for item in self.report.items if item.kind == Kind.CRITERION]
        if not criteria:
            return self._suite()
        # Those that need no look go last, where a long list is folded.
        criteria.sort(key=self._is_met)
        rows = [rule_row(item, self.own_tests.get(item.text)) for item in criteria]
        return self._in_sight(f"**Was each criterion met?** {self._suite()}", rows, boxed=False)

    def _is_met(self, item: Item) -> bool:
        return item.text in self.own_tests and self.own_tests[item.text].code == Code.MET

    def _suite(self) -> str:
        findings = self.report.findings(Level.OK, Level.ERROR)
        if suite := next((found for found in findings if found.code in (Code.PASSING, Code.FAILING)), None):
            outcome = "the tests fail" if suite.code == Code.FAILING else suite.message
            return f"{code(suite.subject)}: {prose(outcome)}."
        return "No test command was run."

    def _warnings(self) -> str:
        codes = Counter(found.code for found in self.warnings)
        counted = ", ".join(f"{number:,} {name}" for name, number in codes.items())
        return folded(f"Warnings: {counted}", bullets(_boxed(finding_rows(self.warnings)), self.most))

    def _other_rules(self) -> str:
        rules = [item for item in self.report.items if item.required and item.kind != Kind.CRITERION]
        shown = [item for item in rules if item.text not in self.report.command_rules]
        rows = [rule_row(item, self.own_tests.get(item.text)) for item in shown]
        return folded(f"{count(len(rows), 'other rule')} to hold the diff to", bullets(rows, self.most))

    def _checks(self) -> str:
        checks, passing = self.report.checks, self.report.findings(Level.OK)
        table = ["| Check | Result | What drift verified |", "|---|---|---|"]
        table += [f"| {check.name} | {STATUS_MARKS[check.status]} | {cell(check.result.summary)} |" for check in checks]
        notes = [prose(note) for check in checks if check.status != CheckStatus.FAIL for note in check.result.notes]
        parts = ["\n".join(table), *notes, bullets(finding_rows(passing), self.most_passing), _SIGNING]
        return folded(f"Each check, and {count(len(passing), 'passing finding')}", "\n\n".join(filter(None, parts)))

    def _history(self) -> str:
        history = self.report.local_history
        lines = [shortened(one_line(line), 400) for line in history[: min(self.most, _MOST_HISTORY)]]
        if len(lines) < len(history):
            lines.append(f"… and {len(history) - len(lines):,} more, left out for length")
        # In CI these lines are the only sign of a check that did not pass on that machine.
        opened = self.report.self_reported and any(": fail, " in line or ": unsure, " in line for line in lines)
        title = "Self-reported from the developer's machine: it grants no pass in CI"
        return folded(title, fenced("\n".join(lines), HISTORY_BLOCK), opened) if lines else ""

    def _carried(self) -> str:
        carried = self.report.carried
        if len(carried.encode()) > _CARRIED_LIMIT:
            # Half of the rules would pass in CI as all of them.
            return f"The rules ({count(len(carried), 'character')}) are too long to carry to CI. Commit the handoff."
        return folded("The rules, for CI to read", fenced(carried, TERMS_BLOCK)) if carried else ""

    def _in_sight(self, title: str, rows: list[str], boxed: bool = True) -> str:
        if not rows:
            return ""
        rows = _boxed(rows) if boxed else rows
        shown = min(_ROWS_IN_SIGHT, self.most)
        first, rest = rows[:shown], rows[shown:]
        parts = [title, bullets(first, self.most), folded(f"{len(rest):,} more", bullets(rest, self.most))]
        return "\n\n".join(filter(None, parts))


def _boxed(rows: list[str]) -> list[str]:
    return [f"[ ] {row}" for row in rows]


def _has_edited(report: Report) -> bool:
    return any(found.code == Code.EDITED for found in report.findings(Level.WARNING))
