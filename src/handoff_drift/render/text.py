"""The terminal report: the verdict, what was found, what passed, then what was not checked."""

from collections import Counter
from typing import TextIO

from rich.text import Text

from handoff_drift.checks.codes import Code
from handoff_drift.checks.report import PROBLEM_LEVELS, CheckStatus, Level, Outcome, Report, Verdict
from handoff_drift.handoff.handoff import Kind
from handoff_drift.render.terminal import Page
from handoff_drift.render.text_findings import add_findings, worth_showing
from handoff_drift.text.plural import count
from handoff_drift.text.safe import one_line

# In the order of the report.
_STYLES = {
    CheckStatus.FAIL: "red",
    CheckStatus.UNSURE: "magenta",
    CheckStatus.PASS: "green",
    CheckStatus.SKIPPED: "yellow",
}


def render(report: Report, stream: TextIO | None = None) -> str:
    page = Page(stream)
    page.add(_headline(report), Text(f"{report.verdict.upper()}  ", f"bold {_STYLES[CheckStatus(report.verdict)]}"))
    _add_checks(page, [check for check in report.checks if not _is_folded(check)])
    _add_gaps(page, report)
    if report.self_reported:
        _add_heading(page, "Self-reported from the developer's machine, not checked here:")
        for line in report.local_history:
            page.add(one_line(line), "  ")
    for message in filter(None, (check.result.for_agent for check in report.checks)):
        _add_heading(page, "Paste this to the agent:")
        _add_message(page, message)
    return page.text()


def render_for_agent(report: Report, stream: TextIO) -> str:
    """Only the checks that ran, and no advice that is meant for the user."""
    page = Page(stream)
    for check in report.checks:
        if check.result.skipped:
            continue
        page.add(check.result.summary, Text(f"{check.status.upper()}  ", f"bold {_STYLES[check.status]}"))
        _add_details(page, check)
        if check.result.for_agent:
            _add_message(page, check.result.for_agent)
    return page.text()


def _headline(report: Report) -> str:
    codes = Counter(finding.code for level in PROBLEM_LEVELS for finding in report.findings(level))
    parts = [f"{number:,} {code}" for code, number in codes.items()]
    parts += [f"{check.name} could not run" for check in report.checks if check.could_not_run]
    found = ", ".join(parts)
    if not found:
        return "nothing found"
    if report.verdict == Verdict.PASS:
        return f"with warnings: {found}"
    return f"{found} (--strict: warnings fail)" if report.strict else found


def _is_folded(check: Outcome) -> bool:
    """A check that nobody expected to run needs no line of its own."""
    return check.result.unasked and not check.demanded and not _has_details(check)


def _has_details(check: Outcome) -> bool:
    return bool(worth_showing(check.result.findings) or check.result.notes)


def _add_checks(page: Page, checks: list[Outcome]) -> None:
    order = list(_STYLES)
    set_apart = True
    for check in sorted(checks, key=lambda check: (order.index(check.status), not _has_details(check))):
        if set_apart or _has_details(check):
            page.add()
        lead = Text.assemble((f"{check.status:8}", _STYLES[check.status]), (f"{check.name:9}", "bold"))
        page.add(one_line(check.result.summary), lead)
        _add_details(page, check)
        set_apart = _has_details(check)


def _add_details(page: Page, check: Outcome) -> None:
    add_findings(page, worth_showing(check.result.findings))
    for note in check.result.notes:
        page.add(one_line(note), "  ")


def _add_gaps(page: Page, report: Report) -> None:
    """What the verdict does not stand for."""
    page.add()
    if folded := [check.name for check in report.checks if _is_folded(check)]:
        page.add(Text(f"Skipped: {', '.join(folded)}.", "dim"))
    page.add(Text(one_line(report.provenance), "dim"))
    if report.verdict != Verdict.FAIL and (unproven := _unproven_criteria(report)):
        page.add(f"Not checked: whether the work meets the criteria. {unproven}")


def _unproven_criteria(report: Report) -> str:
    """A pass must not seem to say that the feature was built."""
    met = {finding.subject for finding in report.findings(Level.OK) if finding.code == Code.MET}
    criteria = [item for item in report.items if item.kind == Kind.CRITERION and item.text not in met]
    with_test = sum(bool(item.tests) for item in criteria)
    sentences = []
    if without_test := len(criteria) - with_test:
        sentences.append(f"{count(without_test, 'criterion has', 'criteria have')} no test.")
    if with_test:
        sentences.append(f"{count(with_test, 'criterion has', 'criteria have')} a test that --run-tests would run.")
    return " ".join(sentences)


def _add_heading(page: Page, heading: str) -> None:
    page.add()
    page.add(Text(heading, "bold"))


def _add_message(page: Page, message: str) -> None:
    page.add()
    for line in message.split("\n"):
        bullet = "- " if line.startswith("- ") else ""
        page.add(one_line(line.removeprefix(bullet)), bullet)
