"""Gemini CLI's payloads and answers: https://github.com/google-gemini/gemini-cli/blob/main/docs/hooks/reference.md"""

import os

from handoff_drift.hosts.events import Answer, Edit, EditKind, Event, EventKind, Limit, text
from handoff_drift.hosts.log_tail import records_holding

TYPE_CHECKING = False
if TYPE_CHECKING:
    from handoff_drift.hosts.events import Payload

# Gemini documents no limit.
LIMIT = Limit("utf-8", 9_500)
SILENCE = "{}"

# Not SessionStart: a prompt that is given context there is lost on `--resume`. Nor PreCompress, which fires before
# every request.
_KINDS = {
    "BeforeAgent": EventKind.PROMPTED,
    "BeforeTool": EventKind.BEFORE_TOOL,
    "AfterTool": EventKind.AFTER_TOOL,
    "AfterAgent": EventKind.TURN_ENDED,
}
_EDIT_KINDS = {"write_file": EditKind.WRITE, "replace": EditKind.CHANGE}
# The client writes this as the model's answer to each summary.
_AFTER_SUMMARY = b'"Got it. Thanks for the additional context!"'
_ATTACHED_FILES = "\n--- Content from referenced files ---"
# Gemini escapes angle brackets in a hook's context, which would spoil a heredoc and any rule that has one.
_ESCAPES_NOTE = "(Here, &lt; and &gt; stand for angle brackets. Write the brackets themselves.)"


def parse(payload: "Payload") -> "Event | None":
    name = text(payload, "hook_event_name")
    if name not in _KINDS:
        return None
    event = Event(_KINDS[name], name, text(payload, "cwd"), text(payload, "session_id"))
    event.project = event.cwd
    event.occasion = text(payload, "timestamp")
    event.reaches_agent = event.kind in (EventKind.PROMPTED, EventKind.AFTER_TOOL)
    event.can_swap = True
    event.sent_back = payload.get("stop_hook_active") is True
    if event.kind == EventKind.PROMPTED:
        event.message, event.typed = _as_typed(text(payload, "prompt")), True
    elif event.kind == EventKind.TURN_ENDED:
        event.message = text(payload, "prompt_response")
    else:
        _read_tool(event, text(payload, "tool_name"), payload.get("tool_input") or {})
    _read_compaction(event, text(payload, "transcript_path"))
    return event


def output(event: Event, answer: Answer) -> "Payload | str":
    whole: Payload = {"systemMessage": answer.user} if answer.user else {}
    if answer.refusal:
        whole |= {"decision": "deny", "reason": answer.refusal}
    elif answer.instead:
        whole["hookSpecificOutput"] = {"hookEventName": event.name, "tool_input": {"command": answer.instead}}
    elif answer.context:
        context = answer.context
        if "<" in context or ">" in context:
            context = f"{context}\n{_ESCAPES_NOTE}"
        whole["hookSpecificOutput"] = {"hookEventName": event.name, "additionalContext": context}
    return whole or SILENCE


def _as_typed(prompt: str) -> str:
    """Without the context that another tool's hook put in front, and the files that `@` put behind."""
    if prompt.startswith("<hook_context>"):
        prompt = prompt.partition("</hook_context>")[2]
    return prompt.partition(_ATTACHED_FILES)[0].strip()


def _read_tool(event: Event, tool: str, arguments: "Payload") -> None:
    if tool in _EDIT_KINDS:
        event.edits = [Edit(text(arguments, "file_path"), _EDIT_KINDS[tool])]
    elif tool == "read_file":
        event.reads = [text(arguments, "file_path")]
    elif tool == "run_shell_command":
        event.command = text(arguments, "command")
        event.cwd = os.path.join(event.cwd, text(arguments, "dir_path"))
        event.in_powershell = os.name == "nt"


def _read_compaction(event: Event, transcript: str) -> None:
    """No hook follows a compaction; only the transcript shows it."""
    for answer, summary in records_holding(transcript, _AFTER_SUMMARY):
        # A real reply with the same words has a string for its content.
        if isinstance(answer.get("content"), list) and summary.get("type") == "user":
            event.last_compaction = text(summary, "id")
            event.summary = "".join(text(part, "text") for part in summary["content"])
            return
