"""The task belongs to the conversation: it follows the agent about, and leaves other conversations alone."""

import pytest
from agents import RULES
from conversations import Talk, pinned_talk, talk
from support import Repo


def has_the_task(agent):
    brief, held = agent.compact().context, agent.edit().refusal
    assert bool(held) == (RULES[0] in brief)
    return bool(held)


@pytest.mark.parametrize("made", ["before the pin", "after the pin"])
def test_the_task_follows_the_agent_into_a_worktree_and_verify_sees_the_breach_there(repo, made):
    path = repo.root / ".claude/worktrees/side"
    repo.write(".git/info/exclude", ".claude/\n")
    if made == "before the pin":
        repo.add_worktree(path)
    agent = pinned_talk(repo)
    if made == "after the pin":
        repo.add_worktree(path)
    agent.cwd = path
    assert "change legacy/old.py" in agent.edit("legacy/old.py").question
    assert agent.turn("legacy/old.py").refusal.count("protected") == 1
    assert repo.verify().findings("scope", "protected")
    assert has_the_task(agent)


def test_a_file_in_a_worktree_is_protected_from_the_main_checkout_too(repo, tmp_path):
    agent = pinned_talk(repo)
    side = repo.add_worktree(tmp_path / "side")
    assert agent.edit(side.root / "legacy/old.py").question
    agent.shell(f"cd {side.root} && python codemod.py")
    side.write("legacy/old.py")
    assert "protected" in agent.stop().refusal


def test_the_task_follows_the_agent_out_of_the_worktree_where_it_was_pinned(repo, tmp_path):
    (repo.root / ".agent/handoff.md").unlink()
    agent = talk(repo)
    side = repo.add_worktree(tmp_path / "side")
    side.handoff()
    side.pin()
    agent.cwd = side.root
    agent.say()
    agent.cwd = repo.root
    assert agent.edit("legacy/old.py").question and has_the_task(agent)


@pytest.mark.parametrize("is_repository", [False, True])
def test_the_task_and_the_chat_follow_the_agent_through_any_cd(repo, tmp_path, is_repository):
    agent, elsewhere = pinned_talk(repo, "Don't push."), Repo(tmp_path / "elsewhere")
    if is_repository:
        elsewhere.git("init", "-q")
    agent.cwd = elsewhere.root
    assert agent.edit(repo.root / "legacy/old.py").question and agent.shell("git push").question
    assert not agent.edit("legacy/old.py")
    brief = agent.compact().context
    assert RULES[0] in brief and "Don't push." in brief
    assert agent.edit(repo.root / "src/billing.py").refusal


def test_the_conversation_running_at_the_pin_and_the_first_after_it_belong(repo):
    running = talk(repo, session="running")
    repo.pin()
    running.say()
    Talk(repo, "opened and left").start()
    first, second = talk(repo, session="first"), talk(repo, session="second")
    assert [has_the_task(agent) for agent in (running, first, second)] == [True, True, False]


def test_an_old_conversation_that_is_resumed_later_was_not_running_at_the_pin(repo):
    old = talk(repo, session="old")
    old.stop()
    pinned_talk(repo)
    old.start("resume")
    old.say()
    assert not has_the_task(old)


def test_another_conversation_gets_one_pointer_and_its_own_words_but_keeps_off_protected_files(repo):
    pinned_talk(repo)
    other = Talk(repo, "other")
    assert ".agent/handoff.md" in other.start("clear").context
    assert not other.say("Fix the typo in the README.")
    assert not other.fire("PreCompact", trigger="auto")
    brief = other.compact().context
    assert "Fix the typo" in brief and not any(text in brief for text in [*RULES, "handoff", "drift recite"])
    assert not other.turn("README.md")
    assert other.edit("legacy/old.py").question
    assert repo.verify().check("session")["status"] == "skipped"


TAKING_UP = {
    "named by the user": lambda agent: agent.say("Read .agent/handoff.md and go on."),
    "read": lambda agent: agent.end_batch(agent.tool_call("Read", file_path=f"{agent.cwd}/.agent/handoff.md")),
    "shown in the shell": lambda agent: agent.shell("cat .agent/handoff.md"),
    "edited": lambda agent: agent.edit(".agent/handoff.md"),
    "recited": lambda agent: agent.recite(),
    "pinned again": lambda agent: agent.repo.handoff(criteria=["Pausing keeps access."]) and agent.repo.pin(),
}


@pytest.mark.parametrize("how", TAKING_UP)
def test_any_conversation_that_takes_up_the_handoff_belongs(repo, how):
    pinned_talk(repo)
    later = talk(repo, session="later")
    TAKING_UP[how](later)
    assert "drift recite" in later.compact().context and later.edit().refusal


def test_a_subagent_starts_with_the_rules_and_the_users_instructions(repo):
    agent = pinned_talk(repo, "Never log card numbers.")
    context = agent.fire("SubagentStart", agent_id="a1", agent_type="general-purpose").context
    assert all(rule in context for rule in [*RULES, "Never log card numbers."])
    assert not agent.send(agent.edit_call() | {"agent_id": "a1"})


def test_a_visit_to_a_worktree_with_a_task_of_its_own_does_not_lose_the_first(repo, tmp_path):
    agent = pinned_talk(repo)
    side = repo.add_worktree(tmp_path / "side")
    side.handoff(criteria=["Invoices show the tax number."], constraints=[], rejected=[])
    side.pin()
    agent.cwd = side.root
    assert "tax number" in agent.compact().context
    agent.cwd = repo.root
    assert has_the_task(agent)
