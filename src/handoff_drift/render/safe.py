"""Handoffs, replies and file names are untrusted: here they are made plain text."""

from handoff_drift.checks.report import Finding
from handoff_drift.text.safe import one_line, printable


def location(finding: Finding) -> str:
    if finding.path is None:
        return finding.subject
    return f"{finding.path}:{finding.line}" if finding.line else finding.path


def describe(finding: Finding) -> str:
    """The whole finding as plain lines."""
    lines = [f"{finding.code}: {location(finding)}: {finding.message}"]
    lines += [finding.subject] if finding.subject not in (finding.path, location(finding)) else []
    lines += [f"seen: {finding.seen}"] if finding.seen not in (None, finding.subject) else []
    lines += [f"rule: {finding.related}"] if finding.related else []
    return "\n".join([*map(one_line, lines), *filter(None, [printable(finding.output or "")])])
