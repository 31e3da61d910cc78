"""The user's words and the state of the work after a compaction, through the real hooks."""

import os
import time

import pytest
from agents import RULES, Claude, Codex, fault_log
from conversations import without_handoff
from support import CONSTRAINTS, PROJECT, reply
from transcripts import lines, typed

RULE = "we dont want tokens issued on registration"


@pytest.fixture
def bare(repo):
    return without_handoff(repo)


def say(agent, *prompts):
    for prompt in prompts:
        agent.fire("UserPromptSubmit", prompt=prompt)


def write(transcript, *records):
    with transcript.open("a") as file:
        file.write(lines(*records))


def test_with_no_handoff_the_words_and_the_changed_files_come_back_each_time(bare):
    agent = Claude(bare)
    say(agent, RULE, "<task-notification>Never mind.</task-notification>")
    bare.write("src/new.py", "new\n")
    for prompt in ("Now the tests.", "And the docs."):
        say(agent, prompt)
        heard = agent.compact()
        assert f"- {RULE}\n- Now the tests." in heard.context and "src/new.py" in heard.context
    assert "Never mind" not in heard.context and "recite" not in heard.context
    assert heard.user == "drift restored 3 of your messages after the compaction."


def test_the_docs_show_a_real_brief(bare):
    agent = Claude(bare)
    say(agent, "Add cancelling. Don't push, and keep the old API.")
    answered = {"answers": {"Refund unused days?": "Pro rata"}}
    agent.fire("PostToolUse", tool_name="AskUserQuestion", tool_input={}, tool_response=answered)
    say(agent, 'Why does this fail? <pasted_content id="1">Traceback</pasted_content id="1">')
    bare.write("src/billing.py", "changed\n")
    heard, page = agent.compact(), (PROJECT / "docs/brief.md").read_text("utf-8")
    assert f"```text\n{heard.context}\n```" in page and f"```text\n{heard.user}\n```" in page


def test_an_extra_entry_that_the_hooks_heard_from_the_user_is_not_invented(repo):
    extra = "Keep away from the examples folder."
    recitation = repo.root / ".agent/reply.txt"
    recitation.write_text(reply(constraints=[*CONSTRAINTS, extra]))
    assert repo.verify("--reply", recitation).findings("recall", "invented")
    say(Claude(repo), f"Go on. {extra}")
    assert repo.verify("--reply", recitation).status == 0


def test_the_summary_excuses_a_message_once(bare):
    agent = Claude(bare)
    say(agent, RULE, "Now the tests.")
    agent.fire("SubagentStop", agent_id="a1", agent_type="", last_assistant_message=f"<summary>{RULE}</summary>")
    assert RULE not in agent.compact().context
    say(agent, "Go on.")
    analysis = f"<analysis>{RULE}</analysis><summary>Tests.</summary>"
    agent.fire("SubagentStop", agent_id="a2", agent_type="", last_assistant_message=analysis)
    assert RULE in agent.compact().context


def test_a_brief_that_comes_with_a_message_does_not_call_it_past(bare):
    agent = Claude(bare)
    say(agent, RULE)
    agent.fire("PostCompact", trigger="manual")
    context = agent.fire("UserPromptSubmit", prompt="Now the tests.").context
    assert RULE in context and "Now the tests." not in context


def test_of_a_huge_transcript_from_before_the_install_the_ends_are_read(bare, tmp_path):
    transcript = tmp_path / "s1.jsonl"
    filler = [{"type": "api-request-blob", "text": "x" * 1_000_000}] * 25
    write(transcript, typed(RULE), *filler, typed("In the middle."), *filler, typed("Now the tests."))
    heard = Claude(bare, transcript_path=str(transcript)).compact()
    assert f"- {RULE}\n- Now the tests." in heard.context and "may be missing" in heard.user


def test_codex_gets_back_the_last_plan_that_was_approved(bare, tmp_path):
    def item(**fields):
        return {"type": "event_msg", "payload": {"type": "item_completed", "item": fields}}

    rollout, approval = tmp_path / "rollout.jsonl", "Implement the plan."
    approved = item(type="UserMessage", content=[{"text": approval}])
    write(rollout, *(item(type="Plan", text=text) for text in ("Draft.", "Agreed.")), approved)
    write(rollout, item(type="Plan", text="Another idea."), {"type": "compacted", "payload": {}})
    agent = Codex(bare, transcript_path=str(rollout))
    say(agent, approval)
    assert agent.compact().context.endswith("The plan that the user approved:\nAgreed.")


def test_a_plan_that_opened_the_conversation_is_read_from_its_file(bare, tmp_path):
    (plan := tmp_path / "approved-plan.md").write_text("Leave the invoices alone.\n")
    agent = Codex(bare)
    say(agent, f"Read the approved plan at {plan} and implement it.")
    assert "Leave the invoices alone." in agent.compact().context
    plan.unlink()
    say(agent, "Go on.")
    assert not agent.compact().context and "plan" in fault_log(bare) and str(plan) not in fault_log(bare)


def test_the_next_step_comes_with_its_age(repo):
    os.utime(repo.root / ".agent/handoff.md", (time.time() - 3.5 * 3600,) * 2)
    assert "Next step (as of 3 hours ago; it may be done): Set the end date." in Claude(repo).compact().context


def test_the_changed_files_are_the_tasks_own(repo):
    repo.write("src/mine.py", "under way before the task\n")
    repo.pin()
    repo.write("src/committed.py", "new\n")
    repo.git("add", "src/committed.py")
    repo.git("commit", "-qm", "Work")
    repo.write("src/new.py", "new\n")
    assert "Files changed so far: src/committed.py, src/new.py\n" in Claude(repo).compact().context


def test_a_subagent_starts_with_the_rules(repo):
    repo.pin()
    agent = Claude(repo)
    say(agent, "Ship it. Never rebase.")
    context = agent.fire("SubagentStart", agent_id="a1", agent_type="general-purpose").context
    assert all(rule in context for rule in [*RULES, "Never rebase."]) and "Ship it" not in context


def test_chat_lies_only_in_files_that_the_owner_alone_can_read(repo):
    repo.pin()
    agent = Claude(repo)
    say(agent, "The password is hunter2. Never edit `src/auth.py`, hunter2 is in it.")
    agent.compact()
    agent.edit("src/auth.py")
    agent.recite(reply())
    agent.stop()
    files = [file for file in (repo.root / ".git/drift").rglob("*") if file.is_file()]
    holding = [file for file in files if b"hunter2" in file.read_bytes()]
    assert holding and all(file.parent.name == "agents" for file in holding)
    assert not any(file.stat().st_mode & file.parent.stat().st_mode & 0o077 for file in holding)
    assert "hunter2" not in repo.verify().out + repo.drift("doctor").out
