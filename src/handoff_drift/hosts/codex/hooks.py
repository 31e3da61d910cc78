"""Codex's hook payloads."""

import os

from handoff_drift.hosts.claude.protocol import common_event
from handoff_drift.hosts.claude.protocol import output as output
from handoff_drift.hosts.events import Event, EventKind, Limit, text
from handoff_drift.hosts.patches import patch_edits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from handoff_drift.hosts.events import Payload

# Codex cuts at 2,500 tokens, which it estimates as four bytes each.
LIMIT = Limit("utf-8", 9_500)
SILENCE = ""

# Of the user's newest messages, Codex keeps 80,000 bytes beside a local summary, and more beside a remote one.
_KEPT_BYTES = 80_000


def parse(payload: "Payload") -> "Event | None":
    event = common_event(payload)
    if event is None:
        return None
    event.kept_bytes = _KEPT_BYTES
    event.summary_on_disk = event.kind == EventKind.COMPACTED
    event.in_powershell = os.name == "nt"
    if event.kind == EventKind.SUBAGENT_STARTED:
        # At this event drift looks for the parent's transcript, which Codex does not name.
        event.transcript = None
    _read_tool(event, payload)
    _read_words(event, payload)
    return event


def _read_tool(event: Event, payload: "Payload") -> None:
    tool, command = text(payload, "tool_name"), text(payload.get("tool_input") or {}, "command")
    # Older clients report `apply_patch <<EOF` only as a shell command.
    if tool == "apply_patch" or (tool == "Bash" and command.lstrip().startswith("apply_patch")):
        event.edits = patch_edits(command)
    elif tool == "Bash":
        event.command = command


def _read_words(event: Event, payload: "Payload") -> None:
    # A subagent's prompt fires the same hook.
    event.typed = event.kind == EventKind.PROMPTED and event.agent == event.session
    is_answer = event.kind == EventKind.AFTER_TOOL and payload.get("tool_name") == "request_user_input"
    if not (event.typed or is_answer):
        return
    # Kept off the path of an idle tool call.
    from handoff_drift.hosts.codex import words

    if is_answer:
        event.heard = words.answers_given(payload.get("tool_input"), text(payload, "tool_response"))
    else:
        event.heard = words.approvals(event.message)
