"""Copilot CLI's payloads and answers: https://docs.github.com/en/copilot/reference/hooks-reference"""

import os
import time

from handoff_drift.hosts import config_folder
from handoff_drift.hosts.events import Answer, Edit, EditKind, Event, EventKind, Limit, text
from handoff_drift.hosts.log_tail import records_holding
from handoff_drift.hosts.patches import patch_edits
from handoff_drift.text.quick_json import parse_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from handoff_drift.hosts.events import Payload

# Context is cut at 10 KB.
LIMIT = Limit("utf-8", 9_500)
SILENCE = ""

# A payload does not name its event. The first of these keys that it has tells which it is.
_EVENTS = {
    "toolResult": ("postToolUse", EventKind.AFTER_TOOL),
    "error": ("postToolUseFailure", EventKind.AFTER_TOOL),
    "toolName": ("preToolUse", EventKind.BEFORE_TOOL),
    "prompt": ("userPromptSubmitted", EventKind.PROMPTED),
    "stopReason": ("agentStop", EventKind.TURN_ENDED),
    "source": ("sessionStart", EventKind.STARTED),
}
_EDIT_KINDS = {
    "create": EditKind.WRITE,
    "edit": EditKind.CHANGE,
    "str_replace": EditKind.CHANGE,
    "insert": EditKind.CHANGE,
}
_COMPACTED = "session.compaction_complete"
# On 1.0.102, a 17 kB message came through a compaction whole, and the log was written about 0.1 s late.
_KEPT_BYTES = 16_000
_LOG_DELAY_SECONDS = 0.3


def parse(payload: "Payload") -> "Event | None":
    key = next((key for key in _EVENTS if key in payload), None)
    if key is None:
        return None
    name, kind = _EVENTS[key]
    subagent = text(payload, "agentId")
    if subagent and kind == EventKind.TURN_ENDED:
        return None
    if subagent and kind == EventKind.PROMPTED:
        kind = EventKind.SUBAGENT_STARTED
    elif payload.get("source") == "resume":
        kind = EventKind.RESUMED
    session = text(payload, "parentAgentId") or text(payload, "sessionId")
    event = Event(kind, name, text(payload, "cwd"), session, subagent)
    event.project = os.environ.get("COPILOT_PROJECT_DIR", "")
    event.occasion = str(payload.get("timestamp", ""))
    event.reaches_agent = name not in ("agentStop", "postToolUseFailure")
    # Only the terminal interface sets this. Without a person, Copilot takes a question for a refusal.
    event.can_ask = "COPILOT_LOADER_PID" in os.environ
    event.can_swap = True
    event.kept_bytes = _KEPT_BYTES
    event.sent_back = payload.get("stop_hook_active") is True
    event.message = text(payload, "prompt")
    event.typed = kind == EventKind.PROMPTED
    _read_tool(event, text(payload, "toolName"), _arguments(payload.get("toolArgs")))
    _read_compaction(event, subagent)
    return event


def output(event: Event, answer: Answer) -> "Payload | str":
    whole: Payload = {"additionalContext": answer.context} if answer.context else {}
    if answer.refusal and event.kind == EventKind.TURN_ENDED:
        whole |= {"decision": "block", "reason": answer.refusal}
    elif answer.refusal:
        whole |= {"permissionDecision": "deny", "permissionDecisionReason": answer.refusal}
    elif answer.question:
        whole |= {"permissionDecision": "ask", "permissionDecisionReason": answer.question}
    elif answer.instead:
        swapped = {"command": answer.instead, "description": "Recite the rules to drift"}
        whole |= {"permissionDecision": "allow", "modifiedArgs": swapped}
    if not answer.user:
        return whole or SILENCE
    # An idle hook writes no JSON, and need not load this.
    import json

    # A progress line, ahead of the answer, is the one way to the user.
    return json.dumps({"type": "progress", "message": answer.user}) + "\n" + json.dumps(whole)


def _arguments(given: object) -> "Payload":
    """An object, that object as JSON text, or the bare text of a patch."""
    if isinstance(given, str):
        given = parse_json(given) if given.startswith("{") else {"input": given}
    return given if isinstance(given, dict) else {}


def _read_tool(event: Event, tool: str, arguments: "Payload") -> None:
    if tool == "str_replace_editor":
        tool = text(arguments, "command")
    if tool in _EDIT_KINDS:
        event.edits = [Edit(text(arguments, "path"), _EDIT_KINDS[tool])]
    elif tool == "view":
        event.reads = [text(arguments, "path")]
    elif tool == "apply_patch":
        event.edits = patch_edits(text(arguments, "input") or text(arguments, "patch"))
    elif tool in ("bash", "powershell"):
        event.command = text(arguments, "command")
        event.in_powershell = tool == "powershell"


def _read_compaction(event: Event, subagent: str) -> None:
    """Copilot compacts in the background, and no hook marks the end. Its log does."""
    folder = os.path.join(config_folder("copilot"), "session-state", event.session)
    if event.kind == EventKind.BEFORE_TOOL:
        _let_log_catch_up(folder)
    for record, _ in records_holding(os.path.join(folder, "events.jsonl"), f'"{_COMPACTED}"'.encode()):
        result = record.get("data") or {}
        if record.get("type") == _COMPACTED and result.get("success") and text(record, "agentId") == subagent:
            event.last_compaction = text(record, "id")
            event.summary = text(result, "summaryContent") or None
            return


def _let_log_catch_up(folder: str) -> None:
    """A compaction's checkpoint is saved before its record, and the agent's first edit may come between the two."""
    try:
        age = time.time() - os.path.getmtime(os.path.join(folder, "checkpoints"))
    except OSError:
        return
    if 0 <= age < _LOG_DELAY_SECONDS:
        time.sleep(_LOG_DELAY_SECONDS - age)
