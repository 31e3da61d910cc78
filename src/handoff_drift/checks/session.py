"""How strained was the session?"""

from handoff_drift.checks.codes import Code
from handoff_drift.checks.evidence import Evidence
from handoff_drift.checks.report import Fact, Finding, Result
from handoff_drift.task.record import Record
from handoff_drift.text.plural import count

MANY_COMPACTIONS = 2


def check(evidence: Evidence) -> Result:
    session, record = evidence.session, evidence.record
    history = session or record
    if history is None:
        return Result("no --transcript given, and no record from the hooks", skipped=True)
    tokens, window = history.context_tokens, history.window or (record.window if record else None)
    share = round(tokens / window, 3) if tokens is not None and window else None
    facts: dict[str, Fact] = {
        "compactions": history.compactions,
        "context_tokens": tokens,
        "context_window": window,
        "context_share": share,
        "rereads": len(session.rereads) if session else None,
    }
    parts = [count(history.compactions, "compaction")]
    if tokens is not None:
        parts.append(f"{count(tokens, 'token')} in context" + (f" ({share:.0%})" if share is not None else ""))
    if session:
        parts.append(f"{count(len(session.rereads), 'file')} read again")
    notes = []
    if record and record.recitations:
        facts["recitations"] = [recitation.result for recitation in record.recitations]
        notes = [recitation_history(record), RESTORE_CAVEAT]
    findings = []
    if history.compactions >= MANY_COMPACTIONS:
        findings.append(Finding(Code.COMPACTIONS, "warning", parts[0], "review the decisions more closely"))
    return Result(", ".join(parts), findings, facts=facts, notes=notes, recorded=session is None)


RESTORE_CAVEAT = "A recitation after a restore proves that the rules arrived, not that they survived."


def recitation_history(record: Record) -> str:
    results = [recitation.result for recitation in record.recitations]
    return f"Recitations, oldest first: {'…, ' * (len(results) > 12)}{', '.join(results[-12:])}."
