"""The task's bans: those of its rules, and those of the `protect` setting."""

from collections.abc import Sequence

from handoff_drift.bans.ban import Ban, Effect, Force, PathBan
from handoff_drift.handoff.handoff import Item
from handoff_drift.handoff.item_bans import item_bans
from handoff_drift.paths.globs import expand_braces
from handoff_drift.task.settings import Settings


def task_bans(items: Sequence[Item], settings: Settings, root: str, handoff: str) -> list[Ban]:
    bans = [_protecting(glob) for glob in settings.protect]
    return bans + [ban for item in items for ban in item_bans(item, root, handoff)]


def _protecting(glob: str) -> Ban:
    return PathBan(f'protect = ["{glob}"]', None, Force.FIRM, expand_braces(glob), [], list(Effect.ALL))
