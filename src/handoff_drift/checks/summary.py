"""What did the compaction summary keep?"""

from handoff_drift.checks.codes import Code
from handoff_drift.checks.evidence import Evidence, Input
from handoff_drift.checks.report import Finding, Level, Result
from handoff_drift.recall.audit import Fate
from handoff_drift.text.plural import count

NEEDS = {Input.SUMMARY, Input.TRANSCRIPT, Input.RECORD}

_MESSAGES = {Fate.KEPT: "in the summary", Fate.ALTERED: "changed in the summary", Fate.LOST: "not in the summary"}


def check(evidence: Evidence) -> Result:
    task, record = evidence.task, evidence.record
    if evidence.summary is not None and task.required:
        from handoff_drift.recall.summary import audit_summary

        audits = audit_summary(task.required, evidence.summary)
    elif record and record.audit and not evidence.session:
        audits = record.audit
    else:
        unasked = evidence.summary is None and not evidence.session and not record
        return Result(_why_not(evidence), skipped=True, unasked=unasked)
    findings = [
        Finding(
            Code(audit.status),
            Level.OK if audit.status == Fate.KEPT else Level.WARNING,
            audit.item,
            _MESSAGES[audit.status],
            task.handoff.path,
            audit.line,
        )
        for audit in audits
    ]
    kept = sum(audit.status == Fate.KEPT for audit in audits)
    summary = f"the last summary kept {kept:,} of {count(len(audits), 'rule')}"
    return Result(summary, findings, facts={"items": len(audits), "kept": kept}, recorded=evidence.summary is None)


def _why_not(evidence: Evidence) -> str:
    history = evidence.session or evidence.record
    if evidence.summary is not None:
        return "the handoff has no rule to look for"
    if history and history.compactions:
        return "the summary is not readable: the host encrypts it or does not show it"
    return "no compaction has happened" if history else "no --summary or --transcript given"
