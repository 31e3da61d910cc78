"""The reviewer's checklist: what drift verified, then boxes for what only a person can judge."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from handoff_drift.checks.codes import Code
from handoff_drift.checks.report import Finding, Report
from handoff_drift.ci.checklist import AMENDMENT, HANDOFF_BLOCK, HISTORY_BLOCK, TITLE, packed
from handoff_drift.render.markdown_text import code, fenced, folded, prose
from handoff_drift.render.safe import location
from handoff_drift.text.plural import count
from handoff_drift.text.safe import one_line, printable, shortened, without_workflow_commands

T = TypeVar("T")

# GitHub refuses a body or comment over 65,536 characters. Bytes are never fewer.
_LIMIT, _HANDOFF_LIMIT = 65_000, 50_000
_MOST_LINES, _MOST_HISTORY = 400, 40
_MARKS = {"pass": "✅", "fail": "❌", "error": "❌", "unsure": "❓", "warning": "⚠️"}
_FILE_CODES = (Code.UNLISTED, Code.PROTECTED)
_BOXED_CODES = (*_FILE_CODES, Code.AMENDED, Code.EDITED)
_SIGNING = (
    "The developer who ran the agent signs off the recall. The reviewer signs off the tests and the scope, "
    "and ticks the boxes above."
)


def render(report: Report) -> str:
    """The lists are cut shorter until the whole fits, the passing findings first."""
    most = most_passing = _MOST_LINES
    while len((text := _Checklist(report, most, most_passing).text()).encode()) > _LIMIT and most:
        most, most_passing = (most, most_passing // 4) if most_passing else (most * 2 // 3, 0)
    return text


class _Checklist:
    def __init__(self, report: Report, most: int, most_passing: int) -> None:
        self.report = report
        self.most = most
        self.most_passing = most_passing
        self.problems = report.findings("error") + report.findings("unsure") + report.findings("warning")

    def text(self) -> str:
        report = self.report
        unboxed = [found for found in self.problems if found.code not in _BOXED_CODES]
        boxes = [part for part in self._boxes() if part]
        parts = [
            f"{TITLE}{_MARKS[report.verdict]} {report.verdict.upper()}",
            self._table(),
            self._skipped(),
            prose(report.terms) + " Warnings fail, under `--strict`." * report.strict,
            _list("### What drift found", unboxed, _finding, self.most),
            *(prose(note) for check in report.checks for note in check.result.notes),
            *(["### For the reviewer", *boxes] if boxes else []),
            _SIGNING,
            self._passing(),
            self._history(),
            self._handoff(),
        ]
        return without_workflow_commands("\n\n".join(filter(None, parts)) + "\n")

    def _table(self) -> str:
        rows = [
            f"| {check.name} | {_MARKS[check.status]} {check.status} | {_cell(check.result.summary)} |"
            for check in self.report.checks
            if check.status != "skipped"
        ]
        return "\n".join(["| Check | Result | What drift verified |", "|---|---|---|", *rows])

    def _skipped(self) -> str:
        checks = [check for check in self.report.checks if check.status == "skipped"]
        reasons = "; ".join(f"**{check.name}** ({_cell(check.result.summary)})" for check in checks)
        return reasons and f"Checks skipped: {reasons}."

    def _boxes(self) -> list[str]:
        report = self.report
        files = [found for found in self.problems if found.code in _FILE_CODES]
        amendments = [found for found in self.problems if found.code == Code.AMENDED]
        claims = [line for line in report.local_history if report.self_reported and line.startswith(AMENDMENT)]

        def boxes(title: str, values: Sequence[T], line: Callable[[T], str]) -> str:
            return _list(title, values, lambda value: f"[ ] {line(value)}", self.most)

        def texts(group: str) -> list[str]:
            return [item.text for item in report.items if item.group == group]

        return [
            boxes("**Does each of these changes belong?**", files, _finding),
            boxes("**Was each amendment agreed?**", amendments, _finding),
            boxes("**Was each self-reported amendment agreed?**", claims, prose),
            boxes("**Is each edited test as strict as before?**", report.edited_tests, _finding),
            boxes("**Was each criterion met?** Repeating it is no proof.", texts("criterion"), prose),
            boxes("**Was each constraint kept?**", texts("constraint"), prose),
            boxes("**Was each of these left undone?**", texts("excluded"), prose),
            boxes("**Is each rejected approach absent from the diff?**", texts("rejected"), prose),
        ]

    def _passing(self) -> str:
        passing = self.report.findings("ok")
        lines = _list("", passing, _passing, self.most_passing)
        return lines and folded(count(len(passing), "passing finding"), lines)

    def _history(self) -> str:
        history = self.report.local_history
        lines = [shortened(one_line(line), 400) for line in history[: min(self.most, _MOST_HISTORY)]]
        if len(lines) < len(history):
            lines.append(f"… and {len(history) - len(lines):,} more, left out for length")
        title = "Self-reported from the developer's machine: it grants no pass in CI"
        # In CI these lines are the only sign of a check that failed on that machine.
        return folded(title, fenced("\n".join(lines), HISTORY_BLOCK), opened=self.report.self_reported) if lines else ""

    def _handoff(self) -> str:
        source = self.report.handoff.source
        block = fenced(packed(printable(source)), HANDOFF_BLOCK)
        if len(block.encode()) > _HANDOFF_LIMIT:
            # Half a handoff would pass in CI as the whole.
            return f"The handoff ({count(len(source), 'character')}) was left out for length. Commit it instead."
        return folded("The handoff", block) if source.strip() else ""


def _list(title: str, values: Sequence[T], line: Callable[[T], str], most: int) -> str:
    lines = [f"- {line(value)}" for value in values[:most]]
    if len(values) > most:
        lines.append(f"- … and {len(values) - most:,} more, left out for length. `--format json` lists all.")
    return "\n".join([title, "", *lines]).lstrip() if lines else ""


def _cell(text: str) -> str:
    return prose(shortened(text.replace("|", "¦"), 300))


def _finding(finding: Finding) -> str:
    lines = [f"{_MARKS[finding.level]} `{finding.code}` {code(location(finding))}: {prose(finding.message)}"]
    if finding.seen and finding.comparable:
        lines += [f"  - was: {prose(finding.subject)}", f"  - now: {prose(finding.seen)}"]
    elif finding.path and finding.subject != finding.path:
        lines.append(f"  - {prose(finding.subject)}" + (f" ({code(finding.related)})" if finding.related else ""))
        lines += [f"  - seen: {code(finding.seen)}"] if finding.seen and finding.seen != finding.subject else []
    if finding.output:
        lines += ["", *(f"  {line}" for line in fenced(finding.output[-2_000:], "text").split("\n"))]
    return "\n".join(lines)


def _passing(finding: Finding) -> str:
    return f"`{finding.code}` {code(finding.subject) if finding.subject == finding.path else prose(finding.subject)}"
