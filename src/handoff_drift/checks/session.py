"""How strained was the session, and does the agent still have the rules?"""

from handoff_drift.checks.codes import Code
from handoff_drift.checks.evidence import Evidence, Input
from handoff_drift.checks.recall import recital_of
from handoff_drift.checks.report import Fact, Finding, Level, Result
from handoff_drift.recall.audit import Fate
from handoff_drift.task.record import Record
from handoff_drift.task.task import Task
from handoff_drift.text.plural import count

NEEDS = {Input.REPLY, Input.TRANSCRIPT, Input.RECORD}

MANY_COMPACTIONS = 2
_MOST_RECITATIONS_SHOWN = 12
_RESTORE_CAVEAT = "A recitation after a restore proves that the rules arrived, not that they survived."
_HOW_TO_CONFIRM = "Ask the agent with `drift prompt`, and give its answer to `drift verify --reply FILE`."


def check(evidence: Evidence) -> Result:
    session, record = evidence.session, evidence.record
    history = session or record
    if history is None:
        return Result("no --transcript given, and no record from the hooks", skipped=True, unasked=True)
    tokens = history.context_tokens
    window = history.window or (record.window if record else None)
    share = round(tokens / window, 3) if tokens is not None and window else None
    facts: dict[str, Fact] = {
        "compactions": history.compactions,
        "context_tokens": tokens,
        "context_window": window,
        "context_share": share,
        "rereads": len(session.rereads) if session else None,
    }
    compactions = count(history.compactions, "compaction")
    parts = [compactions]
    if tokens is not None:
        parts.append(_context_use(tokens, share))
    if session:
        parts.append(f"{count(len(session.rereads), 'file')} read again")
    findings, notes = [], []
    if why := _why_unconfirmed(evidence):
        findings.append(
            Finding(Code.UNCONFIRMED, Level.UNSURE, "the rules", f"{why}, and no recitation has passed since")
        )
        notes.append(_HOW_TO_CONFIRM)
    if history.compactions >= MANY_COMPACTIONS:
        findings.append(Finding(Code.COMPACTIONS, Level.WARNING, compactions, "review the decisions more closely"))
    if record:
        findings += [_diverged(evidence.task, text) for text in dict.fromkeys(record.diverged)]
        notes += _record_notes(record)
    if record and record.recitations:
        facts["recitations"] = [recitation.result for recitation in record.recitations]
    return Result(", ".join(parts), findings, facts=facts, notes=notes, recorded=session is None)


def recitation_history(record: Record) -> str:
    results = [str(recitation.result) for recitation in record.recitations]
    if len(results) > _MOST_RECITATIONS_SHOWN:
        results = ["…", *results[-_MOST_RECITATIONS_SHOWN:]]
    return f"Recitations, oldest first: {', '.join(results)}."


def _context_use(tokens: int, share: float | None) -> str:
    used = f"{count(tokens, 'token')} in context"
    return used if share is None else f"{used} ({share:.0%})"


def _why_unconfirmed(evidence: Evidence) -> str | None:
    record = evidence.record
    if record and record.hold_was_lifted:
        why = "the hold after a compaction was lifted"
    elif (record and record.is_unconfirmed) or _transcript_shows_loss(evidence):
        why = "the last compaction lost rules that were not restored"
    else:
        return None
    return None if evidence.replies and recital_of(evidence).passes else why


def _transcript_shows_loss(evidence: Evidence) -> bool:
    """A summary that cannot be read shows none. Where the hooks saw the compaction, their record says the rest."""
    session, record, rules = evidence.session, evidence.record, evidence.task.required
    if session is None or session.summary is None or not rules:
        return False
    if record and record.restored and record.compactions:
        return False
    from handoff_drift.recall.summary import audit_summary

    return any(audit.status != Fate.KEPT for audit in audit_summary(rules, session.summary))


def _diverged(task: Task, text: str) -> Finding:
    if not text:
        return Finding(Code.DIVERGED, Level.WARNING, "a rule", "the agent named a change in a recitation; ask it which")
    line = next((item.line for item in task.items if item.text == text), None)
    message = "the agent named it under Changes in a recitation"
    return Finding(Code.DIVERGED, Level.WARNING, text, message, task.handoff.path, line)


def _record_notes(record: Record) -> list[str]:
    notes = []
    if record.overridden:
        calls = count(record.overridden, "call")
        notes.append(f"{calls} went ahead against an unpinned ban, after one refusal, with no one there to ask.")
    if record.recitations:
        notes += [recitation_history(record), _RESTORE_CAVEAT]
    return notes
