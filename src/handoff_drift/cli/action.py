"""The GitHub Action's one step: decide whether to check this pull request, then check it."""

import os
import tempfile
from pathlib import Path

from msgspec import Struct

from handoff_drift.checks import Check
from handoff_drift.checks.report import EXIT_STATUS
from handoff_drift.ci.agent_marks import commit_mark, event_mark
from handoff_drift.ci.event import current_pull_request
from handoff_drift.ci.pull_request import Checkout, NoHandoffError
from handoff_drift.cli.output import Progress, complain, write
from handoff_drift.cli.verify import publish
from handoff_drift.errors import DriftError
from handoff_drift.render.github import command
from handoff_drift.task.project import Project
from handoff_drift.verify.judge import require_evidence, verify
from handoff_drift.verify.request import Request


class _Ending(Struct, frozen=True):
    """How the step ends where there is no report."""

    verdict: str
    annotation: str
    exit_status: int


_SKIPPED = _Ending("skipped", "notice", 0)
_FAILED = _Ending("fail", "error", 1)
_BROKEN = _Ending("error", "error", 2)


class Inputs(Struct, frozen=True):
    handoff: str
    reply: str
    label: str
    strict: bool
    run_tests: bool
    always: bool
    require_handoff: bool


def run_action() -> int:
    try:
        inputs, pull_request = _read_inputs(), current_pull_request()
        if pull_request is None:
            return _skip("this event is not a pull request")
        return _decide(Checkout(Project(), pull_request), inputs)
    except DriftError as error:
        complain(str(error))
        return _finish(_BROKEN, str(error))


def _decide(checkout: Checkout, inputs: Inputs) -> int:
    given = _brought(checkout, inputs.handoff)
    try:
        handoff = checkout.handoff(given)
    except NoHandoffError as error:
        return _without_handoff(checkout, inputs, str(error))
    if checkout.description.may_be_ordinary(handoff) and not _agent_mark(checkout, inputs):
        return _skip(
            "the description is not laid out as a handoff, and there is no sign that an agent wrote the pull request"
        )
    return _check(checkout, inputs, given)


def _check(checkout: Checkout, inputs: Inputs, handoff: Path | None) -> int:
    reply = _brought(checkout, inputs.reply)
    request = Request(
        checks=frozenset(Check),
        handoff=handoff,
        reply=reply if reply and reply.is_file() else None,
        run_tests=inputs.run_tests,
        for_reviewer=True,
        strict=inputs.strict,
        pull_request=checkout.request,
        announce=Progress().step,
    )
    report = verify(checkout.project, request)
    require_evidence(report)
    checklist = Path(tempfile.mkdtemp(prefix="drift-", dir=os.environ.get("RUNNER_TEMP")), "checklist.md")
    publish(report, "markdown", checklist)
    publish(report, "github", None)
    _set_outputs(verdict=report.verdict, checklist=str(checklist))
    return EXIT_STATUS[report.verdict]


def _without_handoff(checkout: Checkout, inputs: Inputs, advice: str) -> int:
    if checkout.request.queued:
        return _skip("no handoff is committed, and a merge queue shows no description")
    if (mark := _agent_mark(checkout, inputs)) is None:
        return _skip("the pull request has no handoff, and no sign that an agent wrote it")
    message = f"Nothing was checked, though {mark}. {advice}"
    return _finish(_FAILED if inputs.require_handoff else _SKIPPED, message)


def _agent_mark(checkout: Checkout, inputs: Inputs) -> str | None:
    if inputs.always:
        return "the input `always` is set"
    return event_mark(checkout.request, inputs.label) or commit_mark(checkout.history.authorship())


def _brought(checkout: Checkout, name: str) -> Path | None:
    """An input names one path for every pull request, so the file may be absent, or an earlier task's."""
    root = checkout.project.root
    file = root / name
    if not name or not checkout.brings(file):
        return None
    if file.is_relative_to(root) and os.path.realpath(file) != os.path.normpath(file):
        raise DriftError(f"{name} is a link, which could lead to any file of the runner. Commit the file itself.")
    return file


def _read_inputs() -> Inputs:
    def text(name: str) -> str:
        return os.environ.get(f"DRIFT_{name.upper().replace('-', '_')}", "")

    def flag(name: str) -> bool:
        if text(name).lower() not in ("true", "false", ""):
            raise DriftError(f"The input `{name}` must be true or false.")
        return text(name).lower() == "true"

    return Inputs(
        handoff=text("handoff"),
        reply=text("reply"),
        label=text("label"),
        strict=flag("strict"),
        run_tests=flag("run-tests"),
        always=flag("always"),
        require_handoff=flag("require-handoff"),
    )


def _skip(reason: str) -> int:
    return _finish(_SKIPPED, f"Skipped: {reason}.")


def _finish(ending: _Ending, message: str) -> int:
    write(command(ending.annotation, message, title="drift") + "\n")
    _set_outputs(verdict=ending.verdict, checklist="")
    return ending.exit_status


def _set_outputs(**outputs: str) -> None:
    if path := os.environ.get("GITHUB_OUTPUT"):
        with open(path, "a", encoding="utf-8") as file:
            file.writelines(f"{name}={value}\n" for name, value in outputs.items())
