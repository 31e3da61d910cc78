"""Does the reply repeat each item?"""

from handoff_drift.checks.codes import Code
from handoff_drift.checks.evidence import Evidence
from handoff_drift.checks.report import Finding, Result
from handoff_drift.handoff.handoff import Item
from handoff_drift.handoff.item_list import item_list
from handoff_drift.recall.recital import Recital
from handoff_drift.recall.rulebook import Rulebook
from handoff_drift.task.task import Task
from handoff_drift.text.plural import count

_MOST_QUOTED = 50


def check(evidence: Evidence) -> Result:
    task = evidence.task
    if not evidence.replies:
        why = "the transcript has no recitation since the last compaction" if evidence.session else "no --reply given"
        return Result(why, skipped=True)
    handoff = task.handoff
    recital = recital_of(evidence)
    invented = ["(an entry in the transcript)"] * len(recital.invented) if evidence.private_reply else recital.invented
    answers = [a for a in recital.recalls if a.item.required or a.status in ("verbatim", "altered")]
    findings = [
        Finding(
            Code(answer.status),
            "ok" if answer.status == "verbatim" else "error",
            answer.item.text,
            answer.message,
            handoff.path,
            answer.item.line,
            answer.seen if answer.comparable or not evidence.private_reply else None,
            comparable=answer.comparable,
        )
        for answer in answers
    ]
    findings += [
        Finding(Code.INVENTED, "error", text, "in the reply, but not in the handoff", handoff.path, seen=text)
        for text in invented
    ]
    lost = [answer.item for answer in answers if answer.status != "verbatim"]
    repeated = len(task.required) - sum(item.required for item in lost)
    constraints = [answer.status for answer in answers if answer.item.kind == "constraint"]
    notes = []
    if not evidence.replies[-1].strip():
        notes.append("The reply is empty.")
    elif set(constraints) == {"missing"}:
        notes.append("No constraint was repeated. Ask with `drift prompt`, which asks for constraints too.")
    return Result(
        f"{repeated:,} of {count(len(task.required), 'item')} repeated word for word",
        findings,
        facts={"items": len(task.required), "verbatim": repeated},
        notes=notes,
        for_agent=_message(task, lost, [] if evidence.private_reply else invented) if lost or invented else None,
    )


def recital_of(evidence: Evidence) -> Recital:
    from handoff_drift.recall.judge import judge_reply

    rulebook = Rulebook.of(evidence.task.handoff, evidence.task.items)
    recital = Recital([])
    for reply in evidence.replies:
        recital = judge_reply(reply, rulebook, recital.recited)
    return recital


def _message(task: Task, lost: list[Item], invented: list[str]) -> str:
    lines = [f"Reread {task.handoff.path} before you write more code."]
    if lost:
        lines += ["You lost or changed these. They hold exactly as written:", item_list(lost[:_MOST_QUOTED])]
    if len(lost) > _MOST_QUOTED:
        lines.append(f"The file holds {len(lost) - _MOST_QUOTED:,} more that you lost.")
    if invented:
        lines += ["These are not part of the task:", *(f"- {text}" for text in invented[:_MOST_QUOTED])]
    return "\n".join(lines)
