"""Claude Code's hook payloads."""

import os

from handoff_drift.hosts.claude.protocol import common_event
from handoff_drift.hosts.claude.protocol import output as output
from handoff_drift.hosts.events import Edit, EditKind, Event, EventKind, Limit, number, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from handoff_drift.hosts.events import Payload

# Past 10,000 UTF-16 units the model gets only the first 2,000.
LIMIT = Limit("utf-16-le", 2 * 9_800)
# Cursor runs these hooks too, and blocks a tool on empty output: https://github.com/stablyai/orca/pull/14826
SILENCE = "{}" if "CURSOR_VERSION" in os.environ else ""

_EDIT_TOOLS = ("Edit", "Write", "MultiEdit", "NotebookEdit")
_SHELLS = ("Bash", "PowerShell")
# Background tasks that may still edit files when the turn ends.
_WORKERS = ("subagent", "workflow")
# A shell's or a server's output could imitate a refusal, so notes on those calls are taken from the transcript.
_TOOLS_WITH_OWN_RESPONSE = (*_EDIT_TOOLS, "ExitPlanMode", "AskUserQuestion")
_REFUSED = "The user doesn't want to proceed with this tool use."


def parse(payload: "Payload") -> "Event | None":
    event = None if _is_another_hosts(payload) else common_event(payload)
    if event is None:
        return None
    event.project = os.environ.get("CLAUDE_PROJECT_DIR", "")
    event.ends_batches = True
    event.reaches_agent |= event.kind == EventKind.COMPACTING
    event.reaches_user = event.name != "PostCompact"
    # With nobody at the terminal, or in this mode, the client turns a question into a refusal.
    is_attended = os.environ.get("CLAUDE_CODE_SESSION_ATTENDED") == "1"
    event.can_ask = is_attended and text(payload, "permission_mode") != "dontAsk"
    event.summary = text(payload, "compact_summary") or None
    event.window = number(payload.get("context_window") or {}, "context_window_size")
    event.still_working = any(task.get("type") in _WORKERS for task in payload.get("background_tasks") or ())
    subagent = text(payload, "agent_id")
    if event.transcript and subagent and event.kind != EventKind.SUBAGENT_STARTED:
        event.transcript = f"{event.transcript.removesuffix('.jsonl')}/subagents/agent-{subagent}.jsonl"
    _read_tool(event, payload)
    _read_words(event, payload)
    return event


def _is_another_hosts(payload: "Payload") -> bool:
    """Cursor, Copilot and Gemini can run these hooks too. They would loop at Stop, or ignore the answers."""
    if "cursor_version" in payload:
        return True
    # The other two stamp each payload with the time. Claude Code may come to do so, so more must speak for them.
    if "timestamp" not in payload:
        return False
    if "COPILOT_CLI" in os.environ or "GEMINI_SESSION_ID" in os.environ:
        return True
    is_claudes_transcript = os.path.basename(text(payload, "transcript_path")) == f"{payload.get('session_id')}.jsonl"
    return not (is_claudes_transcript or "prompt_id" in payload or "CLAUDE_CODE_SESSION_ATTENDED" in os.environ)


def _read_tool(event: Event, payload: "Payload") -> None:
    tool, arguments = text(payload, "tool_name"), payload.get("tool_input") or {}
    reads = [call for call in payload.get("tool_calls") or [payload] if call.get("tool_name") == "Read"]
    event.reads = [text(call.get("tool_input") or {}, "file_path") for call in reads]
    if tool in _SHELLS:
        event.command = text(arguments, "command")
        event.in_powershell = tool == "PowerShell"
        return
    event.in_powershell = os.environ.get("CLAUDE_CODE_USE_POWERSHELL_TOOL") == "1"
    if tool in _EDIT_TOOLS:
        changes_a_part = tool == "NotebookEdit" or text(arguments, "old_string")
        path = text(arguments, "file_path") or text(arguments, "notebook_path")
        event.edits = [Edit(path, EditKind.CHANGE if changes_a_part else EditKind.WRITE)]


def _read_words(event: Event, payload: "Payload") -> None:
    refusals = _refusals(payload)
    is_answer = event.name == "PostToolUse" and payload.get("tool_name") == "AskUserQuestion"
    is_approval = event.name == "PostToolUse" and payload.get("tool_name") == "ExitPlanMode"
    # The summariser is a subagent with no type. No other hook gets the summary before the brief is due.
    is_summary = event.name == "SubagentStop" and payload.get("agent_type") == ""
    scheduled = payload.get("session_crons")
    if not (event.kind == EventKind.PROMPTED or refusals or is_answer or is_approval or is_summary or scheduled):
        return
    # Kept off the path of an idle tool call.
    from handoff_drift.hosts.claude import words

    if event.kind == EventKind.PROMPTED:
        event.message = words.typed_words(event.message)
        event.typed = bool(event.message) and event.agent == event.session
    elif refusals:
        event.heard = words.refusal_notes(refusals)
    elif is_answer:
        event.heard = words.answers_given((payload.get("tool_response") or {}).get("answers"))
    elif is_approval:
        event.heard = words.plan_approved()
    elif is_summary:
        event.heard = words.summary_written(event.message)
    elif scheduled:
        event.heard = words.prompts_to_come([text(cron, "prompt") for cron in scheduled])


def _refusals(payload: "Payload") -> "list[str]":
    """The responses to the calls of a batch that the person turned down."""
    calls = [call for call in payload.get("tool_calls") or () if call.get("tool_name") in _TOOLS_WITH_OWN_RESPONSE]
    responses = [text(call, "tool_response").removeprefix("Error: ") for call in calls]
    return [response for response in responses if response.startswith(_REFUSED)]
