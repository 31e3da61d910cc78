"""Read, then check: the one way to a report, for the command line and the hooks alike."""

from collections.abc import Collection

from handoff_drift.checks import NAMES, load_check
from handoff_drift.checks.codes import Code
from handoff_drift.checks.evidence import Evidence
from handoff_drift.checks.report import CheckStatus, Outcome, Report, Result
from handoff_drift.checks.session import recitation_history
from handoff_drift.checks.tests import edited_tests
from handoff_drift.ci.checklist import AMENDMENT
from handoff_drift.errors import DriftError
from handoff_drift.task.project import Project
from handoff_drift.verify.gather import read_evidence
from handoff_drift.verify.request import Request


def verify(project: Project, request: Request) -> Report:
    return judge(read_evidence(project, request), request)


def judge(evidence: Evidence, request: Request) -> Report:
    outcomes = []
    for name in NAMES:
        if name in request.checks:
            result = load_check(name)(evidence)
        else:
            result = Result("left out by --skip" if name in request.skip else "left out by --only", skipped=True)
        outcomes.append(Outcome(name, _status(result, request.strict), result))
    task = evidence.task
    return Report(
        outcomes,
        task.handoff,
        task.items,
        task.terms,
        request.strict,
        edited_tests=[change.path for change in edited_tests(evidence.changes)],
        local_history=evidence.self_reported or _local_history(evidence, outcomes),
        self_reported=bool(evidence.self_reported),
    )


def require_evidence(report: Report, only: Collection[str]) -> None:
    """Nothing checked is never a pass."""
    unchecked = [check for check in report.checks if check.status == "skipped" and check.name in only]
    if unchecked:
        reasons = "; ".join(f"{check.name}: {check.result.summary}" for check in unchecked)
        raise DriftError(f"--only names a check that could not run. {reasons}.")
    ran = [check for check in report.checks if check.status != "skipped"]
    if report.verdict == "pass" and not any(check.name in only or not check.result.recorded for check in ran):
        reasons = "".join(f"\n  {check.name}: {check.result.summary}" for check in report.checks if check not in ran)
        raise DriftError(f"No check could run. Give --reply FILE, or list the changed files under Done.{reasons}")


def _status(result: Result, strict: bool) -> CheckStatus:
    failing = ("error", "warning") if strict else ("error",)
    if any(finding.level in failing for finding in result.findings):
        return "fail"
    return "skipped" if result.skipped else "pass"


def _local_history(evidence: Evidence, outcomes: list[Outcome]) -> list[str]:
    """What CI cannot check again, for the checklist to carry there."""
    if evidence.in_pull_request:
        return []
    lines = [
        f"{check.name}: {check.status}, {check.result.summary}"
        for check in outcomes
        if check.name in ("recall", "handoff", "summary", "session") and not check.result.skipped
    ]
    if evidence.record and evidence.record.recitations:
        lines.append(recitation_history(evidence.record))
    for found in (found for check in outcomes for found in check.result.findings if found.code == Code.AMENDED):
        lines.append(f"{AMENDMENT}{found.message}: {found.subject}" + (f" → {found.seen}" if found.seen else ""))
    return lines
