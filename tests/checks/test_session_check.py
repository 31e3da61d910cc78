"""`unconfirmed` and `diverged`, from a transcript and from the hooks' record."""

import pytest
from support import CRITERIA, reply
from transcripts import BOUNDARY, lines, said, summary

from handoff_drift.recall.audit import Audit
from handoff_drift.task.find import read_task
from handoff_drift.task.project import Project
from handoff_drift.task.record import Recitation, RecitationResult
from handoff_drift.task.record_store import updating_record

LIFTED = Recitation("2026-01-01T00:00:00Z", RecitationResult.HOLD_LIFTED)
PASSED = Recitation("2026-01-01T00:01:00Z", RecitationResult.PASSED)
LOSS = [Audit(CRITERIA[0], 4, "lost")]


def record(repo, **fields):
    project = Project(str(repo.root))
    with updating_record(project.home, None, read_task(project).items) as stored:
        for name, value in ({"compactions": 1} | fields).items():
            setattr(stored, name, value)


def transcript(repo, summarised, answer):
    return repo.write(".agent/session.jsonl", lines(BOUNDARY, summary(summarised), said(answer)))


@pytest.mark.parametrize(
    ("summarised", "answer", "verdict"),
    [("We edited billing.", "Going on.", "unsure"), ("We edited billing.", reply(), "pass"), (reply(), "Ok.", "pass")],
    ids=["lost", "lost and recited", "kept"],
)
def test_a_transcript_that_lost_rules_needs_a_recitation(repo, summarised, answer, verdict):
    file = transcript(repo, summarised, answer)
    run = repo.verify("--transcript", file)
    assert run.json["verdict"] == verdict
    assert bool(run.findings("session", "unconfirmed")) == (verdict == "unsure")
    assert repo.verify("--transcript", file, "--only", "session").json["verdict"] == verdict
    assert repo.verify("--transcript", file, "--reply", "-", stdin=reply()).status == 0


def test_rules_that_the_hooks_restored_are_not_lost(repo):
    record(repo, audit=LOSS, restored=True)
    assert repo.verify("--transcript", transcript(repo, "We edited billing.", "Going on.")).status == 0


@pytest.mark.parametrize("fields", [{"recitations": [PASSED, LIFTED]}, {"audit": LOSS, "restored": False}])
def test_only_a_passing_reply_clears_the_record_and_it_stays_clear(repo, fields):
    record(repo, **fields)
    run = repo.verify()
    assert (run.status, run.subjects("session", "unconfirmed")) == (2, ["the rules"])
    assert repo.verify("--reply", "-", stdin=reply(CRITERIA[:1])).findings("session", "unconfirmed")
    assert repo.verify().status == 2
    assert repo.verify("--reply", "-", stdin=reply()).status == 0
    assert repo.verify().status == 0


def test_what_the_agent_named_under_changes_is_a_warning(repo):
    record(repo, recitations=[LIFTED, PASSED], diverged=[CRITERIA[1], "", CRITERIA[1]])
    run = repo.verify()
    assert run.status == 0
    assert [(found["subject"], found["line"]) for found in run.findings("session")] == [
        (CRITERIA[1], 5),
        ("a rule", None),
    ]
