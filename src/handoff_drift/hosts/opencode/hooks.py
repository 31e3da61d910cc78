"""What plugin.js sends from OpenCode, and the answers that it carries out: https://opencode.ai/docs/plugins"""

import os

from handoff_drift.hosts.events import Answer, Edit, EditKind, Event, EventKind, Limit, text
from handoff_drift.hosts.patches import patch_edits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from handoff_drift.hosts.events import Payload

# OpenCode sets no limit.
LIMIT = Limit("utf-8", 9_500)
SILENCE = "{}"

KINDS = {
    "chat.message": EventKind.PROMPTED,
    "tool.execute.before": EventKind.BEFORE_TOOL,
    "tool.execute.after": EventKind.AFTER_TOOL,
    "experimental.session.compacting": EventKind.COMPACTING,
    "session.compacted": EventKind.COMPACTED,
    "experimental.text.complete": EventKind.SAID,
    "session.idle": EventKind.TURN_ENDED,
}
_WITHOUT_CONTEXT = (EventKind.BEFORE_TOOL, EventKind.SAID, EventKind.TURN_ENDED)
_EDIT_KINDS = {"write": EditKind.WRITE, "edit": EditKind.CHANGE, "multiedit": EditKind.CHANGE}


def parse(payload: "Payload") -> "Event | None":
    name = text(payload, "event")
    if name not in KINDS:
        return None
    kind, own_session = KINDS[name], text(payload, "sessionID")
    # A subagent has a session of its own, under the conversation's.
    session = text(payload, "rootID") or own_session
    subagent = "" if own_session == session else own_session
    if subagent and kind == EventKind.TURN_ENDED:
        return None
    if subagent and kind == EventKind.PROMPTED:
        kind = EventKind.SUBAGENT_STARTED
    event = Event(kind, name, text(payload, "directory"), session, subagent)
    event.project = event.cwd
    event.occasion = text(payload, "messageID")
    event.reaches_agent = kind not in _WITHOUT_CONTEXT
    event.can_swap = True
    event.can_send_back = payload.get("headless") is not True
    event.sent_back = payload.get("sentBack") is True
    event.call_id = text(payload, "callID")
    if kind == EventKind.PROMPTED:
        _read_prompt(event, payload.get("parts") or [])
    elif kind == EventKind.COMPACTED:
        event.summary = text(payload, "text") or None
    elif kind == EventKind.SAID:
        event.message = text(payload, "text")
    _read_tool(event, text(payload, "tool"), payload.get("args") or {})
    return event


def output(event: Event, answer: Answer) -> "Payload | str":
    context = answer.context if event.reaches_agent else ""
    fields = {"context": context, "user": answer.user, "refusal": answer.refusal, "instead": answer.instead}
    return {key: value for key, value in fields.items() if value} or SILENCE


def _read_prompt(event: Event, parts: "list[Payload]") -> None:
    """Attached files, and what plugins send, are marked as synthetic."""
    typed = [part for part in parts if not part.get("synthetic")]
    event.typed = bool(typed)
    event.message = "\n".join(text(part, "text") for part in typed or parts)


def _read_tool(event: Event, tool: str, arguments: "Payload") -> None:
    if tool in _EDIT_KINDS:
        event.edits = [Edit(text(arguments, "filePath"), _EDIT_KINDS[tool])]
    elif tool == "read":
        event.reads = [text(arguments, "filePath")]
    elif tool == "apply_patch":
        event.edits = patch_edits(text(arguments, "patchText"))
    elif tool == "bash":
        event.command = text(arguments, "command")
        event.cwd = os.path.join(event.cwd, text(arguments, "workdir"))
        event.in_powershell = os.name == "nt" and "bash" not in os.environ.get("SHELL", "")
