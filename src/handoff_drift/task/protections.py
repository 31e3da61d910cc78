"""The outright bans on paths, as patterns."""

from handoff_drift.bans.ban import Ban, Effect, Force, PathBan
from handoff_drift.bans.describe import shown_path
from handoff_drift.paths.globs import written_regex
from handoff_drift.task.protection import Protection


def protections(bans: list[Ban]) -> list[Protection]:
    return [
        Protection(
            glob,
            written_regex(shown_path(glob), glob.startswith("**/")),
            ban.rule,
            ban.line,
            Effect.CREATE not in ban.effects,
        )
        for ban in bans
        if isinstance(ban, PathBan) and ban.force == Force.FIRM and Effect.CHANGE in ban.effects and not ban.spared
        for glob in ban.globs
    ]
