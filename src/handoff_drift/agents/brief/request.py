"""Asks the agent to recite. An agent that has drifted can still recite perfectly, but it owns up under Changes."""

from collections.abc import Sequence

from handoff_drift.handoff.handoff import HEADINGS, Item

_CHANGES = (
    "Under Changes, name each entry that you think has changed or no longer holds, or that you do not plan to follow. "
    "Write None where there is nothing."
)
_HOLD = "Edits are held until that passes; reading files and updating the handoff are not."


def recite_request(items: Sequence[Item], *, holding: bool, retry: bool, in_powershell: bool) -> str:
    """`items` are those that are due."""
    what = "only the rules above" if retry else "the task's rules that you are working under"
    sentences = [
        f"Before the next edit, list {what}, in one shell command of exactly this form.",
        "Repeat each entry verbatim under its heading, with its reason, one to a line.",
        _CHANGES,
    ]
    if holding:
        sentences.append(_HOLD)
    groups = {item.group for item in items if item.required}
    headings = [heading for group, heading in HEADINGS.items() if group in groups]
    form = "\n".join(f"{heading}:" for heading in [*headings, "Changes"])
    # A here-document is a parse error in PowerShell.
    command = f"@'\n{form}\n'@ | drift recite" if in_powershell else f"drift recite <<'EOF'\n{form}\nEOF"
    return f"{' '.join(sentences)}\n\n{command}"
