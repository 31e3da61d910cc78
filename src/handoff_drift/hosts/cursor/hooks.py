"""Cursor's payloads and answers, from its documentation: https://cursor.com/docs/hooks"""

import os

from handoff_drift.hosts.events import Answer, Edit, EditKind, Event, EventKind, Limit, number, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from handoff_drift.hosts.events import Payload

# Cursor documents no limit.
LIMIT = Limit("utf-8", 9_500)

# Cursor has no answer for "no opinion": one without `permission` is invalid, and blocks the tool.
# https://github.com/aovestdipaperino/tokensave/issues/187
_GO_ON = {EventKind.BEFORE_TOOL: '{"permission": "allow"}', EventKind.PROMPTED: '{"continue": true}'}
SILENCE = '{"permission": "allow", "continue": true}'

_KINDS = {
    "sessionStart": EventKind.STARTED,
    "beforeSubmitPrompt": EventKind.PROMPTED,
    # No event follows a compaction, so the one before it stands in.
    "preCompact": EventKind.COMPACTED,
    "preToolUse": EventKind.BEFORE_TOOL,
    "postToolUse": EventKind.AFTER_TOOL,
    "afterAgentResponse": EventKind.SAID,
    "stop": EventKind.TURN_ENDED,
}
_EDIT_KINDS = {"Write": EditKind.WRITE, "Delete": EditKind.DELETE}
# The input of the file tools is not documented.
_PATH_KEYS = ("file_path", "path", "target_file", "filePath")


def parse(payload: "Payload") -> "Event | None":
    name = text(payload, "hook_event_name")
    was_cut_short = name == "stop" and payload.get("status", "completed") != "completed"
    if name not in _KINDS or was_cut_short:
        return None
    roots = payload.get("workspace_roots") or [os.environ.get("CURSOR_PROJECT_DIR", "")]
    session = text(payload, "conversation_id") or text(payload, "session_id")
    event = Event(_KINDS[name], name, _native(text(payload, "cwd")), session)
    event.roots = [_native(root) for root in roots]
    event.occasion = f"{payload.get('generation_id')} {payload.get('message_count')}"
    event.reaches_agent = event.kind in (EventKind.STARTED, EventKind.AFTER_TOOL)
    event.reaches_user = event.kind in (EventKind.COMPACTED, EventKind.BEFORE_TOOL)
    event.can_swap = True
    event.call_id = text(payload, "tool_use_id")
    event.message = text(payload, "prompt") or text(payload, "text")
    event.typed = event.kind == EventKind.PROMPTED
    event.sent_back = bool(payload.get("loop_count"))
    event.tokens = number(payload, "context_tokens")
    event.window = number(payload, "context_window_size")
    _read_tool(event, text(payload, "tool_name"), payload.get("tool_input") or {})
    return event


def output(event: Event, answer: Answer) -> "Payload | str":
    whole: Payload = {"user_message": answer.user} if answer.user and event.reaches_user else {}
    if answer.refusal and event.kind == EventKind.TURN_ENDED:
        whole["followup_message"] = answer.refusal
    elif answer.refusal:
        whole |= {"permission": "deny", "agent_message": answer.refusal}
    elif answer.instead:
        whole["updated_input"] = {"command": answer.instead}
    elif answer.context and event.reaches_agent:
        whole["additional_context"] = answer.context
    if whole and event.kind == EventKind.BEFORE_TOOL:
        whole.setdefault("permission", "allow")
    return whole or _GO_ON.get(event.kind, "{}")


def _read_tool(event: Event, tool: str, arguments: "Payload") -> None:
    path = _native(next((text(arguments, key) for key in _PATH_KEYS if key in arguments), ""))
    if tool == "Shell":
        event.command = text(arguments, "command")
        event.in_powershell = os.name == "nt"
    elif tool == "Read":
        event.reads = [path]
    elif tool in _EDIT_KINDS:
        event.edits = [Edit(path, _EDIT_KINDS[tool])]
        # The rules that apply are those of the root that holds the file.
        if holders := [root for root in event.roots if _is_within(path, root)]:
            event.cwd = max(holders, key=len)
            event.roots = [event.cwd]


def _native(path: str) -> str:
    """On Windows, Cursor writes `/c:/...`: https://github.com/SonarSource/sonarqube-cli/issues/731"""
    return path[1:] if path.startswith("/") and path[2:3] == ":" else path


def _is_within(path: str, folder: str) -> bool:
    return os.path.normcase(path).startswith(os.path.normcase(os.path.join(folder, "")))
