"""The terminal report: the verdict, a line for each check, then each failure."""

import re
from typing import TextIO

from handoff_drift.checks.codes import Code
from handoff_drift.checks.report import Finding, Outcome, Report
from handoff_drift.render.safe import location
from handoff_drift.render.terminal import Page, Styled, styled
from handoff_drift.text.plural import count
from handoff_drift.text.safe import one_line, printable, shortened

_MOST_FINDINGS = 30
_LONGEST_TEXT = 1_200
_STYLES = {
    "pass": "green",
    "fail": "red",
    "skipped": "dim",
    "error": "red",
    "unsure": "yellow",
    "warning": "yellow",
    "ok": "green",
}
_INDENT = "    "


def render(report: Report, stream: TextIO | None = None) -> str:
    page = Page(stream)
    tally = [count(n, level) for level in ("error", "warning") if (n := len(report.findings(level)))]
    ran = sum(check.status != "skipped" for check in report.checks)
    tally.append(f"{ran} of {len(report.checks)} checks ran")
    strict = " (--strict: warnings fail)" if report.strict else ""
    page.add(", ".join(tally) + strict, styled(f"{report.verdict.upper()}  ", f"bold {_STYLES[report.verdict]}"))
    page.add()
    for check in report.checks:
        style = _STYLES[check.status]
        lead = [("  ", ""), (f"{check.status:8}", style), (f"{check.name:9}", "bold" if style != "dim" else style)]
        page.add(styled(one_line(check.result.summary), "dim" if style == "dim" else ""), lead)
    page.add(styled(one_line(report.terms), "dim"), "  ")
    for check in sorted(report.checks, key=lambda check: check.status != "fail"):
        _add_details(page, check)
    if report.self_reported:
        page.add()
        page.add(styled("Self-reported from the developer's machine, not checked here:", "bold"))
        for line in report.local_history:
            page.add(one_line(line), "  ")
    for message in filter(None, (check.result.for_agent for check in report.checks)):
        page.add()
        page.add(styled("Paste this to the agent:", "bold"))
        page.add()
        _add_message(page, message)
    return page.text()


def render_for_agent(report: Report, stream: TextIO) -> str:
    """Only the checks that ran, and no advice that is meant for the user."""
    page = Page(stream)
    for check in (check for check in report.checks if not check.result.skipped):
        page.add(check.result.summary, styled(f"{check.status.upper()}  ", f"bold {_STYLES[check.status]}"))
        _add_details(page, check)
        if check.result.for_agent:
            page.add()
            _add_message(page, check.result.for_agent)
    return page.text()


def _add_message(page: Page, message: str) -> None:
    for line in message.split("\n"):
        bullet = "- " if line.startswith("- ") else ""
        page.add(one_line(line.removeprefix(bullet)), bullet)


def _add_details(page: Page, check: Outcome) -> None:
    shown = [
        found for found in check.result.findings if found.level != "ok" or found.code == Code.ADDED or found.output
    ]
    shown.sort(key=lambda found: ("error", "unsure", "warning", "ok").index(found.level))
    if not shown and not check.result.notes:
        return
    page.add()
    page.add(styled(check.name, "bold"))
    for finding in shown[:_MOST_FINDINGS]:
        _add_finding(page, finding)
    if len(shown) > _MOST_FINDINGS:
        page.add(f"… and {len(shown) - _MOST_FINDINGS:,} more; --format json lists them all.", "  ")
    for note in check.result.notes:
        page.add(one_line(note), "  ")


def _add_finding(page: Page, finding: Finding) -> None:
    is_item = finding.path and finding.subject != finding.path and finding.code not in (Code.UNTOUCHED, Code.BROAD)
    place = location(finding) if is_item or finding.subject == finding.path else finding.subject
    if finding.line and place == finding.subject != finding.path:
        place += f" ({location(finding)})"
    related = f" ({finding.related})" if finding.related and not is_item else ""
    title = [(_shown(place), "bold"), (f"  {_shown(finding.message + related)}", "")]
    page.add(title, styled(f"  {finding.code}  ", _STYLES[finding.level]))
    if finding.seen and finding.comparable:
        was, now = _word_diff(_shown(finding.subject), _shown(finding.seen), page.coloured)
        page.add(was, f"{_INDENT}was: ")
        page.add(now, f"{_INDENT}now: ")
    elif is_item and finding.seen not in (None, finding.subject):
        page.add(_shown(finding.subject + (f" ({finding.related})" if finding.related else "")), f"{_INDENT}rule: ")
        page.add(_shown(finding.seen or ""), f"{_INDENT}seen: ")
    elif is_item:
        page.add(_shown(finding.subject), _INDENT)
    for line in printable(finding.output or "").expandtabs().splitlines():
        page.add(styled(line, "dim"), f"{_INDENT}| ")


def _shown(text: str) -> str:
    return one_line(shortened(text, _LONGEST_TEXT))


def _word_diff(old: str, new: str, coloured: bool) -> tuple[Styled, Styled]:
    """The changed words in colour or, without it, in git's [-word-] and {+word+} marks."""
    from rapidfuzz.distance import Indel

    sides = old.split(), new.split()
    keys = [[re.sub(r"[`*\"“”„«»]|[.,;:]+$", "", word) for word in side] for side in sides]
    steps = Indel.opcodes(*([key[:1].lower() + key[1:] for key in side] for side in keys))
    was: Styled = []
    now: Styled = []
    for step in steps:
        halves = (
            (was, sides[0][step.src_start : step.src_end], "bold underline red", "[-{}-]"),
            (now, sides[1][step.dest_start : step.dest_end], "bold underline green", "{{+{}+}}"),
        )
        for line, run, style, marks in halves:
            if run:
                changed, words = step.tag != "equal", " ".join(run)
                line.append((" " if line else "", ""))
                line.append((marks.format(words) if changed and not coloured else words, style if changed else ""))
    return was, now
