"""The GitHub Action's one step: decide whether to check this pull request, then check it."""

import os
import tempfile
from pathlib import Path

from handoff_drift.checks import NAMES
from handoff_drift.cli.output import Progress, complain, write
from handoff_drift.cli.verify import publish
from handoff_drift.errors import DriftError
from handoff_drift.read.agent_marks import commit_mark, event_mark
from handoff_drift.read.ci import PullRequest, current_pull_request
from handoff_drift.read.evidence import Request
from handoff_drift.read.pull_request import Checkout, NoHandoffError
from handoff_drift.read.task import Project
from handoff_drift.render.github import command
from handoff_drift.verify import require_evidence, verify


def run_action() -> int:
    try:
        pull_request = current_pull_request()
        if pull_request is None:
            return _finish("skipped", "notice", "Skipped: this event is not a pull request.")
        return _check(Project(), pull_request)
    except DriftError as error:
        complain(str(error))
        return _finish("error", "error", str(error))


def _check(project: Project, pull_request: PullRequest) -> int:
    request = Request(
        checks=frozenset(NAMES),
        handoff=Path(_input("handoff")) if _input("handoff") else None,
        reply=_committed_reply(project),
        run_tests=_flag("run-tests"),
        strict=_flag("strict"),
        pull_request=pull_request,
        announce=Progress().step,
    )
    try:
        report = verify(project, request)
    except NoHandoffError as error:
        return _without_handoff(project, pull_request, str(error))
    require_evidence(report, ())
    checklist = Path(tempfile.mkdtemp(prefix="drift-", dir=os.environ.get("RUNNER_TEMP")), "checklist.md")
    publish(report, "markdown", checklist)
    publish(report, "github", None)
    _set_outputs(verdict=report.verdict, checklist=str(checklist))
    return int(report.verdict == "fail")


def _without_handoff(project: Project, pull_request: PullRequest, advice: str) -> int:
    if pull_request.queued:
        return _finish("skipped", "notice", "Skipped: no handoff is committed, and a merge queue has no description.")
    mark = "the input `always` is set" if _flag("always") else event_mark(pull_request, _input("label"))
    mark = mark or commit_mark(Checkout(project, pull_request).authorship())
    if mark is None:
        return _finish(
            "skipped", "notice", "Skipped: the pull request has no handoff, and no sign that an agent wrote it."
        )
    message = f"Nothing was checked, though {mark}. {advice}"
    return _finish("fail", "error", message) if _flag("require-handoff") else _finish("skipped", "notice", message)


def _committed_reply(project: Project) -> Path | None:
    """Not every pull request has one. A link could point at any file of the runner."""
    reply = project.root / _input("reply")
    return reply if _input("reply") and reply.is_file() and reply.resolve().is_relative_to(project.root) else None


def _input(name: str) -> str:
    return os.environ.get(f"DRIFT_{name.upper().replace('-', '_')}", "")


def _flag(name: str) -> bool:
    if _input(name).lower() not in ("true", "false", ""):
        raise DriftError(f"The input `{name}` must be true or false.")
    return _input(name).lower() == "true"


def _finish(verdict: str, level: str, message: str) -> int:
    write(command(level, message, title="drift") + "\n")
    _set_outputs(verdict=verdict, checklist="")
    return {"skipped": 0, "fail": 1, "error": 2}[verdict]


def _set_outputs(**outputs: str) -> None:
    if path := os.environ.get("GITHUB_OUTPUT"):
        with open(path, "a", encoding="utf-8") as file:
            file.writelines(f"{name}={value}\n" for name, value in outputs.items())
