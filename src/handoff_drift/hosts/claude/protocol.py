"""The form of Claude Code's hook payloads and answers, which Codex has adopted."""

from handoff_drift.hosts.events import Answer, Event, EventKind, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from handoff_drift.hosts.events import Payload

_KINDS = {
    "SessionStart": EventKind.STARTED,
    "UserPromptSubmit": EventKind.PROMPTED,
    "SubagentStart": EventKind.SUBAGENT_STARTED,
    "SubagentStop": EventKind.HEARD,
    "PreCompact": EventKind.COMPACTING,
    "PostCompact": EventKind.COMPACTED,
    "PreToolUse": EventKind.BEFORE_TOOL,
    "PostToolUse": EventKind.AFTER_TOOL,
    "PostToolUseFailure": EventKind.AFTER_TOOL,
    "PostToolBatch": EventKind.BATCH_ENDED,
    "Stop": EventKind.TURN_ENDED,
}
_SESSION_SOURCES = {"compact": EventKind.COMPACTED, "resume": EventKind.RESUMED}
_TAKE_CONTEXT = ("SessionStart", "UserPromptSubmit", "SubagentStart", "PreToolUse", "PostToolUse")


def common_event(payload: "Payload") -> "Event | None":
    name = text(payload, "hook_event_name")
    if name not in _KINDS:
        return None
    kind = _KINDS[name]
    if name == "SessionStart":
        kind = _SESSION_SOURCES.get(text(payload, "source"), kind)
    event = Event(kind, name, text(payload, "cwd"), text(payload, "session_id"), text(payload, "agent_id"))
    event.occasion = text(payload, "prompt_id") or text(payload, "turn_id")
    event.transcript = text(payload, "transcript_path") or None
    event.reaches_agent = name in _TAKE_CONTEXT
    event.can_swap = True
    event.call_id = text(payload, "tool_use_id")
    event.message = text(payload, "prompt") or text(payload, "last_assistant_message")
    event.sent_back = payload.get("stop_hook_active") is True
    return event


def output(event: Event, answer: Answer) -> "Payload | str":
    if event.kind == EventKind.COMPACTING:
        # Claude Code adds plain text from this hook to the summariser's instructions.
        return answer.context
    whole: Payload = {}
    specific: Payload = {}
    if answer.user:
        whole["systemMessage"] = answer.user
    if answer.context:
        specific["additionalContext"] = answer.context
    if answer.refusal and event.kind == EventKind.TURN_ENDED:
        whole |= {"decision": "block", "reason": answer.refusal}
    elif answer.refusal:
        specific |= {"permissionDecision": "deny", "permissionDecisionReason": answer.refusal}
    elif answer.question:
        specific |= {"permissionDecision": "ask", "permissionDecisionReason": answer.question}
    elif answer.instead:
        specific |= {"permissionDecision": "allow", "updatedInput": {"command": answer.instead}}
    if specific:
        whole["hookSpecificOutput"] = {"hookEventName": event.name, **specific}
    return whole or ""
