"""What drift can do about each rule, beyond restoring it and asking for it."""

from enum import StrEnum

from msgspec import Struct

from handoff_drift.bans.ban import Force
from handoff_drift.bans.describe import describe
from handoff_drift.handoff.handoff import Item
from handoff_drift.handoff.relapse_patterns import relapse_patterns
from handoff_drift.task.task import Task


class Strength(StrEnum):
    ENFORCED = "enforced"
    WARNS = "warns"
    REMINDER = "reminder only"


class Enforcement(Struct, frozen=True):
    strength: Strength
    details: list[str]


def enforcement(item: Item, task: Task) -> Enforcement:
    firm = [f"--run-tests runs `{command}`" for command in item.tests]
    bans = [ban for ban in task.bans if ban.line == item.line]
    firm += [describe(ban) for ban in bans if ban.force == Force.FIRM]
    soft = [describe(ban) for ban in bans if ban.force != Force.FIRM]
    suspects = [pattern.text for pattern in relapse_patterns([item]) if not pattern.is_forbidden]
    soft += [f"warns of new code with `{code}`" for code in suspects]
    if firm:
        return Enforcement(Strength.ENFORCED, firm + soft)
    return Enforcement(Strength.WARNS if soft else Strength.REMINDER, soft)
