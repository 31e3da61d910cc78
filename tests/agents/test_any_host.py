"""What the loop does for a host that lacks an ability, with events made by hand."""

from agents import RULES, fault_log, recite_command, recorded
from support import CRITERIA, reply

from handoff_drift.agents.entry import answer_to
from handoff_drift.agents.world.scene import find_scene
from handoff_drift.hosts.events import Edit, Event, EventKind, Limit


def fire(repo, kind, **fields):
    event = Event(kind, kind, str(repo.root), "s1")
    vars(event).update(fields)
    return answer_to(find_scene(event), Limit("utf-8", 9_500))


def edit(repo, **fields):
    return fire(repo, EventKind.BEFORE_TOOL, edits=[Edit("src/billing.py")], **fields)


def test_a_compaction_that_only_the_transcript_shows_counts_once_and_is_briefed_in_a_refusal(repo):
    repo.pin()
    fire(repo, EventKind.PROMPTED, typed=True, message="Keep the log quiet.")
    seen = {"last_compaction": "c1", "summary": CRITERIA[0]}
    assert RULES[0] in edit(repo, **seen).refusal
    accepted = fire(repo, EventKind.BEFORE_TOOL, command=recite_command(reply()), **seen)
    assert not (accepted.refusal or accepted.instead or edit(repo, **seen).refusal)
    assert repo.verify().subjects("summary", "kept") == CRITERIA[:1]
    assert "Keep the log quiet." in edit(repo, last_compaction="c2").refusal
    assert recorded(repo)["compactions"] == 2 and not fault_log(repo)


def test_a_conversation_that_begins_with_a_message_gets_its_pointer_once_when_the_agent_can_hear(repo):
    repo.pin()
    assert not fire(repo, EventKind.PROMPTED, typed=True, message="Hello.").context
    first, second = (fire(repo, EventKind.AFTER_TOOL, reaches_agent=True).context for _ in range(2))
    assert ".agent/handoff.md" in first and not second


def test_a_breach_waits_for_the_user_where_a_turns_end_reaches_no_one(repo):
    repo.pin()
    fire(repo, EventKind.BEFORE_TOOL, command="make")
    repo.write("legacy/old.py")
    assert not any(vars(fire(repo, EventKind.TURN_ENDED, can_send_back=False, reaches_user=False)).values())
    assert "protected legacy/old.py" in edit(repo).user and not edit(repo).user
