"""A finding as plain text, for the formats that have no layout of their own."""

from handoff_drift.checks.report import Finding
from handoff_drift.text.safe import one_line


def location(finding: Finding) -> str:
    if finding.path is None:
        return finding.subject
    return f"{finding.path}:{finding.line}" if finding.line else finding.path


def as_plain_text(finding: Finding) -> str:
    """The finding as plain lines, for pages that others read. A command's output may hold a secret, so it stays out."""
    lines = [f"{finding.code}: {location(finding)}: {finding.message}"]
    if finding.subject not in (finding.path, location(finding)):
        lines.append(finding.subject)
    if finding.seen not in (None, finding.subject):
        lines.append(f"seen: {finding.seen}")
    if finding.related:
        lines.append(f"rule: {finding.related}")
    return "\n".join(map(one_line, lines))
