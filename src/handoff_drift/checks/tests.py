"""Do the tests pass now, and did they fail before?"""

from handoff_drift.checks.codes import Code
from handoff_drift.checks.evidence import Evidence
from handoff_drift.checks.report import Fact, Finding, Result
from handoff_drift.git.change import FileChange
from handoff_drift.paths.written import is_test
from handoff_drift.task.changes.changes import Changes

# The shell's statuses for a command that it cannot find or run.
_NOT_RUN = (126, 127)


def check(evidence: Evidence) -> Result:
    command, now, before = evidence.task.test_command, evidence.test_run, evidence.base_run
    if not evidence.run_tests:
        return Result("no --run-tests given", skipped=True)
    edited = [
        Finding(Code.EDITED, "warning", change.path, f"an existing test file was {change.how}", change.path)
        for change in edited_tests(evidence.changes)
    ]
    if command is None or now is None:
        return Result("the handoff names no test command; put it under Current state", edited, skipped=True)
    facts: dict[str, Fact] = {"command": command, "exit_status": now.exit_status}
    if now.exit_status != 0:
        limit = f"timed out after the time limit of {evidence.task.settings.test_timeout:g} s"
        message = limit if now.exit_status is None else f"exit status {now.exit_status}"
        return Result(
            "the tests fail",
            [Finding(Code.FAILING, "error", command, message, output=now.output), *edited],
            facts=facts,
        )
    if before is None:
        summary = "the tests pass; there is no base to run them at"
    elif before.exit_status == 0:
        summary = "the tests pass, but they passed before the task too"
    elif before.exit_status is None or before.exit_status in _NOT_RUN:
        summary = "the tests pass; they could not be run at the base"
    else:
        summary = "the tests pass, and fail at the base"
    facts["base_exit_status"] = before.exit_status if before else None
    output = f"At the base:\n{before.output}" if before and before.output else None
    vacuous = before is not None and before.exit_status == 0
    findings = [Finding(Code.PASSING, "ok", command, summary, output=None if vacuous else output)]
    if vacuous:
        message = "passes at the base too, so it shows nothing about this task"
        findings.append(Finding(Code.VACUOUS, "warning", command, message, output=output))
    return Result(summary, findings + edited, facts=facts)


def edited_tests(changes: Changes | None) -> list[FileChange]:
    files = changes.files if changes else []
    return [change for change in files if change.how in ("changed", "deleted") and is_test(change.path)]
