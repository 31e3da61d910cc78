"""The hooks' short lines. The agent gets plain facts. It is never told of `drift pin`, nor to drop a rule."""

from handoff_drift.agents.loop.observed import Conflict, Judged, OpenTask, TurnFinding
from handoff_drift.text.ages import ago
from handoff_drift.text.plural import some_of
from handoff_drift.text.safe import one_line, shortened

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

# For the agent.
COMPACTED = "The context was compacted."
HELD = "The context was compacted, so this call was held."
DIFFERS = "The recitation differs from the task's rules."
NO_LONGER_HELD = "From now on edits are not held, but the rules stand."
ACCEPTED = "echo drift: recitation accepted. Go on with the task."
NOTED = "echo drift: recitation recorded. It differs from the handoff, so read that again."
RECITE_ALONE = "Run `drift recite` as a command of its own, with nothing before it or after its closing line."
USER_WAS_TOLD = "The user has been shown what you said about the rules. Each rule stands until the user changes it."
MAY_REPEAT = "If the rule does not cover this, or the user has allowed it, repeat the call: the user will be told."
SENT_BACK = "When this turn ended, drift found:"

# For the user.
HELD_FOR_USER = "drift held an edit until the agent recites the rules."

_LONGEST_RULE = 600
_MOST_CONFLICTS = 3
_MOST_PREVIEW_LINES = 20
_MOST_FINDINGS = 12
_MOST_LABELS = 4


def pointer(task: OpenTask) -> str:
    handoff = one_line(task.handoff)
    return f"An earlier task's handoff is in {handoff}; it matters only if the user is continuing that task."


def open_task(task: OpenTask, now: float) -> str:
    title = _quoted(task.title, 150)
    return f"drift: the open task is {title}, from {ago(now - task.agreed_at)}. If it is over, run `drift close`."


def unreadable_task(fault: str) -> str:
    return f"drift could not restore the task: {one_line(fault)}"


def way_out(failures: int, attempts: int) -> str:
    return (
        f"The hold lifts by itself after {failures} failed recitations or {attempts} held edits. "
        'To end it now: `drift close`, or set gate = "remind" in .drift.toml and run `drift pin`.'
    )


def refused_recitation(faults: int) -> str:
    return f"drift refused the agent's recitation ({faults:,} wrong)."


def lifted(why: str) -> str:
    return f"drift lifted its hold after {why}. The agent has not shown that it has the rules: review its work closely."


def agent_said(judged: Judged) -> str:
    lines = []
    if judged.changes:
        lines.append("drift: the agent says that a rule has changed, or that it will not follow it:")
        lines += _listed([_quoted(text, 400) for text in judged.changes], _MOST_FINDINGS)
    if judged.remarks:
        lines.append("drift: the agent added this to its recitation, and drift cannot tell whether it weakens a rule:")
        lines += _listed([_quoted(text, 400) for text in judged.remarks], _MOST_FINDINGS)
    return "\n".join(lines)


def question(conflicts: "Sequence[Conflict]") -> str:
    return f"drift: {_against_rules(conflicts)}\nAllow it?"


def refused(conflicts: "Sequence[Conflict]") -> str:
    if all(conflict.preview is not None for conflict in conflicts):
        return (
            "That command changes the agreed rules or their checks, so it is the user's to run. "
            "Tell the user what you think should change."
        )
    bans = [conflict for conflict in conflicts if conflict.preview is None]
    return f"{_against_rules(bans)}\nIf the task needs this, ask the user."


def not_approved(conflicts: "Sequence[Conflict]") -> str:
    return f"The user was asked about this already in this turn, and did not allow it. {refused(conflicts)}"


def refused_for_user(conflict: Conflict) -> str:
    attempt = f"drift refused the agent's attempt to {_thing(conflict)}."
    if conflict.preview is not None:
        return f"{attempt} If you want it, run it in your own terminal."
    return f"{attempt} To allow it, change the rule and run `drift pin`, or run `drift close`."


def went_ahead(conflict: Conflict) -> str:
    return f"drift: refused once, the agent went on to {_thing(conflict)}, against {_rule(conflict)}"


def sent_back(findings: "Sequence[TurnFinding]", handoff: str) -> str:
    """Codex keeps this through later compactions, so it must be harmless when stale."""
    advice = ["Some of this may be the user's own work: leave that exactly as it is."]
    if any(found.is_breach for found in findings):
        advice.append("Where your own edit breaks a rule, bring it in line with the rule.")
    if any(found.is_unlisted for found in findings):
        advice.append(
            "Check each unlisted file against the task's rules first. If the change keeps to them and the task needs "
            f"it, list the file under Done in {one_line(handoff)}, with the reason."
        )
    advice.append("Tell the user about the rest. If this is dealt with already, nothing more is needed.")
    lines = _listed([one_line(found.detail) for found in findings], _MOST_FINDINGS)
    return "\n".join([SENT_BACK, *lines, " ".join(advice)])


def found_at_turn_end(findings: "Sequence[TurnFinding]", was_sent_back: bool) -> str:
    names = some_of([one_line(shortened(found.label, 120)) for found in findings], _MOST_LABELS)
    line = f"drift: {names}. `drift verify` has the details."
    return f"{line} The agent was sent back once; `drift close` ends these checks." if was_sent_back else line


def _against_rules(conflicts: "Sequence[Conflict]") -> str:
    lines = []
    conflicts = _distinct(conflicts)
    for conflict in conflicts[:_MOST_CONFLICTS]:
        if conflict.file:
            lines.append(f"This would {_thing(conflict)}, which is protected by {_rule(conflict)}")
        elif conflict.preview is None:
            lines.append(f"This would {_thing(conflict)}, against {_rule(conflict)}")
        else:
            lines.append(f"This would {_thing(conflict)}, which is yours to decide.")
            lines += _listed([one_line(shortened(line, 400)) for line in conflict.preview], _MOST_PREVIEW_LINES)
    if rest := conflicts[_MOST_CONFLICTS:]:
        things = shortened(", ".join(dict.fromkeys(map(_thing, rest))), _LONGEST_RULE)
        lines.append(f"It would also break rules {len(rest):,} more times: {things}.")
    return "\n".join(lines)


def _distinct(conflicts: "Sequence[Conflict]") -> "list[Conflict]":
    """Standing files repeat each other, so the first rule against a thing stands for the rest."""
    first: dict[str, Conflict] = {}
    for conflict in conflicts:
        first.setdefault(conflict.thing, conflict)
    return list(first.values())


def _thing(conflict: Conflict) -> str:
    return one_line(shortened(conflict.thing, 200))


def _rule(conflict: Conflict) -> str:
    return f"a rule from {one_line(conflict.source)}: {_quoted(conflict.rule, _LONGEST_RULE)}"


def _quoted(text: str, limit: int) -> str:
    return f'"{one_line(shortened(text, limit))}"'


def _listed(lines: "Sequence[str]", most: int) -> "list[str]":
    listed = [f"- {line}" for line in lines[:most]]
    if len(lines) > most:
        listed.append(f"- and {len(lines) - most:,} more")
    return listed
