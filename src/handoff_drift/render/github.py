"""Workflow annotations, then the text report for the log."""

from handoff_drift.checks.report import Finding, Level, Report
from handoff_drift.ci.checklist import DESCRIPTION
from handoff_drift.render import text
from handoff_drift.render.plain import as_plain_text
from handoff_drift.text.safe import printable, shortened

# GitHub shows ten annotations of each level for a step, and cuts a message at 4,096 characters.
_MOST, _LONGEST = 10, 3_000


def render(report: Report) -> str:
    lines: list[str] = []
    # GitHub has no level for doubt, and doubt fails the job.
    by_level = {
        "error": report.findings(Level.ERROR) + report.findings(Level.UNSURE),
        "warning": report.findings(Level.WARNING),
    }
    for level, found in by_level.items():
        shown = found if len(found) <= _MOST else found[: _MOST - 1]
        lines += (_annotation(level, finding) for finding in shown)
        if len(shown) < len(found):
            lines.append(
                command(level, f"{len(found) - len(shown):,} more; the step summary lists them.", title="drift")
            )
    return "".join(f"{line}\n" for line in lines) + text.render(report)


def _annotation(level: str, finding: Finding) -> str:
    place = {}
    if finding.path and finding.path != DESCRIPTION:
        place = {"file": finding.path} | ({"line": str(finding.line)} if finding.line else {})
    return command(level, shortened(as_plain_text(finding), _LONGEST), **place, title=f"drift: {finding.code}")


def command(level: str, message: str, **properties: str) -> str:
    pairs = (f"{name}={_escaped(value).replace(':', '%3A').replace(',', '%2C')}" for name, value in properties.items())
    return f"::{level} {','.join(pairs)}::{_escaped(message)}"


def _escaped(value: str) -> str:
    return printable(value).replace("%", "%25").replace("\n", "%0A").replace("##[", "## [")
