"""Are the rules still those agreed, and all of them read, in a usable handoff?"""

from handoff_drift.checks.codes import Code
from handoff_drift.checks.evidence import Evidence, Input
from handoff_drift.checks.report import Finding, Level, Result
from handoff_drift.checks.shape import shape_findings
from handoff_drift.handoff.handoff import Handoff
from handoff_drift.recall.term_change import TermChange
from handoff_drift.task.pin.pin import Amendment
from handoff_drift.task.task import Baseline, Task
from handoff_drift.text.plural import count

NEEDS: set[Input] = set()

_MOST_UNREAD = 10


def check(evidence: Evidence) -> Result:
    task = evidence.task
    warnings = _unread(task.handoff) + shape_findings(task.handoff)
    baseline, path = task.baseline, task.handoff.path
    if baseline is None:
        why = "the rules were not compared: there is no pin or earlier version"
        return Result(why, warnings, skipped=True, unasked=not warnings)
    findings = [_term_finding(change, baseline, path) for change in task.term_changes]
    findings += _test_command_changes(task, baseline)
    findings += _own_test_changes(task, baseline)
    findings += _pin_history(task)
    failed = any(found.level == Level.ERROR for found in findings)
    compared = sum(item.required for item in baseline.items)
    return Result(
        f"{count(compared, 'rule')} compared with {baseline.name}",
        findings + warnings,
        facts={"baseline": baseline.name, "items": compared},
        notes=[baseline.how_to_accept] if failed else [],
    )


def _term_finding(change: TermChange, baseline: Baseline, path: str) -> Finding:
    old, new = change.old, change.new
    if old is None:
        assert new is not None
        return Finding(Code.ADDED, Level.OK, new.text, change.message, path, new.line)
    line, seen = (new.line, new.text) if new else (old.line, None)
    if baseline.accepted:
        message = f"{change.message} ({baseline.accepted})"
        return Finding(Code.AMENDED, Level.WARNING, old.text, message, path, line, seen, comparable=True)
    code = Code.REWRITTEN if new else Code.DROPPED
    return Finding(code, Level.ERROR, old.text, change.message, path, line, seen, comparable=True)


def _test_command_changes(task: Task, baseline: Baseline) -> list[Finding]:
    """A task's original text may name no command. A pin with none is still a term: a new one would be run."""
    agreed = [baseline.test_command] if baseline.test_command else []
    now = task.handoff.test_command
    return [
        _amended(Amendment("", "the test command", was, now), task.handoff.path)
        for was in dict.fromkeys([*agreed, *([task.pin.test_command] if task.pin else [])])
        if was != now
    ]


def _own_test_changes(task: Task, baseline: Baseline) -> list[Finding]:
    agreed = {item.text: item.tests for item in baseline.items}
    changes = [
        Amendment("", "a rule's own test", " && ".join(agreed[item.text]) or None, " && ".join(item.tests) or None)
        for item in task.handoff.items
        if agreed.get(item.text, item.tests) != item.tests
    ]
    return [_amended(change, task.handoff.path) for change in changes]


def _pin_history(task: Task) -> list[Finding]:
    if task.pin is None:
        return []
    path = task.handoff.path
    findings = [_amended(amendment, path) for amendment in task.pin.amendments]
    for key in task.changed_settings:
        effect = "the pinned paths stay protected" if key == "protect" else "the pinned value still applies"
        findings.append(
            Finding(Code.AMENDED, Level.WARNING, f"the setting `{key}`", f"changed since the pin; {effect}")
        )
    if task.pin.closed_before:
        message = f"closed before, on {task.pin.closed_before[:10]}, and pinned again from a new start"
        findings.append(Finding(Code.AMENDED, Level.WARNING, "these rules", message))
    return findings


def _amended(amendment: Amendment, path: str) -> Finding:
    was, now = amendment.was, amendment.now
    how = "added"
    if was:
        how = "changed" if now else "removed"
    when = f"by a new pin on {amendment.at[:10]}" if amendment.at else "in the handoff"
    message = f"{amendment.what} was {how} {when}"
    return Finding(
        Code.AMENDED, Level.WARNING, was or now or "", message, path, seen=now if was else None, comparable=True
    )


def _unread(handoff: Handoff) -> list[Finding]:
    """Past a few, the last finding stands for the rest: a long plan would bury the report."""
    shown = handoff.unread[:_MOST_UNREAD]
    messages = ["reads as a rule, but nothing checks it; move it under Constraints or the criteria"] * len(shown)
    if rest := len(handoff.unread) - len(shown):
        messages[-1] = f"reads as a rule, like {count(rest, 'more line')} that `drift show` lists"
    return [
        Finding(Code.UNREAD, Level.WARNING, unread.text, message, handoff.path, unread.line)
        for unread, message in zip(shown, messages, strict=True)
    ]
