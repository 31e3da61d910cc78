"""Cursor, from its documentation. It has no event after a compaction, so `preCompact` stands in."""

import os

from handoff_drift.hosts.events import Answer, Edit, Event, number, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from handoff_drift.hosts.events import Payload

# Cursor documents no limit.
LIMIT = ("utf-8", 9_500)
SILENCE = "{}"

_KINDS = {
    "sessionStart": "new",
    "preCompact": "compacted",
    "preToolUse": "tool",
    "postToolUse": "after tool",
    "afterAgentResponse": "said",
    "stop": "stop",
}
# The input of the edit tools is not documented.
_PATH_KEYS = ("file_path", "path", "target_file", "filePath")


def parse(payload: "Payload") -> "Event | None":
    name = text(payload, "hook_event_name")
    if name not in _KINDS or (name == "stop" and payload.get("status", "completed") != "completed"):
        return None
    roots = payload.get("workspace_roots") or [os.environ.get("CURSOR_PROJECT_DIR", "")]
    session = text(payload, "conversation_id") or text(payload, "session_id")
    event = Event(_KINDS[name], name, text(payload, "cwd") or roots[0], session)
    event.occasion = f"{payload.get('generation_id')} {payload.get('message_count')}"
    event.reaches_agent = name in ("sessionStart", "postToolUse")
    event.reaches_user = name in ("preCompact", "preToolUse")
    event.call_id, event.message = text(payload, "tool_use_id"), text(payload, "text")
    event.sent_back = bool(payload.get("loop_count"))
    event.tokens, event.window = number(payload, "context_tokens"), number(payload, "context_window_size")
    tool, arguments = text(payload, "tool_name"), payload.get("tool_input") or {}
    if name == "preToolUse" and tool in ("Write", "Delete"):
        event.edits = [Edit(next(filter(None, (text(arguments, key) for key in _PATH_KEYS)), ""))]
    elif name == "preToolUse" and tool == "Shell":
        event.command = text(arguments, "command")
    return event


def output(event: Event, answer: Answer) -> "Payload | str":
    if event.kind == "stop":
        return {"followup_message": answer.refusal} if answer.refusal else {}
    whole: Payload = {"user_message": answer.user} if answer.user and event.reaches_user else {}
    if answer.refusal:
        return whole | {"permission": "deny", "agent_message": answer.refusal}
    if answer.instead:
        return whole | {"permission": "allow", "updated_input": {"command": answer.instead}}
    return whole | ({"additional_context": answer.context} if answer.context and event.reaches_agent else {})
