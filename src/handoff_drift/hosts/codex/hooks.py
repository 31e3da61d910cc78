"""Codex CLI."""

from handoff_drift.hosts.claude import hooks as claude
from handoff_drift.hosts.claude.hooks import output as output
from handoff_drift.hosts.events import Edit, Event, text
from handoff_drift.shell.programs import patched_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from handoff_drift.hosts.events import Payload

# Codex cuts at 2,500 tokens, which it estimates as four bytes each.
LIMIT = ("utf-8", 9_500)
SILENCE = ""


def parse(payload: "Payload") -> "Event | None":
    event = claude.common_event(payload)
    if event is None:
        return None
    tool, command = text(payload, "tool_name"), text(payload.get("tool_input") or {}, "command")
    # Older clients report `apply_patch <<EOF` only as a shell command.
    if tool == "apply_patch" or (tool == "Bash" and command.lstrip().startswith("apply_patch")):
        written, deleted = patched_files(command)
        event.edits = [Edit(path) for path in written + deleted or [""]]
    elif tool == "Bash":
        event.command = command
    event.summary_on_disk = event.kind == "compacted"
    return event
