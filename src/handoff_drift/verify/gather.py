"""Reads each input once, and only those that the chosen checks need."""

import os

from handoff_drift.checks import Check
from handoff_drift.checks.evidence import Evidence, Input
from handoff_drift.git.change import Base
from handoff_drift.handoff.relapse_patterns import relapse_patterns
from handoff_drift.recall.rulebook import Rulebook
from handoff_drift.task.find import need_items, read_task
from handoff_drift.task.project import Project
from handoff_drift.task.record_store import load_record
from handoff_drift.text.files import read_stdin, read_text
from handoff_drift.verify.gather_changes import gather_changes
from handoff_drift.verify.request import Request


def read_evidence(project: Project, request: Request) -> Evidence:
    base: str | Base | None = request.base
    if request.pull_request and project.git:
        from handoff_drift.ci.pull_request import Checkout

        checkout = Checkout(project, request.pull_request, request.base)
        base = checkout.base
        task = checkout.task(request.handoff, request.baseline)
        evidence = Evidence(
            task=task, in_pull_request=True, self_reported=checkout.self_reported, approved=checkout.approved
        )
    else:
        may_be_absent = request.partial or request.checks == {Check.SESSION}
        task = read_task(project, request.handoff, request.baseline, may_be_absent=may_be_absent)
        evidence = Evidence(task=task, partial=request.partial)
        if project.home and request.needs(Input.RECORD):
            evidence.record = load_record(project.home, task.pin_id, task.items)
    _read_conversation(evidence, project, request)
    seeks_relapse = request.needs(Input.ADDED_LINES) and bool(relapse_patterns(task.items))
    if project.git and (request.needs(Input.CHANGES) or seeks_relapse or request.runs_tests):
        gather_changes(evidence, project, request, base, seeks_relapse)
    if request.runs_tests or request.for_reviewer:
        from handoff_drift.verify.gather_tests import read_tests

        read_tests(evidence, project, request)
    return evidence


def _read_conversation(evidence: Evidence, project: Project, request: Request) -> None:
    task = evidence.task
    needs_recitation = request.needs(Input.REPLY)
    if request.reply and needs_recitation:
        if not task.required:
            need_items(task.handoff)
        evidence.replies = [read_stdin("reply") if str(request.reply) == "-" else read_text(request.reply, "reply")]
    if request.transcript and request.needs(Input.TRANSCRIPT):
        from handoff_drift.hosts.latest_transcript import latest_transcript
        from handoff_drift.hosts.transcript_stream import read_transcript
        from handoff_drift.recall.recitations import latest_recitation

        file = latest_transcript(project.root) if str(request.transcript) == "latest" else request.transcript
        with request.announce("Reading the transcript", None):
            evidence.session = read_transcript(file)
        evidence.summary = evidence.session.summary
        if not evidence.replies and needs_recitation and task.required:
            evidence.replies = latest_recitation(evidence.session.messages, Rulebook(task.items, task.handoff))
            evidence.private_reply = True
    if evidence.replies:
        evidence.other_sources = _other_sources(evidence, project)
    if request.summary and request.needs(Input.SUMMARY):
        evidence.summary = read_text(request.summary, "summary")


def _other_sources(evidence: Evidence, project: Project) -> list[str]:
    """Where else the agent may have a rule from."""
    from handoff_drift.chat.log import typed_since
    from handoff_drift.task.standing import standing_texts

    texts = [standing.text for standing in standing_texts(str(project.root), os.getcwd())]
    if evidence.session:
        texts += evidence.session.typed
    if project.home:
        pin = evidence.task.pin
        texts += typed_since(project.home, pin.time if pin else None)
    return texts
