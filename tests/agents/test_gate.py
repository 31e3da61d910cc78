"""From a compaction to the recitation that ends the hold."""

import json

import pytest
from agents import ALTERED, HOSTS, RULES, Claude, Codex, Cursor, compacted, fault_log, pinned, recite_command, recorded
from support import CONSTRAINTS, CRITERIA, Repo, reply


@pytest.mark.parametrize("host", HOSTS)
def test_the_loop(repo, host):
    agent = pinned(repo, host)
    agent.write("src/auth.py")
    restored = agent.compact()
    assert all(text in restored.context for text in [*RULES, "Set the end date.", "pytest -q", "src/auth.py"])
    assert "4 rules" in restored.user

    held = agent.edit()
    assert all(text in held.refusal for text in [*RULES, "drift recite <<'EOF'"])
    assert agent.shell("echo x > src/billing.py").refusal
    assert not agent.shell("cat src/billing.py 2>/dev/null")
    assert not agent.edit(".agent/handoff.md") and not agent.shell("sed -i s/a/b/ .agent/handoff.md")

    refused = agent.recite(ALTERED)
    assert "200 became 500" in refused.refusal and CRITERIA[1] in refused.refusal
    assert CRITERIA[0] not in refused.refusal
    for heard in (held, refused):
        assert "drift close" in heard.user and "drift pin" not in heard.refusal
    assert agent.recite(reply(CRITERIA[1:], [], [])).instead.startswith("echo drift: recitation accepted")
    assert not agent.edit()

    agent.compact()
    assert agent.recite(reply(CRITERIA[1:], [], [])).refusal and agent.edit().refusal
    assert (recorded(repo)["compactions"], recorded(repo)["recitations"]) == (2, ["failed", "passed", "failed"])
    assert not fault_log(repo)


def test_the_summariser_is_asked_to_keep_the_rules_and_nothing_is_held_yet(repo):
    agent = pinned(repo)
    asked = agent.fire("PreCompact", trigger="manual").context
    assert all(text in asked for text in [*RULES, "word for word"])
    assert not agent.edit()


def test_only_a_lone_recitation_is_approved(repo):
    agent, command = compacted(repo), recite_command(reply())
    for other in (f"{command}\nrm -rf src", f"rm -rf src; {command}", f"{command}\nrm -rf src\nEOF"):
        heard = agent.shell(other)
        assert not heard.instead and "a command of its own" in heard.refusal
    assert agent.edit().refusal
    assert agent.shell(command.replace("drift recite", "drift  recite")).instead


def test_a_retry_can_lose_a_rule(repo):
    agent = compacted(repo)
    assert agent.recite(reply(constraints=[])).refusal
    assert "200 became 500" in agent.recite(ALTERED).refusal
    assert agent.edit().refusal


def test_either_wording_counts_where_handoff_and_pin_differ(repo):
    agent, changed = pinned(repo), CRITERIA[1].replace("200", "500")
    repo.handoff(criteria=[CRITERIA[0], changed])
    for text in (reply(), ALTERED):
        restored = agent.compact()
        assert all(text in restored.context for text in (CRITERIA[1], changed, "later instructions, those win"))
        assert "drift pin" in restored.user and "drift pin" not in restored.context
        assert agent.recite(reply().replace("200", "900")).refusal
        assert agent.recite(text).instead


@pytest.mark.parametrize("content", [None, b"\xff\x00"], ids=["deleted", "unreadable"])
def test_losing_the_handoff_does_not_switch_the_hooks_off(repo, content):
    agent = pinned(repo)
    (repo.root / ".agent/handoff.md").unlink()
    if content:
        repo.write(".agent/handoff.md", content)
    assert all(rule in agent.compact().context for rule in RULES)
    assert agent.edit().refusal and agent.recite().instead and agent.edit("legacy/old.py").refusal


@pytest.mark.parametrize("remind", [True, False], ids=["remind", "no pin"])
def test_without_a_hold_the_recitation_is_asked_for_and_recorded(repo, remind):
    if remind:
        repo.write(".drift.toml", 'gate = "remind"\n')
        repo.pin()
    agent = Claude(repo)
    brief = agent.compact().context
    assert "drift recite" in brief and "are held" not in brief
    assert not agent.edit()
    wrong = agent.recite(ALTERED)
    assert not wrong.refusal and "200 became 500" in wrong.context
    agent.recite()
    agent.compact()
    agent.stop()
    assert recorded(repo)["recitations"] == ["failed", "passed", "not given"]


def test_the_refusal_that_lifts_the_hold_says_so(repo):
    agent = compacted(repo)
    refusals = []
    for _ in range(10):
        refusals.append(agent.edit())
        agent.fire("PostToolBatch")
    *_, ninth, tenth = refusals
    assert "Edits are held" in ninth.refusal and "Edits are held" not in tenth.refusal
    assert "lifted its hold after 10 held edits" in tenth.user
    assert not agent.edit()


def test_cursor_lifts_the_hold_where_the_user_can_be_told(repo):
    agent = compacted(repo, Cursor)
    for number in ("300", "400", "500"):
        assert not agent.fire("afterAgentResponse", text=reply().replace("200", number))
    heard = agent.edit()
    assert not heard.refusal and "lifted its hold after 3 failed" in heard.user
    assert recorded(repo)["recitations"] == ["failed"] * 3 + ["hold lifted"]
    assert recorded(repo)["context_share"] == 0.85


@pytest.mark.parametrize("host", HOSTS)
def test_a_recitation_in_the_last_message_counts_and_other_talk_does_not(repo, host):
    agent = compacted(repo, host)
    agent.stop("I will keep to the acceptance criteria.")
    assert agent.edit().refusal
    agent.stop(reply())
    assert not agent.edit()
    assert recorded(repo)["recitations"] == ["passed"]


def test_a_recitation_from_before_the_compaction_does_not_count_when_it_is_written_late(repo, tmp_path):
    transcript = tmp_path / "s1.jsonl"
    said = json.dumps({"type": "assistant", "message": {"content": [{"type": "text", "text": reply()}]}}) + "\n"
    boundary = json.dumps({"type": "system", "subtype": "compact_boundary"}) + "\n"
    agent = compacted(repo, transcript_path=str(transcript))
    for content in (said, said + boundary, said + boundary + said[:-9]):
        transcript.write_text(content)
        assert agent.edit().refusal
    transcript.write_text(said + boundary + said)
    assert not agent.edit()


def test_codex_restores_without_its_compact_event(repo):
    agent = pinned(repo, Codex)
    agent.fire("PostCompact", trigger="manual", turn_id="t1")
    assert RULES[0] in agent.start("resume").context
    assert not agent.start("compact")
    child = Codex(repo, agent_id="a1")
    child.fire("PostCompact", trigger="auto", turn_id="t1")
    assert RULES[0] in child.shell("ls").context
    assert recorded(repo)["compactions"] == 2


def test_state_is_per_agent(repo, tmp_path):
    agent = compacted(repo)
    repo.git("worktree", "add", "-q", tmp_path / "linked")
    for other in (Claude(repo, "s2"), Claude(repo, agent_id="a1"), Claude(Repo(tmp_path / "linked"), "s3")):
        assert not other.edit()
    assert agent.send(agent.edit_call() | {"cwd": str(repo.root / "src")}).refusal
    assert not agent.edit(tmp_path / "scratch.txt")


@pytest.mark.parametrize("way_out", ["close", "remind"])
def test_the_ways_out_end_the_hold_at_once(repo, way_out):
    agent = compacted(repo)
    repo.write(".drift.toml", 'gate = "remind"\n')
    assert agent.edit().refusal
    repo.drift("close" if way_out == "close" else "pin")
    assert not agent.edit().refusal


@pytest.mark.parametrize(("host", "encoding", "most"), [(Claude, "utf-16-le", 20_000), (Codex, "utf-8", 10_000)])
def test_a_long_brief_keeps_rules_first_and_says_what_is_left_out(repo, host, encoding, most):
    criteria = [f"Żądanie {number} zwraca 🙂🙂🙂 oraz kod odpowiedzi {number * 7} bez zmian." for number in range(250)]
    repo.handoff(criteria=criteria)
    agent = pinned(repo, host)
    texts = [agent.compact().context, agent.edit().refusal, agent.recite("Acceptance criteria:\n- None.").refusal]
    for text in texts:
        assert len(text.encode(encoding)) <= most
        assert all(part in text for part in (criteria[0], "Left out for length", "drift recite <<'EOF'"))
    assert agent.recite(reply(criteria)).instead


def test_the_record_shows_with_no_option_and_holds_no_conversation(repo):
    agent = pinned(repo)
    agent.compact(f"<analysis>{CONSTRAINTS[0]}</analysis><summary>{CRITERIA[0]} The password is hunter2.</summary>")
    agent.recite(f"The password is hunter2.\n\n{reply()}")
    assert repo.verify().subjects("summary", "kept") == CRITERIA[:1]
    for format in ("text", "markdown"):
        report = " ".join(repo.drift("verify", "--format", format).out.split())
        assert "1 compaction" in report and "arrived, not that they survived" in report
    assert not any(b"hunter2" in file.read_bytes() for file in (repo.root / ".git/drift").rglob("*.json"))
