"""The bans of a handoff's item."""

from collections.abc import Collection

from handoff_drift.bans.ban import Ban, Effect, Force, PathBan, TextBan
from handoff_drift.bans.origin import Origin
from handoff_drift.bans.read import read_bans
from handoff_drift.bans.targets import weakest
from handoff_drift.handoff.handoff import Item, Kind
from handoff_drift.handoff.scenarios import is_scenario
from handoff_drift.words.tables.bans import BANS, BanWord


def item_bans(item: Item, root: str, handoff: str, deleted_folders: Collection[str] = ()) -> list[Ban]:
    origin = Origin(root, handoff, is_handoff=True, deleted_folders=deleted_folders)
    bans = read_bans(item.text, origin, item.heading, item.line)
    if bans and is_scenario(item.text):
        # It says what the product does, not what the agent may.
        bans = []
    for ban in bans:
        if item.kind not in (Kind.CRITERION, Kind.CONSTRAINT):
            ban.force = weakest(ban.force, Force.GUARDED)
    bans += [TextBan(item.text, item.line, Force.FIRM, text) for text in item.forbid]
    return bans + _stored_bans(item, bans, origin)


def _stored_bans(item: Item, read: list[Ban], origin: Origin) -> list[Ban]:
    """What a pin of version 1 protects stays protected, however the rule is read today."""
    firm = {glob for ban in read if isinstance(ban, PathBan) and ban.force == Force.FIRM for glob in ban.globs}
    globs = [glob for glob in origin.globs(list(item.protects)) if glob not in firm]
    if not globs:
        return []
    effects = [Effect.CHANGE, Effect.DELETE] if BanWord.EXISTING in BANS.tags(item.text) else list(Effect.ALL)
    return [PathBan(item.text, item.line, Force.FIRM, globs, [], effects)]
