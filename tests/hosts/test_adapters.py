"""Payloads of OpenCode, Copilot CLI, Gemini CLI and Cursor, in process. The first three's follow captures."""

import json

import pytest
from support import FIXTURES, Repo, usual_task

from handoff_drift.hosts import load_host
from handoff_drift.hosts.events import Answer, EditKind, EventKind

PATCH = "*** Begin Patch\n*** Update File: a.py\n@@\n-a\n+b\n*** Delete File: b.py\n*** End Patch"
PATCHED = [("a.py", EditKind.WRITE), ("b.py", EditKind.DELETE)]


def gemini(name, **fields):
    return load_host("gemini").parse({"hook_event_name": name, "session_id": "s1", "cwd": "/shop", **fields})


def copilot(**fields):
    return load_host("copilot").parse({"sessionId": "s1", "timestamp": 1799073040017, "cwd": "/shop", **fields})


def opencode(name, session="s1", **fields):
    common = {"event": name, "directory": "/shop", "sessionID": session, "rootID": "s1"}
    return load_host("opencode").parse(common | fields)


def cursor(name, **fields):
    common = {"hook_event_name": name, "conversation_id": "s1", "workspace_roots": ["/shop"]}
    return load_host("cursor").parse(common | fields)


def edits(event):
    return [(edit.path, edit.kind) for edit in event.edits]


@pytest.mark.parametrize(
    ("parse", "expected"),
    [
        (lambda: gemini("BeforeTool", tool_name="replace", tool_input={"file_path": "a"}), [("a", EditKind.CHANGE)]),
        (lambda: gemini("AfterTool", tool_name="read_file", tool_input={"file_path": "a"}), []),
        (lambda: copilot(toolName="create", toolArgs={"path": "a"}), [("a", EditKind.WRITE)]),
        (lambda: copilot(toolName="edit", toolArgs='{"path": "a"}'), [("a", EditKind.CHANGE)]),
        (lambda: copilot(toolName="str_replace_editor", toolArgs={"command": "view", "path": "a"}), []),
        (lambda: copilot(toolName="apply_patch", toolArgs=PATCH), PATCHED),
        (lambda: opencode("tool.execute.before", tool="edit", args={"filePath": "a"}), [("a", EditKind.CHANGE)]),
        (lambda: opencode("tool.execute.before", tool="apply_patch", args={"patchText": PATCH}), PATCHED),
        (lambda: cursor("preToolUse", tool_name="Delete", tool_input={"path": "/c:/a"}), [("c:/a", EditKind.DELETE)]),
    ],
)
def test_edit_tools_name_their_files(parse, expected):
    assert edits(parse()) == expected


def test_a_command_runs_in_the_folder_and_the_shell_that_its_tool_names():
    in_gemini = gemini("BeforeTool", tool_name="run_shell_command", tool_input={"command": "ls", "dir_path": "src"})
    in_opencode = opencode("tool.execute.before", tool="bash", args={"command": "ls", "workdir": "src"})
    for event in (in_gemini, in_opencode):
        assert (event.command, event.cwd.replace("\\", "/"), event.project) == ("ls", "/shop/src", "/shop")
    assert copilot(toolName="powershell", toolArgs={"command": "ls"}).in_powershell


@pytest.mark.parametrize(
    ("fields", "kind"),
    [
        ({"source": "new", "initialPrompt": "Go"}, EventKind.STARTED),
        ({"source": "resume", "initialPrompt": "Go"}, EventKind.RESUMED),
        ({"prompt": "Go"}, EventKind.PROMPTED),
        ({"prompt": "Go", "agentId": "a1", "parentAgentId": "s1"}, EventKind.SUBAGENT_STARTED),
        ({"toolName": "bash", "toolArgs": {}}, EventKind.BEFORE_TOOL),
        ({"toolName": "bash", "toolArgs": {}, "toolResult": {}}, EventKind.AFTER_TOOL),
        ({"toolName": "bash", "toolArgs": {}, "error": "failed"}, EventKind.AFTER_TOOL),
        ({"stopReason": "end_turn", "stop_hook_active": False}, EventKind.TURN_ENDED),
        ({"stopReason": "end_turn", "agentId": "a1", "parentAgentId": "s1"}, None),
        ({"reason": "complete"}, None),
    ],
)
def test_copilots_events_are_told_apart_by_their_fields(fields, kind):
    event = copilot(**fields)
    assert (event and event.kind) == kind


def test_only_what_a_person_typed_is_their_message():
    wrapped = "<hook_context>Hi</hook_context>\n\nFix @a.py\n--- Content from referenced files ---\nNever push."
    assert gemini("BeforeAgent", prompt=wrapped).message == "Fix @a.py"
    attached = {"text": "Never push.", "synthetic": True}
    assert opencode("chat.message", parts=[{"text": "Fix a.py"}, attached]).message == "Fix a.py"
    assert not opencode("chat.message", parts=[attached]).typed
    assert not opencode("chat.message", session="child", parts=[{"text": "Never push."}]).typed
    assert not copilot(prompt="Never push.", agentId="a1", parentAgentId="s1").typed


def captured(name):
    return (FIXTURES / "hosts" / f"{name}-compaction.jsonl").read_text("utf-8")


def test_geminis_compaction_is_read_from_its_transcript(folder):
    words = "Got it. Thanks for the additional context!"
    look_alikes = [{"type": "user", "content": [{"text": f'Say "{words}"'}]}, {"type": "gemini", "content": words}]
    later = "".join(json.dumps(record) + "\n" for record in look_alikes) + f'{{"content": "{words}"'
    for text, summary in [("", None), (later, None), (captured("gemini") + later, "M_SUMMARY")]:
        event = gemini("AfterTool", transcript_path=str(folder.write("chat.jsonl", text)))
        assert event.summary == (summary and f"<state_snapshot>{summary}</state_snapshot>")
        assert bool(event.last_compaction) == bool(summary)


def test_copilots_compaction_counts_once_it_has_succeeded(home):
    started, _ = captured("copilot").splitlines()
    failed = captured("copilot").replace('"success": true', '"success": false')
    for text, summary in [(started, None), (failed, None), (captured("copilot") + failed, "M_SUMMARY")]:
        Repo(home).write(".copilot/session-state/s1/events.jsonl", text)
        event = copilot(toolName="view", toolArgs={}, toolResult={})
        assert event.summary == (summary and f"<overview>{summary}</overview>")
        assert bool(event.last_compaction) == bool(summary)
    assert not copilot(toolName="view", agentId="a1", parentAgentId="s1").last_compaction


def test_gemini_is_given_no_context_at_a_sessions_start_and_is_warned_of_its_escapes():
    assert gemini("SessionStart", source="resume") is None
    output = load_host("gemini").output(gemini("AfterTool"), Answer(context="Keep p95 < 200 ms."))
    assert "&lt; and &gt; stand for" in output["hookSpecificOutput"]["additionalContext"]


def test_copilot_asks_only_in_its_terminal_interface_and_shows_the_user_a_progress_line(monkeypatch):
    assert not copilot(toolName="bash").can_ask
    monkeypatch.setenv("COPILOT_LOADER_PID", "7")
    event = copilot(toolName="bash")
    lines = load_host("copilot").output(event, Answer(question="Push?", user="Asked.")).splitlines()
    assert event.can_ask and list(map(json.loads, lines)) == [
        {"type": "progress", "message": "Asked."},
        {"permissionDecision": "ask", "permissionDecisionReason": "Push?"},
    ]


def test_a_headless_opencode_and_its_subagents_are_not_sent_back():
    assert opencode("session.idle").can_send_back and not opencode("session.idle", headless=True).can_send_back
    assert opencode("session.idle", session="child") is None


def cursor_answer(repo, payload, marks=""):
    return repo.drift("hook", "cursor", stdin=marks + json.dumps(payload), cwd="..").json


def cursor_write(path, roots):
    call = {"hook_event_name": "preToolUse", "tool_name": "Write", "tool_input": {"file_path": str(path)}}
    return call | {"conversation_id": "s1", "cwd": str(roots[0]), "workspace_roots": list(map(str, roots))}


def test_cursor_always_gets_a_permission(repo, tmp_path):
    ordinary, outside_git = cursor_write(repo.root / "a.py", [repo.root]), cursor_write(tmp_path / "a.py", [tmp_path])
    for payload in (ordinary, outside_git, ordinary | {"tool_input": 7}, []):
        assert cursor_answer(repo, payload)["permission"] == "allow"


def test_cursor_follows_the_task_among_several_roots_and_past_two_byte_order_marks(repo, tmp_path):
    other = usual_task(Repo(tmp_path / "other"))
    repo.pin()
    roots = [tmp_path, other.root, repo.root]
    assert cursor_answer(repo, cursor_write(repo.root / "legacy/old.py", roots), "\ufeff\ufeff")["permission"] == "deny"
    edit = cursor_write(repo.root / "src/billing.py", roots)
    assert cursor_answer(repo, edit)["permission"] == "allow"
    cursor_answer(
        repo, {"hook_event_name": "preCompact", "conversation_id": "s1", "workspace_roots": edit["workspace_roots"]}
    )
    assert "drift recite" in cursor_answer(repo, edit)["agent_message"]


def test_cursor_gets_valid_json_from_the_hooks_that_it_borrows_from_claude_code(repo):
    payload = cursor_write(repo.root / "a.py", [repo.root]) | {"cursor_version": "2.4.0"}
    assert repo.drift("hook", "claude", stdin=json.dumps(payload), env={"CURSOR_VERSION": "2.4.0"}).json == {}
