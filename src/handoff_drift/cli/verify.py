"""`drift verify` and `drift recite`."""

import os
import sys
from pathlib import Path

from msgspec.structs import replace

from handoff_drift.checks import Check
from handoff_drift.checks.report import EXIT_STATUS, CheckStatus, Report
from handoff_drift.ci.event import current_pull_request
from handoff_drift.cli.output import Progress, say, write
from handoff_drift.cli.report_file import refuse_to_overwrite, write_report
from handoff_drift.render import render
from handoff_drift.task.project import Project
from handoff_drift.verify.judge import require_evidence, verify
from handoff_drift.verify.request import Request


def run_verify(request: Request, format: str) -> int:
    project, progress = Project(), Progress()
    refuse_to_overwrite(request.output, project)
    request = replace(
        request,
        announce=progress.step,
        pull_request=None if request.partial else current_pull_request(),
        for_reviewer=format in ("markdown", "github"),
    )
    typing_reply = str(request.reply) == "-" and bool(sys.stdin) and sys.stdin.isatty()
    with progress.shown(wanted=not typing_reply):
        report = verify(project, request)
    if request.partial and all(check.status == CheckStatus.SKIPPED for check in report.checks):
        say("drift: skipped, as there is no handoff with a Done section.")
        return 0
    require_evidence(report)
    publish(report, format, request.output)
    return EXIT_STATUS[report.verdict]


def publish(report: Report, format: str, output: Path | None) -> None:
    if output:
        write_report(output, render(format, report), "w")
    elif format == "text":
        from handoff_drift.render import text

        write(text.render(report, sys.stdout))
    else:
        write(render(format, report))
    if format == "github" and (step_summary := os.environ.get("GITHUB_STEP_SUMMARY")):
        write_report(Path(step_summary), render("markdown", report), "a")


def run_recite(handoff: Path | None) -> int:
    from handoff_drift.render.text import render_for_agent

    report = verify(Project(), Request(checks=frozenset({Check.RECALL}), handoff=handoff, reply=Path("-")))
    write(render_for_agent(report, sys.stdout))
    return EXIT_STATUS[report.verdict]
