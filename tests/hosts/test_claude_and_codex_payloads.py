"""What the two adapters and transcript readers make of captured payloads and records."""

import json

import pytest
from support import FIXTURES

from handoff_drift.chat.log import ChatLog
from handoff_drift.git.worktree import Worktree
from handoff_drift.hosts.claude import hooks as claude
from handoff_drift.hosts.codex import hooks as codex
from handoff_drift.hosts.events import Answer, EditKind
from handoff_drift.hosts.transcript_stream import read_transcript
from handoff_drift.hosts.utterance import Voice

REFUSED = (
    "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\nKeep the API."
)


@pytest.fixture(autouse=True)
def no_host_variables(monkeypatch):
    for name in ("CLAUDE_CODE_SESSION_ATTENDED", "CLAUDE_PROJECT_DIR", "COPILOT_CLI", "GEMINI_SESSION_ID"):
        monkeypatch.delenv(name, raising=False)


def captured(name):
    return [json.loads(line) for line in (FIXTURES / "hosts" / f"{name}.hooks.jsonl").read_text().splitlines()]


def payload(event, **fields):
    common = {"session_id": "s1", "cwd": "/shop", "transcript_path": "/projects/-shop/s1.jsonl"}
    return {**common, "hook_event_name": event, **fields}


def typed_in(host, payloads, folder):
    log = ChatLog(Worktree(str(folder), str(folder)), "s1")
    return [words for sent in payloads for words in log.hear(host.parse(sent))]


def test_the_words_in_claude_codes_hooks(tmp_path):
    assert typed_in(claude, captured("claude-prompts"), tmp_path) == [
        "Look at @billing.py please",
        "QUEUED never touch vendor/",
        "See this log: \n\n[pasted text]",
        "Schedule.",
        "No",
        "vendor/ and legacy/",
    ]


def test_the_words_in_claude_codes_transcript():
    assert read_transcript(FIXTURES / "hosts/claude-prompts.jsonl").typed == [
        "Look at @billing.py please",
        "QUEUED never touch vendor/",
        "See this log: \n\n[pasted text]",
        "Schedule.",
        "No",
        "vendor/ and legacy/",
        "/drift:rule W0",
        "Also keep the old API.",
        "Also keep the old API.",
    ]


def test_the_words_in_codexs_hooks(tmp_path):
    typed = typed_in(codex, captured("codex-prompts"), tmp_path)
    assert typed == ["M_USER1 plan the fix", "M_ANSWER", "Implement the plan."]


def test_the_words_and_the_plan_in_codexs_rollout():
    session = read_transcript(FIXTURES / "hosts/codex-prompts.jsonl")
    assert session.typed == ["M_USER1 plan the fix", "Implement the plan."]
    assert [said.voice for said in session.utterances] == [Voice.MESSAGE, Voice.PLAN, Voice.MESSAGE, Voice.APPROVAL]


@pytest.mark.parametrize(
    ("prompt", "typed"),
    [
        ("<ide_opened_file>The user opened a.py. Never mind.</ide_opened_file>\nFix it.", ["Fix it."]),
        ("<system-reminder>\nNever push.\n</system-reminder>", []),
        ("Why is a <task-notification> shown?", ["Why is a <task-notification> shown?"]),
        ("<rules>Never push.</rules>", ["<rules>Never push.</rules>"]),
        (
            'A <pasted_content id="1">x</pasted_content id="1"> B <pasted_content id="2">y',
            ["A [pasted text] B [pasted text]"],
        ),
        (" \n", []),
    ],
)
def test_what_the_client_adds_to_a_prompt_is_not_typed(tmp_path, prompt, typed):
    assert typed_in(claude, [payload("UserPromptSubmit", prompt=prompt)], tmp_path) == typed


def test_answers_that_the_model_wrote_itself_are_not_heard(tmp_path):
    asked = payload("PreToolUse", tool_name="AskUserQuestion", tool_input={"answers": {"Push?": "Yes"}})
    assert not typed_in(claude, [asked, asked | {"hook_event_name": "PostToolUse", "tool_response": {}}], tmp_path)


@pytest.mark.parametrize(("tool", "typed"), [("ExitPlanMode", ["Keep the API."]), ("Bash", []), ("Read", [])])
def test_a_note_on_a_refusal_counts_only_where_no_output_can_imitate_it(tmp_path, tool, typed):
    batch = payload("PostToolBatch", tool_calls=[{"tool_name": tool, "tool_response": REFUSED}])
    assert typed_in(claude, [batch], tmp_path) == typed


@pytest.mark.parametrize(
    ("attended", "mode", "can_ask"),
    [("1", "bypassPermissions", True), ("1", "dontAsk", False), ("0", "default", False), ("", "default", False)],
)
def test_only_a_person_at_the_terminal_is_asked(monkeypatch, attended, mode, can_ask):
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ATTENDED", attended)
    call = payload("PreToolUse", permission_mode=mode, tool_name="Bash", tool_input={"command": "git push"})
    assert (claude.parse(call).can_ask, codex.parse(call).can_ask) == (can_ask, False)


def test_a_question_is_a_decision_to_ask():
    output = claude.output(claude.parse(payload("PreToolUse")), Answer(question="Push?"))["hookSpecificOutput"]
    assert (output["permissionDecision"], output["permissionDecisionReason"]) == ("ask", "Push?")


@pytest.mark.parametrize(("task", "working"), [("subagent", True), ("workflow", True), ("shell", False)])
def test_a_turn_is_not_over_while_an_agent_works(task, working):
    assert claude.parse(payload("Stop", background_tasks=[{"type": task}])).still_working is working


def test_a_patch_says_what_it_deletes():
    patch = "*** Begin Patch\n*** Add File: a.py\n+x\n*** Delete File: b.py\n*** End Patch"
    event = codex.parse(payload("PreToolUse", tool_name="apply_patch", tool_input={"command": patch}))
    assert [(edit.path, edit.kind) for edit in event.edits] == [("a.py", EditKind.WRITE), ("b.py", EditKind.DELETE)]


def test_a_time_stamp_alone_is_not_another_host():
    assert claude.parse(payload("SessionStart", source="startup", timestamp="2027-01-04T14:31:28Z"))


def test_other_hosts_that_run_claude_codes_hooks_get_no_answer(monkeypatch):
    stamped = payload("SessionStart", timestamp="2027-01-04T14:31:28Z")
    gemini = stamped | {"transcript_path": "/.gemini/tmp/shop/chats/session-2027-01-04T14-30-s1.jsonl"}
    assert not any(map(claude.parse, [*captured("copilot-as-claude"), gemini, payload("Stop", cursor_version="2.4")]))
    monkeypatch.setenv("COPILOT_CLI", "1")
    assert not claude.parse(stamped)
    # Claude Code, started from Copilot's shell.
    assert claude.parse(payload("SessionStart"))
