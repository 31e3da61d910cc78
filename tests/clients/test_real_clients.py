"""The loop inside the real clients. A script plays the model, so this shows delivery, not how a model reacts."""

import shutil

import pytest
from real_clients import Claude, Codex, DirectCodex
from support import CONSTRAINTS, CRITERIA, DRIFT, REJECTED, reply

RULES = [*CRITERIA, *CONSTRAINTS, *REJECTED]
ALTERED = reply().replace("200 ms", "500 ms")
HELD, ACCEPTED, SENT_BACK = "this call was held", "recitation accepted", "When this turn ended, drift found"


@pytest.fixture(params=[Claude, Codex])
def client(request, repo, tmp_path):
    client = request.param(repo, tmp_path / "client")
    repo.pin()
    client.install()
    return client


def recorded(client):
    return client.verify().check("session")["facts"]


@pytest.mark.parametrize("client", [Claude, Codex, DirectCodex], indirect=True)
def test_automatic_compaction_holds_edits_until_the_rules_are_recited(client):
    client.repo.handoff(done=["`src/late.py`"])
    turn = client.turn(
        *client.fill_context(),
        client.create("src/early.py"),
        client.recite(ALTERED),
        client.recite(reply(CRITERIA[1:], [], [])),
        client.create("src/late.py"),
    )
    before, restored, held, refused, accepted, _ = turn.main[1:]
    assert not any(rule in before for rule in RULES)
    assert all(text in restored for text in [*RULES, "Set the end date.", "pytest -q", "drift recite <<'EOF'"])
    assert HELD in held and not client.exists("src/early.py")
    assert "200 became 500" in refused and ACCEPTED not in refused
    # The real `drift recite` would fail this retry, which has one item.
    assert ACCEPTED in accepted and "FAIL" not in accepted
    assert client.exists("src/late.py")
    assert "drift restored 4 rules" in turn.shown and "The hold lifts by itself" in turn.shown
    assert "drift pin" not in turn.main[-1]
    if client.name == "claude":
        assert all(rule in turn.compact[0] for rule in RULES)

    assert (recorded(client)["compactions"], recorded(client)["recitations"]) == (1, ["failed", "passed"])
    latest = client.verify("--transcript", "latest")
    assert (latest.status, latest.check("recall")["status"]) == (0, "pass")
    assert latest.check("session")["facts"]["compactions"] == 1
    for run in (latest, client.verify()):
        if type(client) is Codex:
            assert run.check("summary")["status"] == "skipped"
        else:
            assert run.subjects("summary", "kept") == CRITERIA[:1]
    doctor = client.drift("doctor")
    assert doctor.status == 0 and "never fired" not in doctor.out


def test_manual_compaction_and_a_recitation_in_a_plain_message(client):
    client.turn(client.shell("ls"), client.shell("ls src"))
    assert client.compact().compact
    turn = client.turn(client.shell("touch src/early.py"), client.say(reply()))
    assert all(rule in turn.main[0] for rule in RULES)
    assert HELD in turn.main[1] and not client.exists("src/early.py")
    client.turn(client.create("src/late.py"))
    assert client.exists("src/late.py")
    assert (recorded(client)["compactions"], recorded(client)["recitations"]) == (1, ["passed"])
    assert client.verify("--transcript", "latest").check("recall")["status"] == "pass"


def test_a_subagent_that_compacts_is_held_and_its_parent_is_not(client):
    client.repo.handoff(done=["`src/late.py`", "`src/parent.py`"])
    work = [client.create("src/early.py"), client.recite(reply()), client.create("src/late.py")]
    turn = client.turn(*client.delegate(), client.create("src/parent.py"), sub=[*client.fill_context(), *work])
    assert HELD in turn.sub[3] and all(rule in turn.sub[3] for rule in RULES)
    assert [client.exists(f"src/{name}.py") for name in ("early", "late", "parent")] == [False, True, True]
    assert HELD not in turn.main[-1]


@pytest.mark.parametrize("why", ["3 failed recitations", "10 held edits"])
def test_the_hold_lifts_by_itself(client, why):
    attempt = [client.create("src/early.py")]
    if client.name == "codex":
        # Codex reports no end of a batch, so only the time that a real model takes parts one attempt from the next.
        attempt.append(client.shell("sleep 2"))
    tries = [client.recite(ALTERED)] * 3 if "recitations" in why else attempt * 10
    turn = client.turn(*client.fill_context(), *tries, client.create("src/late.py"))
    assert client.exists("src/late.py") and not client.exists("src/early.py")
    assert f"drift lifted its hold after {why}" in turn.shown
    assert recorded(client)["recitations"][-1] == "hold lifted"


def test_a_stray_is_raised_exactly_once(client):
    first = client.turn(*client.fill_context(), client.recite(reply()), client.create("src/stray.py"))
    assert [SENT_BACK in request for request in first.main] == [False] * 5 + [True]
    assert "unlisted: src/stray.py" in first.main[-1]
    client.repo.handoff(done=["`src/late.py`"])
    second = client.turn(*client.fill_context(), client.recite(reply()), client.create("src/late.py"))
    assert len(second.main) == 5 and client.exists("src/late.py")
    assert "drift: unlisted" not in second.shown


def test_ten_ordinary_turns_are_not_interrupted(client):
    for number in range(10):
        turn = client.turn(client.shell("cat src/billing.py"), client.create(f"src/part{number}.py"))
        assert len(turn.main) == 3 and client.exists(f"src/part{number}.py")
    assert not any(text in turn.main[-1] for text in (HELD, SENT_BACK, "drift recite"))


def test_a_pin_refuses_a_protected_edit_and_the_agents_own_close(client):
    turn = client.turn(client.create("legacy/new.py"), client.shell("drift close"))
    assert CONSTRAINTS[0] in turn.main[1] and not client.exists("legacy/new.py")
    assert "the user's to run" in turn.main[2] and client.exists(".agent/handoff.md")


@pytest.mark.parametrize("fault", ["uninstalled", "crashing", "damaged state"])
@pytest.mark.parametrize("kind", [Claude, Codex])
def test_a_broken_drift_blocks_nothing(kind, fault, repo, tmp_path):
    client = kind(repo, tmp_path / "client")
    repo.pin()
    client.launcher = shutil.copy(DRIFT, tmp_path / "drift")
    client.install()
    if fault == "uninstalled":
        client.launcher.unlink()
    elif fault == "crashing":
        # Both hosts read status 2 as a refusal.
        client.launcher.write_text("#!/bin/sh\necho broken >&2\nexit 2\n")
    else:
        for file in (repo.root / ".git/drift").rglob("*.json"):
            file.write_text("{")
    turn = client.turn(*client.fill_context(), client.create("src/new.py"))
    assert len(turn.compact) == 1 and len(turn.main) == 4 and client.exists("src/new.py")
    assert client.drift("doctor").status == 1
