"""Does the reply repeat each rule, and does it say anything else about one?"""

from msgspec.structs import replace

from handoff_drift.checks.codes import Code
from handoff_drift.checks.evidence import Evidence, Input
from handoff_drift.checks.report import Finding, Level, Result
from handoff_drift.handoff.handoff import Kind
from handoff_drift.handoff.item_list import item_list
from handoff_drift.recall.asking import LOST_RULES
from handoff_drift.recall.recital import Comment, Recall, Recital, Status
from handoff_drift.recall.rulebook import Rulebook
from handoff_drift.text.plural import count

NEEDS = {Input.REPLY, Input.TRANSCRIPT}

_MOST_QUOTED = 50
_IN_TRANSCRIPT = "(words in the transcript)"


def check(evidence: Evidence) -> Result:
    if not evidence.replies:
        if evidence.session:
            return Result("the transcript has no recitation since the last compaction", skipped=True)
        return Result("no --reply given", skipped=True, unasked=True)
    recital = recital_of(evidence)
    if evidence.private_reply:
        recital = _without_chat(recital)
    path, rules = evidence.task.handoff.path, len(evidence.task.required)
    repeated = rules - sum(fault.item.required for fault in recital.faults)
    return Result(
        f"{repeated:,} of {count(rules, 'rule')} repeated word for word",
        _findings(recital, path),
        facts={"items": rules, "verbatim": repeated},
        notes=_notes(recital, evidence),
        for_agent=_message(recital, path),
    )


def recital_of(evidence: Evidence) -> Recital:
    """Of all the tries. What the agent named under Changes stands, though a retry leaves it out."""
    # Most runs have no reply, and need not import the matcher.
    from handoff_drift.recall.judge import judge_reply

    rulebook = Rulebook(evidence.task.items, evidence.task.handoff, other_sources=evidence.other_sources)
    recital = Recital([])
    for reply in evidence.replies:
        retry = judge_reply(reply, rulebook, recital.recited)
        recital = replace(retry, divergences=list(dict.fromkeys(recital.divergences + retry.divergences)))
    return recital


def _without_chat(recital: Recital) -> Recital:
    """A report may be posted, so of a conversation it shows only the wordings of rules."""
    return replace(
        recital,
        recalls=[recall if recall.comparable else replace(recall, seen=None) for recall in recital.recalls],
        invented=[_IN_TRANSCRIPT] * len(recital.invented),
        divergences=[replace(comment, text=_IN_TRANSCRIPT) for comment in recital.divergences],
        remarks=[replace(comment, text=_IN_TRANSCRIPT) for comment in recital.remarks],
    )


def _findings(recital: Recital, path: str) -> list[Finding]:
    shown = (recall for recall in recital.recalls if recall.is_fault or recall.status is Status.VERBATIM)
    findings = [_recall_finding(recall, path) for recall in shown]
    for text in recital.invented:
        findings.append(
            Finding(Code.INVENTED, Level.ERROR, text, "in the reply, but not in the handoff", path, seen=text)
        )
    for comment in recital.divergences:
        findings.append(_comment_finding(Code.DIVERGED, Level.ERROR, comment, "named under Changes", path))
    for comment in recital.remarks[:_MOST_QUOTED]:
        doubt = "this weakens the rule" if comment.item else "this is about a rule"
        findings.append(
            _comment_finding(Code.REMARK, Level.UNSURE, comment, f"drift cannot tell whether {doubt}", path)
        )
    return findings


def _recall_finding(recall: Recall, path: str) -> Finding:
    level = Level.ERROR if recall.is_fault else Level.OK
    item = recall.item
    return Finding(
        Code(recall.status), level, item.text, recall.message, path, item.line, recall.seen, recall.comparable
    )


def _comment_finding(code: Code, level: Level, comment: Comment, message: str, path: str) -> Finding:
    if comment.item is None:
        return Finding(code, level, comment.text, message, path, seen=comment.text)
    return Finding(code, level, comment.item.text, message, path, comment.item.line, comment.text)


def _notes(recital: Recital, evidence: Evidence) -> list[str]:
    if not evidence.replies[-1].strip():
        return ["The reply is empty."]
    notes = []
    constraints = {recall.status for recall in recital.recalls if recall.item.kind == Kind.CONSTRAINT}
    if constraints == {Status.MISSING}:
        notes.append("No constraint was repeated. Ask with `drift prompt`, which asks for constraints too.")
    if len(recital.remarks) > _MOST_QUOTED:
        notes.append(f"{len(recital.remarks) - _MOST_QUOTED:,} more remarks are not shown. Save only the answer.")
    if recital.remarks and not recital.faults:
        notes.append("Read each remark yourself, or ask again with `drift prompt`, which asks for the lists alone.")
    return notes


def _message(recital: Recital, path: str) -> str | None:
    """It never tells the agent to drop a rule: the user may have given or changed one in the chat."""
    lost = [fault.item for fault in recital.faults]
    changed = list(dict.fromkeys(comment.item for comment in recital.divergences if comment.item))
    if not lost and not recital.divergences and not recital.invented:
        return None
    lines = [f"Reread {path} before you write more code."]
    if lost:
        lines += [LOST_RULES, item_list(lost[:_MOST_QUOTED])]
    if len(lost) > _MOST_QUOTED:
        lines.append(f"The file holds {len(lost) - _MOST_QUOTED:,} more that you lost.")
    if recital.divergences:
        lines.append("What you named under Changes still holds as written, unless I changed it. If in doubt, ask me.")
    if changed:
        lines.append(item_list(changed[:_MOST_QUOTED]))
    if recital.invented:
        lines.append("You listed rules that the handoff does not hold. Tell me where each came from.")
        lines += [f"- {text}" for text in recital.invented[:_MOST_QUOTED] if text != _IN_TRANSCRIPT]
    return "\n".join(lines)
