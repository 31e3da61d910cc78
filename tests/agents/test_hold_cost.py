"""The hold earns its cost: it asks for Changes, counts attempts fairly, and covers what cannot be undone."""

import pytest
from agents import ALTERED, recite_command, recorded
from conversations import pinned_talk
from support import CRITERIA, reply

from handoff_drift.agents.loop.hold import MOST_ATTEMPTS, PAUSE
from handoff_drift.agents.loop.observed import Observed, OpenTask, ToolUse
from handoff_drift.agents.loop.state import Conversation
from handoff_drift.agents.loop.step import step
from handoff_drift.hosts.events import Event, EventKind


def held(repo, first_message="Go on."):
    agent = pinned_talk(repo, first_message)
    assert "Changes:" in agent.compact().context
    return agent


def stored_text(repo):
    state = repo.root / ".git/drift"
    return "".join(file.read_text() for file in state.rglob("*.json"))


def test_an_entry_under_changes_reaches_the_user_is_recorded_and_releases_the_edit(repo):
    agent = held(repo)
    heard = agent.recite(f"{reply()}\nChanges:\n- `POST /cancel` within 200 ms: I raised it to 400 for now.")
    assert "I raised it to 400" in heard.user and "stands until the user changes it" in heard.context
    assert not agent.edit()
    assert repo.verify().subjects("session", "diverged") == [CRITERIA[1]]
    assert recorded(repo)["recitations"] == ["passed with changes"] and "raised it" not in stored_text(repo)


def test_a_remark_reaches_the_user_is_recorded_and_releases_the_edit(repo):
    agent = held(repo)
    heard = agent.recite(f"{reply()}\nThe worker that polling wastes is cheap here, so we shall see.")
    assert "we shall see" in heard.user and not agent.edit()
    assert recorded(repo)["recitations"] == ["passed with a remark"]


def test_none_under_changes_says_nothing_to_the_user(repo):
    heard = held(repo).recite(f"{reply()}\nChanges:\nNone")
    assert heard.instead and not heard.user and not heard.context


def test_an_extra_rule_never_fails_and_no_message_tells_the_agent_to_drop_it(repo):
    agent = held(repo)
    extra = "Keep away from the examples."
    refused = agent.recite(ALTERED.replace("Constraints:\n", f"Constraints:\n- {extra}\n"))
    assert refused.refusal and not any(text in refused.refusal for text in (extra, "invented", "leave it out"))
    assert agent.recite(reply().replace("Constraints:\n", f"Constraints:\n- {extra}\n")).instead
    assert not agent.edit()


def test_a_recitation_may_follow_a_cd(repo):
    agent = held(repo)
    assert agent.shell(f"cd {repo.root} && {recite_command(reply())}").instead
    assert not agent.edit()


def test_powershell_has_its_own_form(repo):
    agent = held(repo)
    refusal = agent.send(agent.tool_call("PowerShell", command="Remove-Item src/auth.py")).refusal
    assert "'@ | drift recite" in refusal
    assert agent.send(agent.tool_call("PowerShell", command=f"@'\n{reply()}\n'@ | drift recite")).instead


@pytest.mark.parametrize("command", ["git checkout .", "git push", "git reset --hard", "npm publish"])
def test_a_command_that_cannot_be_undone_is_held(repo, command):
    agent = held(repo)
    assert agent.shell(command).refusal and not agent.shell("git status && pytest -q")


def test_a_yes_cannot_get_a_call_past_the_hold(repo):
    heard = held(repo).edit("legacy/old.py")
    assert "drift recite" in heard.refusal and not heard.question


def test_parallel_calls_are_one_attempt_with_one_line_to_the_user(repo):
    agent = held(repo)
    heard = [agent.edit(f"src/file{number}.py") for number in range(MOST_ATTEMPTS + 2)]
    assert all(one.refusal for one in heard) and sum(bool(one.user) for one in heard) == 1


@pytest.mark.parametrize(
    ("between", "seconds", "ends_batches", "attempts"),
    [
        (EventKind.BATCH_ENDED, 0, True, 2),
        (EventKind.TURN_ENDED, 0, True, 2),
        (EventKind.PROMPTED, 0, True, 2),
        (EventKind.AFTER_TOOL, 60, True, 1),
        (EventKind.AFTER_TOOL, PAUSE, False, 2),
        (EventKind.AFTER_TOOL, PAUSE / 2, False, 1),
    ],
)
def test_what_ends_an_attempt(between, seconds, ends_batches, attempts):
    state = Conversation()
    timeline = [(EventKind.COMPACTED, 0), (EventKind.BEFORE_TOOL, 0), (between, 0), (EventKind.BEFORE_TOOL, seconds)]
    for kind, elapsed in timeline:
        event, observed = Event(kind, kind, "/shop", "s"), Observed(100.0 + elapsed)
        event.ends_batches = ends_batches
        observed.task = OpenTask(pin_id="p", title="T", handoff="h.md", rules=1, holds_edits=True, agreed_at=1)
        observed.tool = ToolUse()
        observed.tool.needs_the_rules = kind == EventKind.BEFORE_TOOL
        state = step(state, event, observed).state
    assert state.agents["s"].due.attempts == attempts


def test_a_lifted_hold_is_unconfirmed_until_a_recitation_passes(repo):
    agent = held(repo)
    for _ in range(3):
        agent.recite(ALTERED)
    assert not agent.edit() and repo.verify().findings("session", "unconfirmed")
    agent.recite()
    assert not repo.verify().findings("session", "unconfirmed")


def test_rules_that_the_summary_lost_are_unconfirmed_until_the_brief_arrives(repo):
    agent = pinned_talk(repo)
    agent.fire("PostCompact", trigger="auto", compact_summary="<summary>Work goes on.</summary>")
    assert repo.verify().findings("session", "unconfirmed")
    agent.start("compact")
    assert not repo.verify().findings("session", "unconfirmed")
