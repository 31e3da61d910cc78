"""Bad input, damaged state, parallel calls and kills: none may block the agent or lose a count."""

import json
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from agents import ALTERED, RULES, Claude, Codex, Cursor, compacted, fault_log, pinned, recite_command, recorded
from support import reply

from handoff_drift.hosts import load_host

LIBRARIES = {"locket", "git", "markdown_it", "msgspec", "pathspec", "pydantic", "rapidfuzz", "rich", "typer"}

# Dies with half of the bytes of one file written.
KILLED_WRITING = """
import builtins, io, os, signal, sys
from handoff_drift.entry import main
target, real_open = sys.argv.pop(1), io.open
class Dying(io.FileIO):
    def write(self, data):
        super().write(data[: len(data) // 2])
        os.kill(os.getpid(), signal.SIGKILL)
builtins.open = lambda file, mode="r", *rest, **named: (
    Dying(file, "w") if "w" in mode and target in str(file) else real_open(file, mode, *rest, **named)
)
main()
"""


def at_once(agent, payloads):
    with ThreadPoolExecutor(len(payloads)) as pool:
        return list(pool.map(agent.send, payloads))


def kill_while_writing(repo, target, *arguments, payload=None):
    command = [sys.executable, "-c", KILLED_WRITING, target, *arguments]
    assert subprocess.run(command, cwd=repo.root, input=json.dumps(payload).encode()).returncode == -signal.SIGKILL


def imported(agent, payload):
    return {name.partition(".")[0] for name in agent.repo.imported("hook", agent.name, stdin=json.dumps(payload))}


@pytest.mark.parametrize(
    ("arguments", "payload"),
    [
        (["claude"], b""),
        (["codex"], b"\xff{"),
        (["cursor"], b"[]"),
        (["claude"], b"[" * 100_000),
        (["claude"], b'{"hook_event_name": "PreToolUse", "tool_name": "Edit", "tool_input": 3}'),
        (["claude"], b'{"hook_event_name": "Stop", "cwd": "\\u0000"}'),
        (["claude", "--new-flag"], b"{}"),
        (["emacs"], b"{}"),
        ([], b"{}"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_exits_0_and_is_logged(repo, arguments, payload):
    run = repo.drift("hook", *arguments, stdin=payload)
    silence = load_host("cursor").SILENCE if arguments == ["cursor"] else ""
    assert (run.status, run.out, run.err) == (0, silence, "")
    assert len(fault_log(repo).splitlines()) == 1


def test_odd_identifiers_stay_inside_the_state_folder(repo):
    agent = compacted(repo, session="../../" + "界" * 200, agent_id="/\ud800")
    assert agent.edit().refusal and not fault_log(repo)


def test_an_impossible_number_does_not_damage_the_record(repo):
    pinned(repo, Cursor).fire("preCompact", context_tokens=True, context_window_size=-1)
    assert (recorded(repo)["compactions"], recorded(repo)["context_tokens"]) == (1, None)


def test_outside_git_and_in_an_orphaned_worktree_nothing_is_written(folder, tmp_path):
    folder.handoff()
    assert not Claude(folder).compact()
    folder.write(".git", f"gitdir: {tmp_path / 'gone'}\n")
    assert not Claude(folder).compact()
    assert not (tmp_path / "gone").exists()


@pytest.mark.parametrize("damage", ["{", "[]", '{"version": 2}'])
def test_damaged_state_blocks_nothing_and_mends_itself(repo, damage):
    agent = compacted(repo)
    agent.edit()
    state = repo.root / ".git/drift"
    for file in [*state.glob("agents/*"), *state.glob("records/*"), state / "rules.json", state / "task.json"]:
        file.write_text(damage)
    assert not agent.edit() and "reading the agent's state" in repo.drift("doctor").out
    agent.compact()
    assert agent.edit().refusal and recorded(repo)["compactions"] == 1


def test_a_damaged_pin_blocks_nothing_and_the_user_is_told(repo):
    agent = compacted(repo)
    next(repo.root.glob(".git/drift/pins/*.json")).write_text("{")
    assert not agent.edit() and not agent.edit("legacy/old.py")
    assert "damaged" in agent.compact().user


def test_a_transcript_that_cannot_be_read_does_not_stop_the_restore(repo, tmp_path):
    transcript = tmp_path / "rollout.jsonl"
    with transcript.open("wb") as file:
        file.truncate(65_000_000)
    agent = pinned(repo, Codex, transcript_path=str(transcript))
    assert RULES[0] in agent.compact().context and "reading the transcript" in fault_log(repo)


def test_calls_from_cursor_and_copilot_to_the_claude_hook_do_nothing(repo):
    agent = compacted(repo)
    for mark in ({"cursor_version": "2.4.0"}, {"timestamp": "2027-01-02T10:00:00Z"}):
        assert not agent.send(agent.edit_call("legacy/old.py") | mark)
    assert not agent.send(Cursor(repo).edit_call()) and not fault_log(repo)


def test_doubled_calls_answer_alike_and_count_once(repo):
    agent = pinned(repo, prompt_id="p1")
    briefs = at_once(agent, [agent.payload("SessionStart", source="compact")] * 2)
    assert sorted(bool(heard.context) for heard in briefs) == [False, True]
    at_once(agent, [agent.payload("PostCompact", compact_summary="Work.")] * 2)
    for text in (ALTERED, ALTERED, reply()):
        first, second = at_once(agent, [agent.shell_call(recite_command(text))] * 2)
        assert first and first == second
    agent.write("src/stray.py")
    assert sum(bool(heard) for heard in at_once(agent, [agent.payload("Stop")] * 2)) == 1
    assert (recorded(repo)["compactions"], recorded(repo)["recitations"]) == (1, ["failed", "failed", "passed"])


def test_fifty_hooks_at_once_lose_nothing(repo):
    agent = compacted(repo)
    compactions = [agent.payload("SessionStart", source="compact", agent_id=f"a{number}") for number in range(25)]
    heard = at_once(agent, compactions + [agent.edit_call() for _ in range(25)])
    assert all(RULES[0] in one.context for one in heard[:25])
    assert all(one.refusal for one in heard[25:])
    state = json.loads(repo.read(".git/drift/agents/s1.state"))
    assert (len(state["agents"]), state["agents"]["s1"]["due"]["calls_in_attempt"]) == (26, 25)
    assert recorded(repo)["compactions"] == 26 and not fault_log(repo)


def test_a_kill_while_writing_the_record_leaves_the_old_one_and_frees_the_lock(repo):
    agent = compacted(repo)
    kill_while_writing(repo, "records", "hook", "claude", payload=agent.shell_call(recite_command(ALTERED)))
    assert agent.recite().instead
    assert (recorded(repo)["compactions"], recorded(repo)["recitations"]) == (1, ["passed"])
    assert not fault_log(repo)


def test_a_kill_while_writing_settings_leaves_the_old_file(repo):
    file = repo.write(".claude/settings.json", '{"model": "opus"}')
    kill_while_writing(repo, "settings.json", "install", "claude", "--shared")
    assert file.read_text() == '{"model": "opus"}'
    assert repo.drift("install", "claude", "--shared").status == 0
    assert [found.name for found in file.parent.iterdir()] == [file.name]


@pytest.mark.parametrize("is_pinned", [False, True])
def test_the_common_calls_import_only_what_they_need(repo, is_pinned):
    agent = pinned(repo) if is_pinned else Claude(repo)
    agent.start()
    heavy = LIBRARIES - {"locket"} | {"typing", "pathlib", "dataclasses"}
    assert not imported(agent, agent.payload("UserPromptSubmit", prompt="Fix it, but don't push.")) & heavy
    agent.shell("ls")
    assert not imported(agent, agent.edit_call()) & heavy
    idle = [agent.edit_call(), agent.shell_call("pytest -q > /tmp/out"), agent.payload("PostToolBatch")]
    idle.append(agent.edit_call() | {"hook_event_name": "PostToolUse"})
    assert not any(imported(agent, payload) & (heavy | {"locket", "subprocess"}) for payload in idle)
    assert not imported(agent, agent.payload("Stop")) & heavy
    agent.compact()
    agent.shell("make")
    assert not imported(agent, idle[1]) & (heavy | {"locket", "subprocess"})
    judging = imported(agent, agent.shell_call(recite_command(reply())))
    assert "handoff_drift" in judging and not judging & {"subprocess", "markdown_it", "pydantic", "rich", "typer"}


def test_a_record_that_cannot_be_written_costs_no_brief(repo):
    agent = pinned(repo)
    repo.write(".git/drift/records", "in the way")
    assert RULES[0] in agent.compact().context and agent.edit().refusal
    assert "keeping the record" in fault_log(repo)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_a_host_that_has_stopped_listening_gets_exit_0(repo):
    payload = json.dumps(pinned(repo).edit_call("legacy/old.py"))
    done = subprocess.run("drift hook claude >&-", shell=True, input=payload.encode(), stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_rule_cannot_act_on_the_terminal_that_shows_a_refusal(repo):
    repo.handoff(constraints=["Keep \x1bc the \x9b2J \u2067\u05e9\u2069 label."])
    assert "Keep \\x1bc the \\x9b2J \u2067\u05e9\u2069 label." in compacted(repo).edit().refusal
