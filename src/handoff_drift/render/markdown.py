"""The reviewer's checklist: what drift verified, then boxes for what only a person can judge."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from handoff_drift.model.checklist import HANDOFF_BLOCK, HISTORY_BLOCK, TITLE
from handoff_drift.model.report import Finding, Report, count
from handoff_drift.render.markdown_text import code, fenced, folded, prose
from handoff_drift.render.safe import location, one_line, shortened

T = TypeVar("T")

# GitHub refuses a body or comment over 65,536 characters. Bytes are never fewer.
_LIMIT, _HANDOFF_LIMIT = 65_000, 50_000
_MARKS = {"pass": "✅ pass", "fail": "❌ fail", "skipped": "➖ skipped"}
_FILE_CODES = ("unlisted", "protected")
_BOXED_CODES = (*_FILE_CODES, "amended", "edited")
_SIGNING = (
    "The developer who ran the agent signs off the recall. The reviewer signs off the tests and the scope, "
    "and ticks the boxes above."
)


def render(report: Report) -> str:
    """Each list is cut shorter until the whole fits."""
    most = 400
    while len((text := _Checklist(report, most).text()).encode()) > _LIMIT and most:
        most = most * 2 // 3
    return text


class _Checklist:
    def __init__(self, report: Report, most: int) -> None:
        self.report = report
        self.most = most

    def text(self) -> str:
        report = self.report
        problems = [
            found for found in report.findings("error") + report.findings("warning") if found.code not in _BOXED_CODES
        ]
        notes = [note for check in report.checks for note in check.result.notes]
        parts = [
            f"{TITLE}{'✅ PASS' if report.verdict == 'pass' else '❌ FAIL'}",
            "### What drift verified",
            self._table(),
            prose(report.terms),
            self._list("### What drift found", problems, _finding),
            *map(prose, notes),
            "### For the reviewer",
            *self._boxes(),
            _SIGNING,
            *self._folds(),
        ]
        return "\n\n".join(filter(None, parts)) + "\n"

    def _table(self) -> str:
        rows = [
            f"| {check.name} | {_MARKS[check.status]} | {_cell(check.result.summary)} |" for check in self.report.checks
        ]
        return "\n".join(["| Check | Result | Examined, or why not |", "|---|---|---|", *rows])

    def _list(self, title: str, values: Sequence[T], line: Callable[[T], str], bullet: str = "- ") -> str:
        lines = [bullet + line(value) for value in values[: self.most]]
        if len(values) > self.most:
            lines.append(f"- … and {len(values) - self.most:,} more, left out for length. `--format json` lists all.")
        return "\n".join([title, "", *lines]).lstrip() if lines else ""

    def _boxes(self) -> list[str]:
        report, box = self.report, "- [ ] "
        found = report.findings("error", "warning")

        def texts(kind: str) -> list[str]:
            return [item.text for item in report.items if item.kind == kind]

        return [
            self._list(
                "**Does each of these changes belong?**", [f for f in found if f.code in _FILE_CODES], _finding, box
            ),
            self._list("**Was each amendment agreed?**", [f for f in found if f.code == "amended"], _finding, box),
            self._list(
                "**Is each edited test as strict as before?**",
                report.edited_tests,
                lambda path: f"`edited` {code(path)}",
                box,
            ),
            self._list("**Was each criterion met?** Repeating it is no proof.", texts("criterion"), prose, box),
            self._list("**Was each constraint kept?**", texts("constraint"), prose, box),
            self._list("**Is each rejected approach absent from the diff?**", texts("rejected"), prose, box),
        ]

    def _folds(self) -> list[str]:
        report, source = self.report, self.report.handoff.source
        passing = report.findings("ok")
        folds = [folded(count(len(passing), "passing finding"), self._list("", passing, _passing))] if passing else []
        if report.local_history:
            lines = [one_line(shortened(line, 400)) for line in report.local_history[: min(self.most, 40)]]
            left_out = len(report.local_history) - len(lines)
            history = fenced("\n".join(lines + [f"… and {left_out:,} more"] * bool(left_out)), HISTORY_BLOCK)
            folds.append(folded("Self-reported from the developer's machine: it grants no pass in CI", history))
        block = fenced(source, HANDOFF_BLOCK)
        if len(block.encode()) > _HANDOFF_LIMIT:
            # Half a handoff would pass in CI as the whole.
            folds.append(f"The handoff ({count(len(source), 'character')}) was left out for length. Commit it instead.")
        elif source.strip():
            folds.append(folded("The handoff", block))
        return folds


def _cell(text: str) -> str:
    return prose(shortened(text.replace("|", "¦"), 300))


def _finding(finding: Finding) -> str:
    lines = [f"`{finding.code}` {code(location(finding))}: {prose(finding.message)}"]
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
