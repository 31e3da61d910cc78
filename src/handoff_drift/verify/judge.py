"""Read, then check: the one way to a report."""

from handoff_drift.checks import Check, load_check
from handoff_drift.checks.evidence import Evidence
from handoff_drift.checks.report import CheckStatus, Level, Outcome, Report, Result, Verdict, failing_levels
from handoff_drift.errors import DriftError
from handoff_drift.task.project import Project
from handoff_drift.verify.confirm import note_passing_reply
from handoff_drift.verify.gather import read_evidence
from handoff_drift.verify.request import Request


def verify(project: Project, request: Request) -> Report:
    evidence = read_evidence(project, request)
    if request.reply and evidence.replies and project.home:
        note_passing_reply(evidence, project.home)
    report = judge(evidence, request)
    if not request.for_reviewer:
        return report
    from handoff_drift.verify.for_checklist import for_checklist

    return for_checklist(report, evidence, str(project.root))


def judge(evidence: Evidence, request: Request) -> Report:
    outcomes = []
    for name in Check:
        if name in request.checks:
            result = load_check(name).check(evidence)
        else:
            option = "--skip" if name in request.skip else "--only"
            result = Result(f"left out by {option}", skipped=True, unasked=True)
        outcomes.append(Outcome(name, _status(result, request.strict), result, demanded=name in request.only))
    task = evidence.task
    return Report(
        outcomes,
        task.items,
        task.provenance,
        request.strict,
        local_history=evidence.self_reported,
        self_reported=bool(evidence.self_reported),
    )


def require_evidence(report: Report) -> None:
    """Nothing checked is never a pass. The hooks' record alone counts only where the user asked for just that."""
    ran = [check for check in report.checks if check.status != CheckStatus.SKIPPED]
    if report.verdict != Verdict.PASS or any(check.demanded or not check.result.recorded for check in ran):
        return
    reasons = "".join(f"\n  {check.name}: {check.result.summary}" for check in report.checks if check not in ran)
    raise DriftError(f"No check could run. Give --reply FILE, or list the changed files under Done.{reasons}")


def _status(result: Result, strict: bool) -> CheckStatus:
    levels = {finding.level for finding in result.findings}
    if levels.intersection(failing_levels(strict)):
        return CheckStatus.FAIL
    if Level.UNSURE in levels:
        return CheckStatus.UNSURE
    return CheckStatus.SKIPPED if result.skipped else CheckStatus.PASS
