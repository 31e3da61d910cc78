"""Are the terms still those agreed, in a usable note?"""

from handoff_drift.checks.codes import Code
from handoff_drift.checks.evidence import Evidence
from handoff_drift.checks.report import Finding, Result
from handoff_drift.handoff.handoff import Handoff
from handoff_drift.recall.term_change import TermChange
from handoff_drift.task.pin.pin import Amendment
from handoff_drift.task.task import Baseline, Task
from handoff_drift.text.plural import count

MAX_LINES, MAX_CODE_LINES = 60, 5
_TEMPLATE = {
    "Goal and acceptance criteria": {"criterion", "goal"},
    "Done": {"done"},
    "Decisions and rejected approaches": {"decision", "rejected"},
    "Current state": {"state"},
    "Next step": {"next"},
}


def check(evidence: Evidence) -> Result:
    task = evidence.task
    shape = _shape(task.handoff) if task.handoff.source.strip() else []
    baseline, path = task.baseline, task.handoff.path
    if baseline is None:
        return Result("the terms were not checked: no pin or earlier version to compare with", shape, skipped=True)
    findings = [_term_finding(change, baseline, path) for change in task.term_changes]
    findings += _test_command_changes(task, baseline)
    findings += _pin_history(task)
    failed = any(found.level == "error" for found in findings)
    compared = sum(item.required for item in baseline.items)
    return Result(
        f"{count(compared, 'item')} compared with {baseline.name}",
        findings + shape,
        facts={"baseline": baseline.name, "items": compared},
        notes=[baseline.how_to_accept] if failed else [],
    )


def _term_finding(change: TermChange, baseline: Baseline, path: str) -> Finding:
    old, new = change.old, change.new
    if old is None:
        assert new is not None
        return Finding(Code.ADDED, "ok", new.text, change.message, path, new.line)
    line, seen = (new.line, new.text) if new else (old.line, None)
    if baseline.accepted:
        message = f"{change.message} ({baseline.accepted})"
        return Finding(Code.AMENDED, "warning", old.text, message, path, line, seen, comparable=True)
    code = Code.REWRITTEN if new else Code.DROPPED
    return Finding(code, "error", old.text, change.message, path, line, seen, comparable=True)


def _test_command_changes(task: Task, baseline: Baseline) -> list[Finding]:
    """A task's original text may name no command. A pin with none is still a term: a new one would be run."""
    agreed = [baseline.test_command] if baseline.test_command else []
    now = task.handoff.test_command
    return [
        _amended(Amendment("", "the test command", was, now), task.handoff.path)
        for was in dict.fromkeys([*agreed, *([task.pin.test_command] if task.pin else [])])
        if was != now
    ]


def _pin_history(task: Task) -> list[Finding]:
    if task.pin is None:
        return []
    path = task.handoff.path
    findings = [_amended(amendment, path) for amendment in task.pin.amendments]
    for key in task.changed_settings:
        effect = "the pinned paths stay protected" if key == "protect" else "the pinned value still applies"
        findings.append(Finding(Code.AMENDED, "warning", f"the setting `{key}`", f"changed since the pin; {effect}"))
    if task.pin.closed_before:
        message = f"closed before, on {task.pin.closed_before[:10]}, and pinned again from a new start"
        findings.append(Finding(Code.AMENDED, "warning", "these terms", message))
    return findings


def _amended(amendment: Amendment, path: str) -> Finding:
    was, now = amendment.was, amendment.now
    how = "changed" if was and now else "removed" if was else "added"
    when = f"by a new pin on {amendment.at[:10]}" if amendment.at else "in the handoff"
    message = f"{amendment.what} was {how} {when}"
    return Finding(Code.AMENDED, "warning", was or now or "", message, path, seen=now if was else None, comparable=True)


def _shape(handoff: Handoff) -> list[Finding]:
    problems: list[tuple[str, int | None]] = []
    if (length := len(handoff.source.rstrip("\n").split("\n"))) >= MAX_LINES:
        problems.append((f"{length} lines; keep it under {MAX_LINES}", None))
    problems += [
        (f"a code block of {block.length} lines; give file:line instead", block.line)
        for block in handoff.code_blocks
        if block.length > MAX_CODE_LINES
    ]
    present = {role for heading in handoff.headings for role in heading.roles}
    missing = [name for name, roles in _TEMPLATE.items() if not roles & present]
    problems += [(f'no "{name}" section', None) for name in missing]
    if not handoff.test_command:
        problems.append((handoff.test_command_fault or "no test command", None))
    if "Next step" not in missing and len(handoff.next_steps) != 1:
        problems.append((f"{count(len(handoff.next_steps), 'next step')}; give exactly one", None))
    if problems and not _follows_template(handoff):
        problems = [("another layout than `drift init` writes, so it may not survive a reset", None)]
    return [Finding(Code.SHAPE, "warning", handoff.path, text, handoff.path, line) for text, line in problems]


def _follows_template(handoff: Handoff) -> bool:
    """The template's two-role headings are its mark, in any language. So is having most of its sections."""
    roles = [heading.roles for heading in handoff.headings]
    marked = any({"goal", "criterion"} <= own or {"decision", "rejected"} <= own for own in roles)
    names = {heading.text.casefold() for heading in handoff.headings}
    return marked or sum(name.casefold() in names for name in _TEMPLATE) >= 3
