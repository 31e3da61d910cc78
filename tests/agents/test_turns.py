"""What a pin refuses, the end of a turn, and a new conversation."""

import os

import pytest
from agents import HOSTS, RULES, Claude, Codex, Cursor, compacted, fault_log, pinned
from support import CONSTRAINTS, CRITERIA


@pytest.mark.parametrize("host", HOSTS)
def test_a_pin_refuses_protected_edits_and_the_users_commands(repo, host):
    agent = host(repo)
    assert not agent.shell("drift pin")
    repo.pin()
    refused = agent.edit("src/../legacy/old.py")
    assert CONSTRAINTS[0] in refused.refusal and "drift close" in refused.user
    for command in ("drift pin", "cd src && uv run drift close", "drift uninstall claude"):
        refused = agent.shell(command)
        assert "the user's to run" in refused.refusal and "your own terminal" in refused.user
    assert not agent.edit("src/legacy.py") and not agent.shell("drift verify; git commit -m 'drift pin'")


def test_protection_follows_links_moves_and_patches_in_the_shell(repo):
    (repo.root / "alias.py").symlink_to("legacy/old.py")
    agent = pinned(repo, Codex)
    move = "*** Begin Patch\n*** Update File: src/auth.py\n*** Move to: legacy/auth.py\n*** End Patch"
    assert agent.edit("alias.py").refusal
    assert agent.send(agent.tool_call("apply_patch", command=move)).refusal
    assert agent.shell(f"apply_patch <<'EOF'\n{move}\nEOF").refusal


def test_a_rule_added_after_the_pin_protects_and_one_removed_still_does(repo):
    agent = pinned(repo)
    assert not agent.edit("src/auth.py")
    repo.handoff(constraints=["Never edit `src/auth.py`, which another team owns."])
    assert agent.edit("src/auth.py").refusal and agent.edit("legacy/old.py").refusal
    repo.write(".drift.toml", 'protect = ["tests/**"]\n')
    assert agent.edit("tests/test_billing.py").refusal


def test_stop_is_silent_when_only_the_user_changed_files(repo):
    agent = pinned(repo)
    os.utime(repo.write("legacy/old.py"))
    repo.git("status")
    assert not agent.stop()
    agent.shell("git status")
    assert not agent.stop()


@pytest.mark.parametrize("host", HOSTS)
def test_stop_sends_the_agent_back_once_for_a_protected_file(repo, host):
    agent = pinned(repo, host)
    agent.shell("python generate.py")
    repo.write("legacy/old.py")
    reason = agent.stop().refusal
    assert "protected: legacy/old.py" in reason and "user's own work" in reason
    assert not any(word in reason for word in ("revert", "delete", "undo", "drift pin"))
    agent.write("legacy.txt")
    assert not agent.stop(again=True).refusal
    agent.write("legacy.txt")
    assert not agent.stop()


def test_stop_sends_the_agent_back_for_a_forbidden_pattern(repo):
    repo.handoff(rejected=["Rejected: polling. <!-- forbid: time.sleep -->"], done=["`src/billing.py`"])
    agent = pinned(repo)
    agent.write("src/billing.py", "time.sleep(1)\n")
    heard = agent.stop()
    assert "forbidden: src/billing.py:1" in heard.refusal and "drift close" in heard.user


def test_a_stray_is_raised_only_if_the_turn_compacted(repo):
    agent = compacted(repo)
    agent.recite()
    assert not agent.stop()
    agent.write("src/stray.py")
    assert not agent.stop()
    agent.compact()
    agent.recite()
    agent.write("src/other.py")
    assert not agent.stop(background_tasks=[{"type": "subagent", "status": "running"}])
    reason = agent.stop().refusal
    assert "src/other.py" in reason and "src/stray.py" not in reason


def test_without_a_pin_stop_only_tells_the_user(repo):
    agent = Claude(repo)
    agent.compact()
    agent.shell("python generate.py")
    repo.write("legacy/old.py")
    heard = agent.stop()
    assert not heard.refusal and "protected legacy/old.py" in heard.user


def test_cursor_is_not_sent_back_after_an_abort(repo):
    agent = pinned(repo, Cursor)
    agent.shell("make")
    repo.write("legacy/old.py")
    assert not agent.stop(status="aborted")


def test_a_new_conversation_gets_a_pointer_and_no_hold(repo):
    agent = compacted(repo)
    heard = agent.start("clear")
    assert ".agent/handoff.md" in heard.context and "\n" not in heard.context
    assert not any(rule in heard.context for rule in RULES)
    assert all(text in heard.user for text in ("Cancel a subscription", "minutes ago", "drift close"))
    assert not agent.edit()


def test_a_new_conversation_prunes_old_state(repo):
    compacted(repo, session="old")
    agents = repo.root / ".git/drift/agents"
    for file in agents.iterdir():
        os.utime(file, (0, 0))
    Claude(repo, "recent").compact()
    Claude(repo).start()
    assert {file.name.partition(".")[0] for file in agents.iterdir()} == {"recent", "s1"}


@pytest.mark.parametrize("host", HOSTS)
def test_with_no_task_and_no_word_from_the_user_the_hooks_are_silent(repo, host):
    repo.write(".agent/handoff.md", "# Notes\n")
    agent = host(repo)
    assert not agent.start() and not agent.compact()
    agent.write("legacy/old.py")
    assert not agent.stop() and not fault_log(repo)


def test_the_next_unpinned_task_does_not_inherit_the_record(repo):
    Claude(repo).compact()
    repo.pin()
    assert repo.verify().check("session")["facts"]["compactions"] == 1
    repo.drift("close")
    repo.handoff(criteria=[CRITERIA[0].replace("Cancelling", "Pausing")], constraints=[], rejected=[])
    assert repo.verify().check("session")["status"] == "skipped"
