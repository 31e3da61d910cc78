"""The end of a turn: checks the agent's changes, and raises each finding once. The caller holds the lock."""

import os

from handoff_drift.agents import messages
from handoff_drift.agents.marks import Marks, take
from handoff_drift.agents.record import recording
from handoff_drift.agents.transcript import transcript_tail
from handoff_drift.checks.codes import Code
from handoff_drift.checks.report import Finding
from handoff_drift.hosts.events import Answer, Event
from handoff_drift.task.project import Project
from handoff_drift.verify.gather import read_evidence
from handoff_drift.verify.judge import judge
from handoff_drift.verify.request import Request

_REQUEST = Request(checks=frozenset({"scope", "handoff", "relapse"}), tolerant=True)
_ALWAYS_SENT_BACK = (Code.PROTECTED, Code.FORBIDDEN)


def check_turn(marks: Marks, event: Event) -> Answer:
    shell_since = os.path.getmtime(marks.turn_shell) if os.path.exists(marks.turn_shell) else None
    take(marks.turn_shell)
    edited, compacted = take(marks.turn_edited), take(marks.turn_compacted)
    if not edited and shell_since is None:
        return Answer()
    evidence = read_evidence(Project(marks.worktree.root), _REQUEST)
    task = evidence.task
    if not task.required or evidence.changes is None:
        return Answer()
    paths = [task.handoff.path, *(change.path for change in evidence.changes.files)]
    if not edited and not any(_changed_at(marks.worktree.root, path) >= (shell_since or 0) for path in paths):
        return Answer()
    report = judge(evidence, _REQUEST)
    findings = report.findings("error") + [
        found for found in report.findings("warning") if found.code == Code.SUSPECTED
    ]
    if task.pin and not task.changed_settings:
        # The user pinned these settings, perhaps to end a hold.
        findings = [found for found in findings if (found.code, found.path) != (Code.UNLISTED, ".drift.toml")]
    codes = (*_ALWAYS_SENT_BACK, *[Code.UNLISTED] * compacted) if task.pin and not event.sent_back else ()
    with recording(marks.worktree, task.pin.id if task.pin else None, task.items) as record:
        tail = transcript_tail(marks, lambda session: session.context_tokens)
        record.context_tokens = tail.context_tokens or record.context_tokens
        record.window = event.window or tail.window or record.window
        raised = set(record.raised)
        fresh = [found for found in findings if _key(found) not in raised]
        for_agent = [found for found in fresh if found.code in codes]
        told = fresh if event.reaches_user else for_agent
        record.raised += map(_key, told)
    refusal = messages.sent_back(for_agent, task.handoff.path) if for_agent else ""
    return Answer(refusal=refusal, user=messages.at_stop(fresh, bool(for_agent)) if fresh else "")


def _changed_at(root: str, path: str) -> float:
    """A script can write files that no hook hears of. For a deleted file, its folder's time stands in."""
    file = os.path.join(root, path)
    while not os.path.lexists(file):
        file = os.path.dirname(file)
    status = os.lstat(file)
    return max(status.st_mtime, status.st_ctime)


def _key(finding: Finding) -> str:
    return f"{finding.code} {finding.path} {finding.subject}"
