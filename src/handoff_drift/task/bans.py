"""The task's bans: those of its rules, and those of the `protect` setting."""

import os
from collections.abc import Collection, Iterable, Iterator, Sequence

from handoff_drift.bans.ban import Ban, Effect, Force, PathBan
from handoff_drift.handoff.handoff import Item
from handoff_drift.handoff.item_bans import item_bans
from handoff_drift.paths.globs import expand_braces
from handoff_drift.paths.match import written_glob
from handoff_drift.task.settings import Settings


def task_bans(
    items: Sequence[Item], settings: Settings, root: str, handoff: str, deleted_folders: Collection[str] = ()
) -> list[Ban]:
    bans = [_protecting(glob) for glob in settings.protect]
    bans += [ban for item in items for ban in item_bans(item, root, handoff, deleted_folders)]
    return [_through_links(ban, root) for ban in bans]


def deleted_top_folders(root: str, changed: Iterable[str]) -> set[str]:
    """The names of the changed files' folders, at the top or one level down, that are no longer there."""
    tops = {tuple(path.split("/")[:-1][:depth]) for path in changed for depth in (1, 2)}
    return {parts[-1] for parts in tops if parts and not os.path.isdir(os.path.join(root, *parts))}


def _through_links(ban: Ban, root: str) -> Ban:
    """An edit to a link shows in git under the name of its target."""
    if not isinstance(ban, PathBan):
        return ban
    globs, spared = ([*side, *_targets(side, root)] for side in (ban.globs, ban.spared))
    return PathBan(ban.rule, ban.line, ban.force, globs, spared, ban.effects)


def _targets(globs: list[str], root: str) -> Iterator[str]:
    for glob in globs:
        path = os.path.normpath(os.path.join(root, glob.removeprefix("**/").lstrip("/")))
        real = os.path.realpath(path) if os.path.exists(path) else path
        if real != path and real.startswith(os.path.join(root, "")):
            yield written_glob(os.path.relpath(real, root).replace(os.sep, "/"))


def _protecting(glob: str) -> Ban:
    return PathBan(f'protect = ["{glob}"]', None, Force.FIRM, expand_braces(glob), [], list(Effect.ALL))
