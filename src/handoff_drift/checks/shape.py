"""Will the handoff survive a reset? Part of the `handoff` check."""

from handoff_drift.checks.codes import Code
from handoff_drift.checks.report import Finding, Level
from handoff_drift.handoff.handoff import Handoff
from handoff_drift.text.plural import count
from handoff_drift.words.tables.structure import Role

MAX_LINES, MAX_CODE_LINES = 60, 5
_TEMPLATE = {
    "Goal and acceptance criteria": {Role.GOAL, Role.CRITERION},
    "Done": {Role.DONE},
    "Decisions and rejected approaches": {Role.DECISION, Role.REJECTED},
    "Current state": {Role.STATE},
    "Next step": {Role.NEXT},
}
_ENOUGH_HEADINGS = 3


def shape_findings(handoff: Handoff) -> list[Finding]:
    if not handoff.source.strip():
        return []
    findings = [*_too_long(handoff), *_incomplete(handoff)]
    if findings and not _follows_template(handoff):
        return [_shape(handoff, "another layout than `drift init` writes, so it may not survive a reset")]
    return findings


def _too_long(handoff: Handoff) -> list[Finding]:
    findings = []
    if (length := len(handoff.source.rstrip("\n").split("\n"))) >= MAX_LINES:
        findings.append(_shape(handoff, f"{length} lines; keep it under {MAX_LINES}"))
    for block in handoff.code_blocks:
        if block.length > MAX_CODE_LINES:
            findings.append(
                _shape(handoff, f"a code block of {block.length} lines; give file:line instead", block.line)
            )
    return findings


def _incomplete(handoff: Handoff) -> list[Finding]:
    present = {role for heading in handoff.headings for role in heading.roles}
    problems = [f'no "{name}" section' for name, roles in _TEMPLATE.items() if not roles & present]
    if not handoff.test_command:
        problems.append(handoff.test_command_fault or "no test command")
    if Role.NEXT in present and len(handoff.next_steps) != 1:
        problems.append(f"{count(len(handoff.next_steps), 'next step')}; give exactly one")
    return [_shape(handoff, problem) for problem in problems]


def _follows_template(handoff: Handoff) -> bool:
    if handoff.has_template_heading:
        return True
    names = {heading.text.casefold() for heading in handoff.headings}
    return sum(name.casefold() in names for name in _TEMPLATE) >= _ENOUGH_HEADINGS


def _shape(handoff: Handoff, message: str, line: int | None = None) -> Finding:
    return Finding(Code.SHAPE, Level.WARNING, handoff.path, message, handoff.path, line)
