"""Before a rule is broken the person is asked, once; and one key changes their mind."""

import json
import os

import pytest
from agents import fault_log
from conversations import Talk, pinned_talk, talk, user_writes, without_handoff
from support import CONSTRAINTS, CRITERIA

BANS = ["Don't push.", "Never edit `gen/`.", "Use `pnpm`, not `npm`."]


def with_bans_from(source, repo, **options):
    repo.commit("gen/api.py")
    if source in ("pinned", "handoff"):
        repo.handoff(constraints=BANS)
    else:
        without_handoff(repo)
    if source.endswith(".md"):
        repo.write(source, "# Shop\n" + "".join(f"- {ban}\n" for ban in BANS))
    if source == "pinned":
        repo.pin()
    return talk(repo, " ".join(BANS) if source == "chat" else "Go on.", **options)


@pytest.mark.parametrize(
    ("source", "named"),
    [
        ("pinned", ".agent/handoff.md, pinned"),
        ("handoff", ".agent/handoff.md:"),
        ("chat", "the chat"),
        ("CLAUDE.md", "CLAUDE.md:"),
        ("AGENTS.md", "AGENTS.md:"),
    ],
)
def test_a_ban_from_any_source_asks_about_edits_shell_writes_and_commands(repo, source, named):
    agent = with_bans_from(source, repo)
    questions = [agent.shell("git push"), agent.edit("gen/api.py"), agent.shell("npm install left-pad")]
    for ban, asked in zip(BANS, questions, strict=True):
        assert ban.rstrip(".") in asked.question and named in asked.question
    assert agent.shell("echo x > gen/new.py").question
    for harmless in ("pnpm add left-pad", "cat gen/api.py", "git commit -m 'git push comes later'"):
        assert not agent.shell(harmless)
    assert not agent.edit("src/gen.py") and not fault_log(repo)


def test_a_narrow_ban_stays_narrow(repo):
    agent = talk(without_handoff(repo), "Never force-push.")
    assert not agent.shell("git push origin main")
    assert agent.shell("git push --force origin main").question


def test_a_ban_on_existing_files_lets_a_new_one_be_made(repo):
    repo.handoff(constraints=["Do not change existing files in `tests/`."])
    agent = pinned_talk(repo)
    assert not agent.edit("tests/test_new.py") and agent.edit("tests/test_billing.py").question


def test_a_write_is_seen_through_a_wildcard_and_a_change_of_folder(repo):
    agent = pinned_talk(repo)
    assert "delete legacy/old.py" in agent.shell("rm l*/old.py").question
    assert "create legacy/new.py" in agent.shell("cd legacy && touch new.py").question
    assert "create legacy/auth.py" in agent.shell("cp src/auth.py legacy").question


@pytest.mark.parametrize("source", ["chat", "CLAUDE.md", "pinned"])
def test_a_request_for_the_very_thing_lifts_an_unpinned_ban_for_that_turn(repo, source):
    agent = with_bans_from(source, repo)
    agent.say("Looks good, push it.")
    assert bool(agent.shell("git push")) == (source == "pinned")
    assert agent.edit("gen/api.py").question
    agent.stop()
    assert agent.shell("git push").question


def test_a_ban_later_in_the_turn_outranks_a_request(repo):
    agent = talk(without_handoff(repo), "Fix it and push it.")
    agent.say("Wait, don't push.", mid_turn=True)
    assert agent.shell("git push").question


def test_change_nothing_yet_is_over_once_the_user_asks_for_a_change(repo):
    agent = talk(without_handoff(repo), "Look at the billing code. Don't change anything yet.")
    assert agent.edit().question
    agent.say("Go ahead and fix it.")
    assert not agent.edit()
    agent.say("And the rounding?")
    assert not agent.edit("src/auth.py")


def test_a_yes_stands_for_the_turn_and_a_repeat_without_one_is_refused(repo):
    agent = with_bans_from("chat", repo)
    agent.approve(agent.edit_call("gen/api.py"))
    assert not agent.edit("gen/api.py") and not agent.shell("sed -i s/a/b/ gen/api.py")
    assert agent.shell("rm gen/api.py").question and agent.shell("git push").question
    repeat = agent.shell("git push origin main")
    assert "did not allow it" in repeat.refusal and not repeat.question
    agent.say()
    assert agent.shell("git push").question and agent.edit("gen/api.py").question


@pytest.mark.parametrize("source", ["pinned", "handoff", "chat", "CLAUDE.md"])
def test_with_no_one_to_ask_a_pinned_ban_refuses_and_any_other_only_once(repo, source):
    agent = with_bans_from(source, repo, attended=False)
    first, second = agent.shell("git push"), agent.shell("git push")
    assert "Don't push" in first.refusal and not first.question
    if source == "pinned":
        assert second.refusal and "drift pin" in second.user and "drift pin" not in second.refusal
    else:
        assert not second.stopped and "Don't push" in second.user
        assert not agent.shell("git push")


def test_a_doubled_call_is_no_repeat(repo):
    agent = with_bans_from("chat", repo, attended=False)
    call = agent.shell_call("git push")
    assert agent.send(call).refusal and agent.send(call).refusal


@pytest.mark.parametrize("source", ["pinned", "handoff", "chat", "AGENTS.md"])
def test_one_setting_turns_the_unpinned_sources_off(repo, source):
    repo.write(".drift.toml", "unpinned_bans = false\n")
    agent = with_bans_from(source, repo)
    assert bool(agent.shell("git push")) == (source == "pinned")


def test_a_subagent_is_asked_about_the_conversations_bans(repo):
    agent = with_bans_from("chat", repo)
    assert agent.send(agent.shell_call("git push") | {"agent_id": "a1"}).question


def test_a_standing_file_is_read_again_when_it_changes(repo):
    agent = talk(without_handoff(repo))
    assert not agent.shell("git push")
    repo.write("CLAUDE.md", "Never run `git push`.\n")
    assert agent.shell("git push").question


def test_closing_the_task_keeps_the_users_own_bans(repo):
    agent = pinned_talk(repo, "Don't push.")
    repo.drift("close")
    assert agent.shell("git push").question and not agent.edit("legacy/old.py")


def test_an_allowed_edit_is_approved_in_later_reports_and_one_that_was_turned_down_is_not(repo):
    repo.commit("legacy/older.py")
    agent = pinned_talk(repo)
    assert CONSTRAINTS[0] in agent.approve(agent.edit_call("legacy/old.py")).question
    repo.write("legacy/old.py")
    repo.handoff(done=["`legacy/old.py`"])
    assert not agent.stop()
    assert repo.verify().status == 0 and repo.verify().subjects("scope", "approved") == ["legacy/old.py"]
    agent.say()
    assert agent.edit("legacy/older.py").question
    repo.write("legacy/older.py")
    assert repo.verify().subjects("scope", "protected") == ["legacy/older.py"]


def test_an_allowed_change_does_not_excuse_a_deletion(repo):
    agent = pinned_talk(repo)
    agent.approve(agent.edit_call("legacy/old.py"))
    repo.git("rm", "legacy/old.py")
    assert repo.verify().subjects("scope", "protected") == ["legacy/old.py"]
    repo.git("reset", "--hard")
    agent.approve(agent.shell_call("rm legacy/old.py"))
    repo.git("rm", "legacy/old.py")
    assert repo.verify().subjects("scope", "approved") == ["legacy/old.py"]


def test_the_agents_own_pin_asks_and_shows_the_change_in_terms(repo):
    agent = pinned_talk(repo)
    repo.handoff(criteria=[CRITERIA[0], CRITERIA[1].replace("200", "900")])
    question = agent.approve(agent.shell_call("drift pin")).question
    assert "200 ms" in question and "900 ms" in question
    assert not agent.shell("drift pin")
    repo.handoff(criteria=[CRITERIA[0], CRITERIA[1].replace("200", "9000")])
    assert "9000 ms" in agent.shell("drift pin").question
    assert "may be greater" in agent.shell("sed -i /legacy/d .agent/handoff.md && drift pin").question


def test_the_agents_own_close_asks_and_names_the_task(repo):
    question = pinned_talk(repo).shell("drift close").question
    assert "Cancel a subscription" in question and "4 rules" in question


UNDO = ["git checkout -- legacy/old.py", "git restore legacy"]


@pytest.mark.parametrize("command", UNDO)
def test_the_agent_may_undo_its_own_breach_in_that_turn_or_later(repo, command):
    agent = pinned_talk(repo)
    agent.script_writes("legacy/old.py", "legacy/new.py")
    assert not agent.shell(command) and not agent.shell("rm legacy/new.py")
    assert agent.edit("legacy/old.py").question and agent.shell("rm -r legacy").question
    agent.stop()
    agent.say()
    assert not agent.shell(command)


def test_an_agent_that_is_sent_back_may_edit_only_the_files_that_it_broke(repo):
    agent = pinned_talk(repo, attended=False)
    assert agent.turn("legacy/old.py").refusal
    assert not agent.edit("legacy/old.py") and agent.edit("legacy/other.py").refusal
    agent.stop(again=True)
    agent.say()
    assert agent.edit("legacy/old.py").refusal


@pytest.mark.parametrize("when", ["before the pin", "between turns", "after the agent's breach"])
def test_the_agent_may_not_undo_what_holds_anothers_work(repo, when):
    if when == "before the pin":
        user_writes(repo, "legacy/old.py")
    agent = pinned_talk(repo, attended=False)
    agent.turn("legacy/old.py" if when == "after the agent's breach" else "src/billing.py")
    if when != "before the pin":
        user_writes(repo, "legacy/old.py")
    agent.say()
    assert agent.shell(UNDO[0]).refusal
    agent.script_writes("legacy/old.py", content="both\n")
    agent.stop()
    assert all(agent.shell(command).refusal for command in UNDO)


def test_a_nested_standing_file_speaks_for_its_folder_from_wherever_the_agent_stands(repo):
    repo.write("web/AGENTS.md", "- Never edit `generated/`.\n- Never run `npm publish`.\n")
    agent = talk(without_handoff(repo))
    assert "web/AGENTS.md:1" in agent.edit("web/generated/api.ts").question
    assert not agent.edit("generated/api.ts") and not agent.shell("npm publish")
    assert agent.shell("cd web && npm publish").question


def test_the_users_bans_are_stored_for_their_eyes_only_and_enter_no_record(repo):
    agent = pinned_talk(repo, "Don't push, hunter2.", attended=False)
    assert agent.shell("git push").refusal and agent.shell("git push").user
    files = [file for file in (repo.root / ".git/drift").rglob("*") if file.is_file()]
    holders = [file for file in files if b"hunter2" in file.read_bytes()]
    assert holders and all(file.parent.name == "agents" for file in holders)
    assert os.name == "nt" or not any(file.stat().st_mode & 0o077 for file in holders)
    assert "hunter2" not in repo.verify().out


def test_the_users_own_standing_file_gives_bans(repo, home):
    agent = talk(without_handoff(repo))
    assert not agent.shell("git push")
    (home / ".claude").mkdir()
    (home / ".claude/CLAUDE.md").write_text("Never push.\n")
    assert "CLAUDE.md:1" in agent.shell("git push").question


@pytest.mark.parametrize(
    "standstill", ["Don't change anything, just explain.", "Add refunds, but don't write code yet."]
)
@pytest.mark.parametrize("ending", ["yes please", "Sounds good.", "a Yes", "an approved plan"])
def test_a_standstill_ends_with_any_agreement(repo, standstill, ending):
    agent = talk(without_handoff(repo), standstill)
    assert agent.edit().question
    agent.say("Why that way?")
    if ending == "a Yes":
        agent.approve(agent.edit_call())
    elif ending == "an approved plan":
        agent.fire("PostToolUse", tool_name="ExitPlanMode", tool_input={}, tool_response={})
    else:
        agent.say(ending)
    agent.say("The total is still off.")
    assert not agent.edit("src/auth.py")


def test_one_request_to_delete_does_not_end_a_ban_on_deleting(repo):
    agent = talk(without_handoff(repo), "Never delete any files.")
    agent.say("Remove src/auth.py.")
    assert not agent.shell("rm src/auth.py")
    agent.say()
    assert agent.shell("rm src/billing.py").question


def test_a_lasting_permission_lifts_a_standing_files_ban(repo):
    agent = with_bans_from("CLAUDE.md", repo)
    agent.say("You can push from now on.")
    agent.say()
    assert not agent.shell("git push") and agent.edit("gen/api.py").question


def test_a_thing_that_several_files_forbid_is_named_once(repo):
    repo.write("AGENTS.md", "Never run `git push`.\n")
    assert with_bans_from("CLAUDE.md", repo).shell("git push").question.count("This would") == 1


@pytest.mark.parametrize("source", ["resume", "compact"])
def test_a_ban_that_only_the_transcript_shows(repo, tmp_path, source):
    transcript = tmp_path / "s1.jsonl"
    agent = Talk(without_handoff(repo), transcript_path=str(transcript))
    said = ("Don't change anything yet.", "Go ahead, but never push.")
    records = ({"type": "user", "origin": {"kind": "human"}, "message": {"content": text}} for text in said)
    transcript.write_text("".join(json.dumps(record) + "\n" for record in records))
    agent.fire("SessionStart", source=source)
    assert agent.shell("git push").question and not agent.edit()
