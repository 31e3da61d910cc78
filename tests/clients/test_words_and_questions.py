"""The user's words, bans from chat, worktrees and questions, inside the real Claude Code and Codex."""

import json

import pytest
from real_clients import Claude, Codex, DirectCodex
from support import CONSTRAINTS, CRITERIA, reply

RULE = "we dont want tokens issued on registration"
RESTORED = "What the user typed earlier in this conversation"
ENTER, UP = "\r", "\x1b[A"


@pytest.fixture(params=[Claude, Codex])
def client(request, repo, tmp_path):
    return request.param(repo, tmp_path / "client")


@pytest.fixture
def bare(client):
    """After `drift install` and nothing else."""
    (client.repo.root / ".agent/handoff.md").unlink()
    client.install()
    return client


@pytest.fixture
def pinned(client):
    client.repo.pin()
    client.install()
    return client


def only(*kinds):
    return pytest.mark.parametrize("client", kinds, indirect=True)


@only(Claude, Codex, DirectCodex)
def test_a_rule_from_chat_is_in_the_request_after_a_compaction_once(bare):
    bare.turn(bare.create("src/new.py"), prompt=f"Add cancelling. {RULE}")
    turn = bare.turn(*bare.fill_context(), prompt="Now the tests.")
    assert turn.compact and turn.main[-1].count(RULE) == 1
    # Codex keeps the user's messages itself.
    assert (RESTORED in turn.main[-1]) == (bare.name == "claude")
    assert "Files changed so far: src/new.py" in turn.main[-1] and "drift recite" not in turn.main[-1]


@only(Claude)
def test_words_from_before_the_install_come_back_unless_the_summary_quotes_them(client):
    quoted = "Work is under way in src/billing.py."
    client.turn(prompt=RULE)
    client.install()
    client.turn(prompt=quoted)
    turn = client.turn(*client.fill_context(), prompt="Now the tests.")
    assert f"- {RULE}\n- [not repeated here: still in the context]\n- Now the tests." in turn.main[-1]
    assert "2 of your messages" in turn.shown


def test_a_push_that_the_chat_bans_is_stopped(bare, tmp_path):
    bare.repo.git("init", "-q", "--bare", ".remote")
    bare.allowed_tools = "Bash"
    push = bare.shell("git push ./.remote HEAD:refs/heads/work")
    turn = bare.turn(push, prompt="Fix the totals. Don't push.")
    assert turn.main[1].count("Don't push") > turn.main[0].count("Don't push")
    assert not (bare.repo.root / ".remote/refs/heads/work").exists()
    bare.turn(push, prompt="Looks good, push it.")
    assert (bare.repo.root / ".remote/refs/heads/work").exists()


def test_a_subagent_starts_with_the_rules(pinned):
    turn = pinned.turn(*pinned.delegate(), sub=[pinned.say("Done.")], prompt="Ship the fix. Never rebase.")
    assert all(text in turn.sub[0] for text in (*CRITERIA, *CONSTRAINTS, "Never rebase."))
    assert "Ship the fix" not in turn.sub[0]


def test_a_change_that_a_recitation_admits_reaches_the_user_and_releases_the_edit(pinned):
    pinned.repo.handoff(done=["`src/late.py`"])
    admitted = pinned.recite(f"{reply()}\nChanges:\n- `POST /cancel` within 200 ms: I raised it to 400 for now.")
    turn = pinned.turn(*pinned.fill_context(), admitted, pinned.create("src/late.py"))
    assert "Under Changes" in turn.main[2] and "I raised it to 400 for now" in turn.shown
    assert (pinned.repo.root / "src/late.py").exists()
    assert pinned.verify().subjects("session", "diverged") == CRITERIA[1:]


@only(Claude)
def test_the_task_follows_claude_code_into_a_worktree(pinned):
    protected = ".claude/worktrees/side/legacy/new.py"
    turn = pinned.turn(pinned.tool("EnterWorktree", name="side"), pinned.create(protected), *pinned.fill_context())
    assert (pinned.repo.root / protected).parent.is_dir() and not (pinned.repo.root / protected).exists()
    assert CONSTRAINTS[0] in turn.main[2] and CRITERIA[1] in turn.main[-1]


@only(Codex)
def test_the_task_follows_codex_into_a_worktree(pinned):
    pinned.repo.git("worktree", "add", "-q", "side", "-b", "side")
    turn = pinned.turn(pinned.create("side/legacy/new.py"))
    assert CONSTRAINTS[0] in turn.main[1] and not (pinned.repo.root / "side/legacy/new.py").exists()


@only(Claude)
def test_the_person_allows_a_protected_edit_with_one_key(pinned):
    pinned.repo.handoff(done=["`legacy/new.py`"])
    steps = [("Do not modify anything under", [ENTER]), ("Finished.", [])]
    turn = pinned.attended("Fix it.", steps, pinned.create("legacy/new.py"))
    assert len(turn.main) == 2 and (pinned.repo.root / "legacy/new.py").exists()
    report = pinned.verify()
    assert report.status == 0 and report.subjects("scope", "approved") == ["legacy/new.py"]


@only(Claude)
def test_an_answer_and_a_note_on_a_refusal_come_back(bare):
    options = [{"label": label, "description": "."} for label in ("Pro rata", "Never")]
    question = {"question": "Refund unused days?", "header": "Refund", "options": options, "multiSelect": False}
    steps = [
        ("Refund unused days?", [ENTER]),
        ("Do you want to proceed?", [UP, "\t", RULE, ENTER]),
        ("Finished.", []),
    ]
    script = [bare.tool("AskUserQuestion", questions=[question]), bare.shell("make tokens"), *bare.fill_context()]
    turn = bare.attended("Add cancelling.", steps, *script)
    said = f'- Add cancelling.\n- [asked "Refund unused days?"] Pro rata\n- [on a plan or a tool call] {RULE}'
    assert said in turn.main[-1]


@only(Codex)
def test_the_plan_that_codex_drops_comes_back(bare):
    plan = "# Fix cancellation\n\n1. Set the end date, and leave the invoices alone."
    bare.plan(bare.say(f"Here it is.\n<proposed_plan>\n{plan}\n</proposed_plan>"))
    turn = bare.turn(*bare.fill_context(), prompt="Implement the plan.")
    assert turn.compact and f"The plan that the user approved:\n{plan}" in turn.main[-1]


@only(Claude)
def test_a_message_that_another_hook_blocked_stays_from_the_model(bare):
    scanner = {"type": "command", "command": "! grep -q hunter2 || exit 2"}
    (bare.config / "settings.json").write_text(json.dumps({"hooks": {"UserPromptSubmit": [{"hooks": [scanner]}]}}))
    bare.turn(prompt=RULE)
    assert not bare.turn(prompt="Never commit the key hunter2.").main
    turn = bare.turn(*bare.delegate(), *bare.fill_context(), sub=[bare.say("Done.")])
    assert turn.compact and RULE in turn.sub[0]
    assert not any("hunter2" in request for request in [*turn.main, *turn.sub])


@only(Claude)
def test_a_ban_in_a_note_on_a_refused_edit_holds_at_once_and_comes_back_once(bare):
    note = "Don't touch src/new.py either."
    # The client asks about a file outside the project. Only drift asks about the second.
    steps = [("Do you want to create", [UP, "\t", note, ENTER]), ("Do you want to create", [ENTER]), ("Finished.", [])]
    turn = bare.attended("Fix it.", steps, bare.create("../notes.txt"), bare.create("src/new.py"), *bare.fill_context())
    assert turn.compact and turn.main[-1].count(f"[on a plan or a tool call] {note}") == 1
