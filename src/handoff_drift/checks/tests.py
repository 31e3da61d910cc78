"""Do the tests pass now, and did they fail before?"""

from handoff_drift.checks.codes import Code
from handoff_drift.checks.evidence import Evidence, Input
from handoff_drift.checks.report import Fact, Finding, Level, Result
from handoff_drift.handoff.handoff import Item
from handoff_drift.task.task import Task
from handoff_drift.testing.results import BaseRun, CommandRun, EditedTest, SuiteResults
from handoff_drift.text.plural import count

NEEDS = {Input.TEST_RESULTS}

# 128 and the number of SIGPIPE.
_BROKEN_PIPE = 141
_SWALLOWED = "exits with 0 even if a test fails; take out the `||` or `&` that hides the failure"


def check(evidence: Evidence) -> Result:
    task, results = evidence.task, evidence.test_results
    if results is None:
        return Result("no --run-tests given", skipped=True, unasked=True)
    edited = [edit_finding(edit) for edit in evidence.edited_tests]
    if not results.runs:
        return Result("the handoff names no test command; put it under Current state", edited, skipped=True)
    suite = _suite(task, task.test_command, results) if task.test_command else Result("")
    criteria = [_criterion(task, item, results) for item in task.items if item.tests]
    parts = [suite.summary] if suite.summary else []
    if criteria:
        met = sum(found.code is Code.MET for found in criteria)
        parts.append(f"{met:,} of {count(len(criteria), 'rule')} with a test met")
    return Result("; ".join(parts), [*suite.findings, *criteria, *edited], facts=suite.facts)


def edit_finding(edit: EditedTest) -> Finding:
    return Finding(Code.EDITED, Level.WARNING, edit.path, edit.message, edit.path)


def _suite(task: Task, command: str, results: SuiteResults) -> Result:
    run, at_base = results.runs[command], results.at_base
    facts: dict[str, Fact] = {"command": command, "exit_status": run.exit_status}
    if not run.passed:
        failing = Finding(Code.FAILING, Level.ERROR, command, _why_it_failed(task, run), output=run.output)
        return Result("the tests fail", [failing], facts=facts)
    facts["base_exit_status"] = at_base.exit_status if at_base else None
    if run.swallows_failure and not (at_base and at_base.exit_status):
        unknown = Finding(Code.UNTRIED, Level.UNSURE, command, _SWALLOWED, output=run.output)
        return Result("whether the tests pass is not known", [unknown], facts=facts)
    if at_base is None:
        summary = "the tests pass; there is no base to run them at"
        return Result(summary, [Finding(Code.PASSING, Level.OK, command, summary)], facts=facts)
    summary, findings = _against_base(command, at_base)
    return Result(summary, findings, facts=facts)


def _against_base(command: str, at_base: BaseRun) -> tuple[str, list[Finding]]:
    place = "In the copy" if at_base.exit_status is None else "At the base"
    output = f"{place}:\n{at_base.output}" if at_base.output else None
    if at_base.doubt:
        summary = "the tests pass; whether they fail at the base is not known"
        warning = Finding(Code.UNTRIED, Level.WARNING, command, at_base.doubt, output=output)
    elif at_base.exit_status == 0:
        summary = "the tests pass, but they passed before the task too"
        message = "passes at the base too, so it shows nothing about this task"
        warning = Finding(Code.VACUOUS, Level.WARNING, command, message, output=output)
    else:
        summary = "the tests pass, and fail at the base"
        return summary, [Finding(Code.PASSING, Level.OK, command, summary, output=output)]
    return summary, [Finding(Code.PASSING, Level.OK, command, summary), warning]


def _criterion(task: Task, item: Item, results: SuiteResults) -> Finding:
    path = task.handoff.path
    for command in item.tests:
        run = results.runs[command]
        if not run.passed:
            message = f"`{command}`: {_why_it_failed(task, run)}"
            return Finding(Code.UNMET, Level.ERROR, item.text, message, path, item.line, output=run.output)
        if run.swallows_failure:
            message = f"`{command}` {_SWALLOWED}"
            return Finding(Code.UNTRIED, Level.UNSURE, item.text, message, path, item.line, output=run.output)
    passed = ", ".join(f"`{command}`" for command in item.tests)
    return Finding(Code.MET, Level.OK, item.text, f"{passed} passed", path, item.line)


def _why_it_failed(task: Task, run: CommandRun) -> str:
    if run.exit_status is None:
        return f"timed out after the time limit of {task.settings.test_timeout:g} s"
    if run.exit_status == _BROKEN_PIPE:
        return f"exit status {_BROKEN_PIPE}: a later stage of a pipe, such as `sed 5q`, cut it short"
    return f"exit status {run.exit_status}"
