"""The end of a turn: whose breach it is, and when it is raised again."""

import pytest
from conversations import pinned_talk, talk, user_writes

FORBIDS_SLEEP = ["Rejected: polling. <!-- forbid: time.sleep -->"]


def test_a_breach_is_raised_once_and_again_if_it_was_mended_and_came_back(repo):
    agent = pinned_talk(repo)
    assert "legacy/old.py" in agent.turn("legacy/old.py").refusal
    assert not agent.turn("legacy/old.py", content="again\n")
    agent.say()
    agent.script_writes()
    repo.git("checkout", "legacy")
    assert not agent.stop()
    assert "legacy/old.py" in agent.turn("legacy/old.py").refusal


def test_a_breach_that_the_user_mended_between_turns_is_raised_when_it_comes_back(repo):
    agent, original = pinned_talk(repo), repo.read("legacy/old.py")
    agent.turn("legacy/old.py")
    user_writes(repo, "legacy/old.py", original)
    assert "legacy/old.py" in agent.turn("legacy/old.py").refusal


def test_a_breach_is_found_though_the_agent_committed_it(repo):
    agent = pinned_talk(repo)
    agent.script_writes()
    repo.commit("legacy/old.py")
    assert "legacy/old.py" in agent.stop().refusal
    assert not agent.shell("git checkout HEAD~1 -- legacy/old.py")


@pytest.mark.parametrize("agent_writes", [None, "src/billing.py", "legacy/old.py"])
def test_a_breach_made_between_turns_is_told_to_the_user_and_never_sent_back(repo, agent_writes):
    agent = pinned_talk(repo)
    agent.stop()
    user_writes(repo, "legacy/old.py")
    agent.say()
    if agent_writes:
        agent.script_writes(agent_writes)
    heard = agent.stop()
    assert "protected legacy/old.py" in heard.user and not heard.refusal
    assert not agent.turn("legacy/old.py", content="later\n")


def test_the_users_forbidden_line_is_not_blamed_on_an_agent_that_then_edits_the_file(repo):
    repo.handoff(rejected=FORBIDS_SLEEP)
    agent = pinned_talk(repo)
    agent.stop()
    user_writes(repo, "src/billing.py", "time.sleep(1)\n")
    heard = agent.turn("src/billing.py", content="time.sleep(1)\nx = 2\n")
    assert "forbidden" in heard.user and not heard.refusal


def test_after_an_interrupted_turn_a_breach_may_be_the_users(repo):
    agent = pinned_talk(repo)
    agent.script_writes("src/billing.py")
    user_writes(repo, "legacy/old.py")
    heard = agent.turn("src/auth.py")
    assert "protected" in heard.user and not heard.refusal


def test_a_message_in_the_middle_of_a_turn_leaves_the_breach_the_agents(repo):
    agent = pinned_talk(repo)
    agent.script_writes("legacy/old.py")
    agent.say("Also fix the typo.", mid_turn=True)
    assert "protected" in agent.stop().refusal


def test_the_reason_for_sending_back_is_not_the_users_message_when_it_returns_as_a_prompt(repo):
    agent = pinned_talk(repo)
    reason = agent.turn("legacy/old.py").refusal
    agent.say(reason)
    assert not agent.edit("legacy/old.py")
    assert "When this turn ended" not in agent.compact().context


def test_the_user_is_not_told_of_unlisted_files(repo):
    agent = pinned_talk(repo)
    assert not any(agent.turn(f"src/new{number}.py") for number in range(2))


def test_after_a_compaction_the_agent_checks_an_unlisted_file_against_the_rules_before_listing_it(repo):
    agent = pinned_talk(repo)
    agent.compact()
    agent.recite()
    agent.script_writes("src/stray.py")
    heard = agent.stop()
    assert "src/stray.py" in heard.refusal and not heard.user
    assert heard.refusal.index("against the task's rules") < heard.refusal.index("list the file under Done")


def test_the_user_hears_that_the_agent_weakened_the_handoff(repo):
    agent = pinned_talk(repo)
    agent.edit(".agent/handoff.md")
    repo.handoff(constraints=[])
    assert "drift verify" in agent.stop().user


def test_the_users_deletion_is_not_blamed_on_an_agent_that_writes_beside_it(repo):
    repo.commit("legacy/older.py")
    repo.pin()
    (repo.root / "legacy/old.py").unlink()
    reason = talk(repo).turn("legacy/new.py").refusal
    assert "legacy/new.py" in reason and "legacy/old.py" not in reason
