"""Handoffs, replies and file names are untrusted: here they are made plain text."""

import json
import re

from handoff_drift.model.report import Finding

# Control characters, bidirectional overrides, and the surrogates that stand for undecodable bytes.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_COLOUR = re.compile(r"\x1b\[[0-9;]*[mK]")


def printable(text: str) -> str:
    """Line breaks and tabs stay."""
    return UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), _COLOUR.sub("", text))


def one_line(text: str) -> str:
    shown = UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)
    return shown.replace("\n", "\\n").replace("\t", "\\t")


def without_workflow_commands(output: str) -> str:
    """GitHub's runner acts on `::` after any indent, and on `##[` anywhere."""
    return re.sub(r"(?m)^(\s*):(?=:)", r"\1: ", output).replace("##[", "## [")


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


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


def as_json(value: object) -> str:
    """Readable in any script. Escapes keep the value the same, and keep terminals and runners from acting on it."""
    text = json.dumps(value, indent=2, ensure_ascii=False).replace("##[", "#\\u0023[")
    return UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text) + "\n"
