"""One check's findings, as the terminal shows them."""

from collections.abc import Sequence

from rich.text import Text

from handoff_drift.checks.codes import Code
from handoff_drift.checks.report import PROBLEM_LEVELS, Finding, Level
from handoff_drift.render.folders import FolderRow, by_folder
from handoff_drift.render.plain import location
from handoff_drift.render.terminal import Page
from handoff_drift.render.word_diff import word_diff
from handoff_drift.text.plural import count, some_of
from handoff_drift.text.safe import one_line, printable, shortened

_MOST_ROWS = 30
_MOST_NAMES = 12
_LONGEST_TEXT = 1_200
_INDENT = "    "
_STYLES = {Level.ERROR: "red", Level.UNSURE: "magenta", Level.WARNING: "yellow", Level.OK: "green"}
# These pass, but the reader did not expect them.
_NEWS = (Code.ADDED, Code.IMPLIED)
# Their subject is a path as the handoff spells it, which is short enough to lead the line.
_ABOUT_DONE = (Code.UNTOUCHED, Code.BROAD)


def worth_showing(findings: Sequence[Finding]) -> list[Finding]:
    """Worst first."""
    problems = [found for level in PROBLEM_LEVELS for found in findings if found.level == level]
    passing = [found for found in findings if found.level == "ok"]
    return problems + [found for found in passing if found.code in _NEWS or found.output]


def add_findings(page: Page, findings: Sequence[Finding]) -> None:
    rows = by_folder(findings)
    for row in rows[:_MOST_ROWS]:
        if isinstance(row, FolderRow):
            _add_folder(page, row)
        else:
            _add_finding(page, row)
    if len(rows) > _MOST_ROWS:
        page.add(f"… and {len(rows) - _MOST_ROWS:,} more; --format json lists them all.", "  ")


def _add_folder(page: Page, row: FolderRow) -> None:
    first, names = row.findings[0], row.names
    _add_title(page, first, f"{row.folder or './'} ({count(len(names), 'file')})", _message_with_rule(first))
    page.add(Text(_shown(some_of(names, _MOST_NAMES)), "dim"), _INDENT)


def _add_finding(page: Page, finding: Finding) -> None:
    if finding.code in _ABOUT_DONE:
        _add_title(page, finding, f"{finding.subject} ({location(finding)})", finding.message)
    elif finding.path in (None, finding.subject) or _is_in_another_worktree(finding):
        _add_title(page, finding, location(finding), _message_with_rule(finding))
        if finding.seen and finding.comparable:
            _add_wordings(page, finding.subject, finding.seen)
    else:
        _add_title(page, finding, location(finding), finding.message)
        _add_item(page, finding)
    for line in _output_lines(finding):
        page.add(Text(line, "dim"), f"{_INDENT}| ")


def _output_lines(finding: Finding) -> list[str]:
    """Under a pass, a whole traceback would read as a failure. Its title and its last line say enough."""
    lines = printable(finding.output or "").expandtabs().strip().splitlines()
    if finding.level == "ok" and len(lines) > 1:
        return [f"{lines[0]} {lines[-1]}"]
    return lines


def _is_in_another_worktree(finding: Finding) -> bool:
    """Its subject is then the path from that worktree's root, and its path leads there from here."""
    return finding.line is None and (finding.path or "").endswith(f"/{finding.subject}")


def _add_title(page: Page, finding: Finding, place: str, message: str) -> None:
    title = Text.assemble((_shown(place), "bold"), "  ", _shown(message))
    page.add(title, Text.assemble("  ", (finding.code, _STYLES[finding.level]), "  "))


def _message_with_rule(finding: Finding) -> str:
    return f"{finding.message} ({finding.related})" if finding.related else finding.message


def _add_item(page: Page, finding: Finding) -> None:
    """The rule that the finding is about, beside what was seen of it."""
    if finding.seen and finding.comparable:
        _add_wordings(page, finding.subject, finding.seen)
    elif finding.seen and finding.seen != finding.subject:
        rule = f"{finding.subject} ({finding.related})" if finding.related else finding.subject
        page.add(_shown(rule), f"{_INDENT}rule: ")
        page.add(_shown(finding.seen), f"{_INDENT}seen: ")
    else:
        page.add(_shown(finding.subject), _INDENT)


def _add_wordings(page: Page, old: str, new: str) -> None:
    was, now = word_diff(_shown(old), _shown(new), page.coloured)
    page.add(was, f"{_INDENT}was: ")
    page.add(now, f"{_INDENT}now: ")


def _shown(text: str) -> str:
    return one_line(shortened(text, _LONGEST_TEXT))
