"""Claude Code. Codex copied its payloads and answers, and builds on this module."""

from handoff_drift.hosts.events import Answer, Edit, Event, number, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from handoff_drift.hosts.events import Payload

# Past 10,000 UTF-16 units the model gets only the first 2,000.
LIMIT = ("utf-16-le", 2 * 9_800)
SILENCE = ""

_EDIT_TOOLS = ("Edit", "Write", "MultiEdit", "NotebookEdit")
_SHELLS = ("Bash", "PowerShell")
_KINDS = {
    "PreCompact": "compacting",
    "SessionStart": "new",
    "PostCompact": "compacted",
    "PreToolUse": "tool",
    "Stop": "stop",
}
_SOURCES = {"compact": "compacted", "resume": "resumed"}


def parse(payload: "Payload") -> "Event | None":
    # Cursor and Copilot load these hooks too. Cursor would loop at Stop, and neither reports a compaction.
    if "cursor_version" in payload or "timestamp" in payload or not (event := common_event(payload)):
        return None
    if event.transcript and (subagent := text(payload, "agent_id")):
        event.transcript = f"{event.transcript.removesuffix('.jsonl')}/subagents/agent-{subagent}.jsonl"
    tool, arguments = text(payload, "tool_name"), payload.get("tool_input") or {}
    if tool in _EDIT_TOOLS:
        event.edits = [Edit(text(arguments, "file_path") or text(arguments, "notebook_path"))]
    elif tool in _SHELLS:
        event.command = text(arguments, "command")
    event.reaches_agent |= event.kind == "compacting"
    event.reaches_user = event.name != "PostCompact"
    event.summary = text(payload, "compact_summary") or None
    event.window = number(payload.get("context_window") or {}, "context_window_size")
    event.still_working = any(task.get("type") == "subagent" for task in payload.get("background_tasks") or ())
    return event


def common_event(payload: "Payload") -> "Event | None":
    name = text(payload, "hook_event_name")
    if name not in _KINDS:
        return None
    kind = _SOURCES.get(text(payload, "source"), "new") if name == "SessionStart" else _KINDS[name]
    event = Event(kind, name, text(payload, "cwd"), text(payload, "session_id"), text(payload, "agent_id"))
    event.occasion = text(payload, "prompt_id") or text(payload, "turn_id")
    event.reaches_agent = name in ("SessionStart", "PreToolUse")
    event.call_id = text(payload, "tool_use_id")
    event.message = text(payload, "last_assistant_message")
    event.sent_back = payload.get("stop_hook_active") is True
    event.transcript = text(payload, "transcript_path") or None
    return event


def output(event: Event, answer: Answer) -> "Payload | str":
    if event.kind == "compacting":
        # Plain text here is added to the summariser's instructions.
        return answer.context
    whole: Payload = {"systemMessage": answer.user} if answer.user else {}
    specific: Payload = {"additionalContext": answer.context} if answer.context else {}
    if answer.refusal and event.kind == "stop":
        whole |= {"decision": "block", "reason": answer.refusal}
    elif answer.refusal:
        specific |= {"permissionDecision": "deny", "permissionDecisionReason": answer.refusal}
    elif answer.instead:
        specific |= {"permissionDecision": "allow", "updatedInput": {"command": answer.instead}}
    if specific:
        whole["hookSpecificOutput"] = {"hookEventName": event.name, **specific}
    return whole or ""
