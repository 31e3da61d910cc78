"""The loop inside the real OpenCode, Copilot CLI and Gemini CLI, with a script for a model."""

import shutil

import pytest
from other_clients import Copilot, Gemini, OpenCode
from real_clients import SUMMARY
from support import CONSTRAINTS, CRITERIA, DRIFT, REJECTED, reply

KINDS = [OpenCode, Copilot, Gemini]
RULES = [*CRITERIA, *CONSTRAINTS, *REJECTED]
CHAT_RULE = "Never edit anything under `tests/`, and don't push."


@pytest.fixture(params=KINDS)
def client(request, repo, tmp_path):
    return request.param(repo, tmp_path / "client")


@pytest.fixture
def pinned(client):
    client.repo.pin()
    client.install()
    return client


def open_conversation(client, prompt="Start."):
    """Gemini compacts only what lies before a later prompt, and OpenCode keeps short turns whole."""
    client.turn(client.say(" ".join(f"word{number}" for number in range(9_000))), prompt=prompt)


def after_compaction(turn):
    return [request for request in turn.main if SUMMARY in request]


def test_a_compaction_brings_the_rules_back_and_holds_edits_until_they_are_recited(pinned):
    pinned.repo.handoff(done=["`src/late.py`", "`src/next.py`"])
    open_conversation(pinned)
    turn = pinned.turn(
        *pinned.fill_context(),
        pinned.create("src/early.py"),
        pinned.recite(reply().replace("200 ms", "500 ms")),
        pinned.recite(reply(CRITERIA[1:], [], [])),
        pinned.create("src/late.py"),
    )
    restored, held, refused, accepted, _ = after_compaction(turn)
    assert not any(rule in turn.main[0] for rule in RULES)
    assert all(rule in held for rule in RULES) and not pinned.exists("src/early.py")
    assert "200 became 500" in refused and "recitation accepted" in accepted
    assert pinned.exists("src/late.py")
    if pinned.name == "opencode":
        assert all(rule in restored and rule in turn.compact[0] for rule in RULES)

    # The same compaction is still in the host's log when the conversation is resumed.
    pinned.turn(pinned.create("src/next.py"))
    assert pinned.exists("src/next.py")
    report = pinned.verify()
    facts = report.check("session")["facts"]
    assert (facts["compactions"], facts["recitations"]) == (1, ["failed", "passed"])
    assert report.subjects("summary", "kept") == CRITERIA[:1] and not report.subjects("scope", "unlisted")
    doctor = pinned.drift("doctor")
    assert doctor.status == 0 and "never fired" not in doctor.out


def test_with_no_handoff_a_rule_from_the_chat_comes_back_and_stops_a_breach(client):
    shutil.rmtree(client.repo.root / ".agent")
    client.install()
    open_conversation(client, prompt=f"Fix the billing. {CHAT_RULE}")
    steps = [client.shell("ls"), client.create("tests/new.py"), client.shell("git push; touch pushed")]
    turn = client.turn(*client.fill_context(), *steps)
    assert CHAT_RULE in after_compaction(turn)[1]
    assert not client.exists("tests/new.py") and not client.exists("pushed")


def test_a_protected_write_is_stopped(pinned):
    turn = pinned.turn(pinned.create("legacy/new.py"), pinned.shell("touch legacy/other.py"))
    assert CONSTRAINTS[0] in turn.main[1]
    assert not pinned.exists("legacy/new.py") and not pinned.exists("legacy/other.py")


def test_a_breach_that_no_hook_saw_is_raised_once_at_the_turns_end(pinned):
    pinned.repo.write(".agent/breach.sh", "echo more >> legacy/old.py\n")
    turn = pinned.turn(pinned.shell("sh .agent/breach.sh"))
    if pinned.name == "opencode":
        # `opencode run` cannot be sent back, so the user is told.
        assert len(turn.main) == 2 and "legacy/old.py" in pinned.printed
    else:
        assert len(turn.main) == 3 and "legacy/old.py" in turn.main[2]


@pytest.mark.parametrize("client", [OpenCode, Copilot], indirect=True)
def test_a_subagent_starts_with_the_rules_and_is_bound_by_them(pinned):
    turn = pinned.turn(*pinned.delegate(), sub=[pinned.create("legacy/new.py")])
    assert CONSTRAINTS[0] in turn.sub[0] and not pinned.exists("legacy/new.py")


def test_ordinary_turns_are_quiet_and_keep_their_prompts(pinned):
    prompts = [f"Write part {number}." for number in range(3)]
    for number, prompt in enumerate(prompts):
        turn = pinned.turn(pinned.shell("cat src/billing.py"), pinned.create(f"src/part{number}.py"), prompt=prompt)
        assert len(turn.main) == 3 and pinned.exists(f"src/part{number}.py")
    assert all(prompt in turn.main[-1] for prompt in prompts)
    assert "drift recite" not in turn.main[-1] and "drift:" not in pinned.printed


@pytest.mark.parametrize("fault", ["uninstalled", "crashing"])
def test_a_broken_drift_blocks_nothing(client, fault, tmp_path):
    client.repo.pin()
    (tmp_path / "Dev's tools").mkdir()
    client.launcher = shutil.copy(DRIFT, tmp_path / "Dev's tools" / "drift")
    client.install()
    assert client.drift("doctor").status == 0
    if fault == "uninstalled":
        client.launcher.unlink()
    else:
        client.launcher.write_text("#!/bin/sh\necho broken >&2\nexit 2\n")
    turn = client.turn(client.shell("touch src/first.py"), client.create("src/second.py"))
    assert len(turn.main) == 3 and client.exists("src/first.py") and client.exists("src/second.py")
    assert client.drift("doctor").status == 1
