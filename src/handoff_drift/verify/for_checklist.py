"""What only a checklist needs of the evidence."""

from collections.abc import Sequence

from msgspec.structs import replace

from handoff_drift.bans.ban import CommandBan
from handoff_drift.checks import Check
from handoff_drift.checks.codes import AMENDMENT_CODES, Code
from handoff_drift.checks.evidence import Evidence
from handoff_drift.checks.report import Level, Report
from handoff_drift.checks.session import recitation_history
from handoff_drift.checks.tests import edit_finding
from handoff_drift.ci.carried import VERSION, CarriedTerms, PinnedTerms, encode_terms
from handoff_drift.ci.checklist import AMENDMENT
from handoff_drift.handoff.handoff import Item, Kind, unnumbered
from handoff_drift.paths.index import PathIndex
from handoff_drift.paths.planning import books_beside
from handoff_drift.task.changes.changes import Changes
from handoff_drift.task.changes.listings import listings
from handoff_drift.task.task import Task

_LOCAL_CHECKS = (Check.RECALL, Check.HANDOFF, Check.TESTS, Check.SUMMARY, Check.SESSION)


def for_checklist(report: Report, evidence: Evidence, root: str) -> Report:
    return replace(
        report,
        edited_tests=[edit_finding(edit) for edit in evidence.edited_tests],
        local_history=report.local_history if evidence.in_pull_request else _local_history(report, evidence),
        carried=_carried_terms(report, evidence, root),
        command_rules=_command_rules(evidence.task),
    )


def _carried_terms(report: Report, evidence: Evidence, root: str) -> str:
    """Empty where there is no task."""
    task = evidence.task
    if not task.items and task.handoff.done is None:
        return ""
    items = _needed(task, task.handoff.items)
    done = listings(task.handoff, root)
    changed = PathIndex([change.path for change in evidence.changes.files] if evidence.changes else [])
    never_untouched = {*(task.pin.done if task.pin else ()), *(evidence.changes.exempt if evidence.changes else ())}
    expected = dict.fromkeys(entry for entry in done if entry.certain and entry.path not in never_untouched)
    allowed = [entry for entry in done if entry not in expected and (entry.certain or changed.covered_by(entry.path))]
    terms = CarriedTerms(
        VERSION,
        items,
        done=None if task.handoff.done is None else [entry.path for entry in expected],
        mentioned=[entry.path for entry in allowed],
        books=_books(task, evidence.changes) if evidence.changes else [],
        test_command=task.handoff.test_command,
        pinned=_pinned(task, items),
        protect=task.settings.protect,
        approved=[found.subject for found in report.findings(Level.WARNING) if found.code == Code.APPROVED],
    )
    return encode_terms(terms)


def _books(task: Task, changes: Changes) -> list[str]:
    """CI cannot work these out, as it knows neither where the handoff lay nor which settings were pinned."""
    is_bookkeeping = books_beside(task.handoff.path)
    paths = (change.path for change in changes.files)
    return [*changes.own_files, *(path for path in paths if is_bookkeeping(path) or path in task.carried_books)]


def _pinned(task: Task, current: list[Item]) -> PinnedTerms | None:
    pin = task.pin or task.baseline
    if pin is None:
        return None
    items = _needed(task, pin.items)
    return PinnedTerms(None if unnumbered(items) == unnumbered(current) else items, pin.test_command)


def _needed(task: Task, items: Sequence[Item]) -> list[Item]:
    """A decision or a note goes only if a check acts on it."""
    lines = {ban.line for ban in task.bans}
    enforced = {item.text for item in task.items if item.line in lines}

    def is_acted_on(item: Item) -> bool:
        return bool(item.forbid or item.tests) or item.text in enforced

    return [item for item in items if item.required or item.kind == Kind.GOAL or is_acted_on(item)]


def _command_rules(task: Task) -> frozenset[str]:
    """Those that ban only commands, such as "Don't push": no diff shows whether they were kept."""
    on_commands = {ban.line for ban in task.bans if isinstance(ban, CommandBan)}
    on_files = {ban.line for ban in task.bans if not isinstance(ban, CommandBan)}
    only_commands = on_commands - on_files
    return frozenset(item.text for item in task.items if item.line in only_commands and item.kind == Kind.CONSTRAINT)


def _local_history(report: Report, evidence: Evidence) -> list[str]:
    """What CI cannot check again."""
    lines = [
        f"{check.name}: {check.status}, {check.result.summary}"
        for check in report.checks
        if check.name in _LOCAL_CHECKS and not check.result.skipped
    ]
    ignored = {change.path for change in evidence.changes.files if change.is_git_ignored} if evidence.changes else set()
    for found in report.findings(Level.ERROR):
        if found.code is Code.PROTECTED and found.subject in ignored:
            lines.append(f"{Check.SCOPE}: fail, the git-ignored {found.subject} was {found.message}")
    if evidence.record and evidence.record.recitations:
        lines.append(recitation_history(evidence.record))
    for found in report.findings(Level.WARNING):
        if found.code in AMENDMENT_CODES:
            change = f"{found.subject} → {found.seen}" if found.seen else found.subject
            lines.append(f"{AMENDMENT}{found.message}: {change}")
    return lines
