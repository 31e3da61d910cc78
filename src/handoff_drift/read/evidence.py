"""Reads each input once, and only those that the chosen checks need."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from msgspec import Struct

from handoff_drift.language.approaches import relapse_patterns
from handoff_drift.model.changes import Base
from handoff_drift.model.evidence import Evidence
from handoff_drift.read.added_lines import read_added_lines
from handoff_drift.read.ci import PullRequest
from handoff_drift.read.scope import read_changes
from handoff_drift.read.task import Project, need_items, read_task
from handoff_drift.read.text import read_stdin, read_text
from handoff_drift.store.records import load_record


def _unannounced(doing: str, command: str | None) -> AbstractContextManager[object]:
    return nullcontext()


class Request(Struct, frozen=True, kw_only=True):
    checks: frozenset[str]
    skip: frozenset[str] = frozenset()
    handoff: Path | None = None
    # "-" is standard input, and "latest" the newest transcript.
    reply: Path | None = None
    transcript: Path | None = None
    summary: Path | None = None
    baseline: Path | None = None
    output: Path | None = None
    base: str | None = None
    run_tests: bool = False
    strict: bool = False
    partial: bool = False
    # For hooks: a handoff that cannot be read must not switch off a pin.
    tolerant: bool = False
    pull_request: PullRequest | None = None
    # Shows slow work while it lasts, and the command that it runs.
    announce: Callable[[str, str | None], AbstractContextManager[object]] = _unannounced


def read_evidence(project: Project, request: Request) -> Evidence:
    base: str | Base | None = request.base
    if request.pull_request and project.git:
        from handoff_drift.read.pull_request import Checkout

        checkout = Checkout(project, request.pull_request, request.base)
        base = checkout.base
        task = checkout.task(request.handoff, request.baseline)
        evidence = Evidence(task=task, in_pull_request=True, self_reported=checkout.self_reported)
    else:
        may_be_absent = request.partial or request.tolerant or request.checks == {"session"}
        task = read_task(
            project, request.handoff, request.baseline, may_be_absent=may_be_absent, tolerant=request.tolerant
        )
        evidence = Evidence(task=task, partial=request.partial)
        if project.worktree and request.checks & {"summary", "session"}:
            evidence.record = load_record(project.worktree, task.pin.id if task.pin else None, task.items)
    _read_conversation(evidence, project, request)
    evidence.run_tests = request.run_tests and "tests" in request.checks
    seeks_relapse = "relapse" in request.checks and relapse_patterns(task.items)
    if project.git and ("scope" in request.checks or seeks_relapse or evidence.run_tests):
        files = [request.reply, request.transcript, request.summary, request.baseline, request.output]
        evidence.changes = read_changes(project.git, task, base, [project.name_of(file) for file in files if file])
        if seeks_relapse:
            evidence.added_lines = read_added_lines(
                project.git, evidence.changes.files, task.pin, evidence.in_pull_request
            )
    if evidence.run_tests and task.test_command:
        _run_tests(evidence, task.test_command, project, request)
    return evidence


def _read_conversation(evidence: Evidence, project: Project, request: Request) -> None:
    task = evidence.task
    if request.reply and "recall" in request.checks:
        if not task.required:
            need_items(task.handoff)
        evidence.replies = [read_stdin("reply") if str(request.reply) == "-" else read_text(request.reply, "reply")]
    if request.transcript and request.checks & {"recall", "summary", "session"}:
        from handoff_drift.compare.recitations import latest_recitation
        from handoff_drift.read.transcripts.latest import latest_transcript
        from handoff_drift.read.transcripts.stream import read_transcript

        file = latest_transcript(project.root) if str(request.transcript) == "latest" else request.transcript
        with request.announce("Reading the transcript", None):
            evidence.session = read_transcript(file)
        evidence.summary = evidence.session.summary
        if not evidence.replies and "recall" in request.checks and task.required:
            evidence.replies = latest_recitation(evidence.session.messages, task.items, task.handoff.labels)
            evidence.private_reply = True
    if request.summary and "summary" in request.checks:
        evidence.summary = read_text(request.summary, "summary")


def _run_tests(evidence: Evidence, command: str, project: Project, request: Request) -> None:
    from handoff_drift.read.test_runs import run_tests, run_tests_at_base

    seconds = evidence.task.settings.test_timeout
    with request.announce("Running the tests", command):
        evidence.test_run = run_tests(command, project.root, seconds)
    if evidence.test_run.exit_status == 0 and project.git and evidence.changes:
        with request.announce("Running the tests at the base", command):
            evidence.base_run = run_tests_at_base(command, project.git, evidence.changes, seconds)
