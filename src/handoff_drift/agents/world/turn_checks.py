"""The checks of `drift verify` that read only the files, for the end of a turn."""

import os

from handoff_drift.agents.loop.observed import TurnFinding
from handoff_drift.agents.task_cache import cached_task
from handoff_drift.checks import Check, load_check
from handoff_drift.checks.codes import Code
from handoff_drift.checks.evidence import Evidence
from handoff_drift.checks.report import Finding, Level
from handoff_drift.handoff.relapse_patterns import relapse_patterns
from handoff_drift.render.plain import location
from handoff_drift.task.place import Place
from handoff_drift.task.project import Project
from handoff_drift.task.record_store import load_record
from handoff_drift.text.safe import shortened
from handoff_drift.verify.gather_changes import gather_changes
from handoff_drift.verify.request import Request

_CHECKS = (Check.SCOPE, Check.HANDOFF, Check.RELAPSE)
_REQUEST = Request(checks=frozenset(_CHECKS), one_checkout=True)
_BREACHES = (Code.PROTECTED, Code.FORBIDDEN)


def check_turn(place: Place) -> list[TurnFinding]:
    task = cached_task(place)
    if not task.required:
        return []
    evidence = Evidence(task=task, record=load_record(place.home, task.pin_id, task.items))
    gather_changes(evidence, Project(place), _REQUEST, None, seeks_relapse=bool(relapse_patterns(task.items)))
    findings = [found for name in _CHECKS for found in load_check(name).check(evidence).findings]
    worth_raising = [found for found in findings if found.level == Level.ERROR or found.code == Code.SUSPECTED]
    return [_for_the_loop(found, place, task.handoff.path) for found in worth_raising]


def _for_the_loop(found: Finding, place: Place, handoff: str) -> TurnFinding:
    file = os.path.normpath(os.path.join(place.worktree.root, found.path or handoff))
    name = found.subject if found.code == Code.UNTOUCHED else location(found)
    detail = f"{found.code}: {location(found)}: {shortened(found.message, 200)}"
    finding = TurnFinding(f"{found.code} {file} {found.subject}", file, f"{found.code} {name}", detail)
    finding.is_breach = found.code in _BREACHES
    finding.is_unlisted = found.code == Code.UNLISTED
    return finding
