"""Signs that an agent wrote a pull request. Addresses and logins, never first names."""

import re

from handoff_drift.ci.event import PullRequest
from handoff_drift.text.patterns import lazy_pattern

_LOGINS = {
    "claude[bot]",
    "chatgpt-codex-connector[bot]",
    "copilot",
    "copilot-swe-agent[bot]",
    "cursor[bot]",
    "devin-ai-integration[bot]",
    "google-labs-jules[bot]",
}
_BRANCHES = ("claude/", "codex/", "cursor/", "copilot/")
# 175728472+Copilot is left out: it also signs Autofix commits.
_SIGNATURE = lazy_pattern(
    r"<(?:noreply@(?:anthropic|openai)\.com|cursoragent@cursor\.com|(?:198982749|223556219)\+Copilot@[^>\n]*"
    r"|\d+\+(?:claude|chatgpt-codex-connector|devin-ai-integration|google-labs-jules)\[bot\]@[^>\n]*)>"
    r"|^Made-with: Cursor|Generated with \[(?:Claude Code|Codex)\]",
    re.IGNORECASE | re.MULTILINE,
)


def event_mark(request: PullRequest, label: str) -> str | None:
    if request.author.lower() in _LOGINS:
        return "its author is an agent"
    if request.head_ref.startswith(_BRANCHES):
        return "its branch has an agent's prefix"
    if request.has_label(label):
        return f"it has the label {label}"
    return "its description is signed by an agent" if _SIGNATURE.search(request.description) else None


def commit_mark(authorship: str) -> str | None:
    return "an agent signed one of its commits" if _SIGNATURE.search(authorship) else None
