"""The checklist's rows. Anyone may read a pull request, so they quote no output, no code and no private note."""

from collections.abc import Sequence

from handoff_drift.checks.codes import Code
from handoff_drift.checks.report import CheckStatus, Finding, Level
from handoff_drift.ci.checklist import DESCRIPTION
from handoff_drift.handoff.handoff import HEADINGS, Item
from handoff_drift.render.folders import FolderRow, by_folder
from handoff_drift.render.markdown_text import code, prose
from handoff_drift.render.plain import location
from handoff_drift.text.plural import count, some_of
from handoff_drift.text.safe import shortened

LEVEL_MARKS = {Level.OK: "✅", Level.ERROR: "❌", Level.UNSURE: "❓", Level.WARNING: "⚠️"}
STATUS_MARKS = {
    CheckStatus.PASS: "✅",
    CheckStatus.FAIL: "❌",
    CheckStatus.UNSURE: "❓",
    CheckStatus.SKIPPED: "skipped",
}
_MOST_NAMES = 4
_LONGEST_MESSAGE = 300
# What these saw is a line of a file, which may not be committed.
_SEEN_IN_CODE = (Code.SUSPECTED, Code.FORBIDDEN)


def finding_rows(findings: Sequence[Finding]) -> list[str]:
    return [_folder_row(row) if isinstance(row, FolderRow) else _finding_row(row) for row in by_folder(findings)]


def rule_row(item: Item, own_test: Finding | None) -> str:
    """It is ticked only where its own test passed."""
    text = prose(item.text)
    if item.excluded:
        text = f"{HEADINGS[item.group]}: {text}"
    if own_test is None:
        return f"[ ] {text}"
    box = "[x]" if own_test.code == Code.MET else "[ ]"
    return f"{box} {text} {LEVEL_MARKS[own_test.level]} {prose(own_test.message)}"


def _folder_row(row: FolderRow) -> str:
    names = some_of([code(name) for name in row.names], _MOST_NAMES)
    place = f"{count(len(row.names), 'file')} in {code(row.folder or './')} ({names})"
    return _title(row.findings[0], place)


def _finding_row(finding: Finding) -> str:
    # A description is no file, and the lines that it carries are those of the developer's handoff.
    place = "in the handoff" if finding.path == DESCRIPTION else code(location(finding))
    lines = [_title(finding, place)]
    if finding.seen and finding.comparable and finding.seen != finding.subject:
        lines += [f"was: {prose(finding.subject)}", f"now: {prose(finding.seen)}"]
    # An unread line lies outside the rules, so it may be part of a private note.
    elif finding.path and finding.subject != finding.path and finding.code != Code.UNREAD:
        lines.append(prose(finding.subject))
        if finding.seen and finding.seen != finding.subject and finding.code not in _SEEN_IN_CODE:
            lines.append(f"said: {prose(finding.seen)}")
    return "\n  - ".join(lines)


def _title(finding: Finding, place: str) -> str:
    return (
        f"{LEVEL_MARKS[finding.level]} `{finding.code}` {place}: {prose(shortened(finding.message, _LONGEST_MESSAGE))}"
    )
