"""What a ban enforces, in a few plain words."""

from handoff_drift.bans.ban import ANY, Ban, CommandBan, Effect, Force, PathBan, TextBan
from handoff_drift.text.plural import some_of

_MOST_SHOWN = 4
_BANNED = {
    (Effect.CREATE,): "no new file",
    (Effect.DELETE,): "no deletion",
    (Effect.CREATE, Effect.DELETE): "no new file or deletion",
    (Effect.CHANGE, Effect.DELETE): "no change to existing files",
}


def describe(ban: Ban) -> str:
    if isinstance(ban, TextBan):
        return f"forbids `{ban.text}`"
    if isinstance(ban, CommandBan):
        return _of_commands(ban)
    assert isinstance(ban, PathBan)
    if ban.force == Force.RESTRICTED:
        return f"warns of any change to {_paths(ban.globs)}"
    return _of_paths(ban) if ban.force == Force.FIRM else f"{_of_paths(ban)}: the hooks ask, and a report warns"


def protected_paths(ban: Ban) -> list[str]:
    """The paths that the ban names and outright forbids changing."""
    if isinstance(ban, PathBan) and ban.force == Force.FIRM and Effect.CHANGE in ban.effects and not ban.is_blanket:
        return [shown_path(glob) for glob in ban.globs]
    return []


def shown_path(glob: str) -> str:
    """The glob as a person would write it."""
    return glob.removeprefix("**/").removeprefix("/").replace("[[]", "[")


def _of_paths(ban: PathBan) -> str:
    banned = _BANNED.get(tuple(ban.effects), "no change")
    if ban.is_blanket:
        return f"{banned} outside {_paths(ban.spared)}" if ban.spared else f"{banned} anywhere"
    are_folders = all(glob.endswith("/") for glob in ban.globs)
    preposition = {"no change": "to", "no deletion": "of"}.get(banned, "in" if are_folders else "matching")
    exception = f", except {_paths(ban.spared)}" if ban.spared else ""
    return f"{banned} {preposition} {_paths(ban.globs)}{exception}"


def _of_commands(ban: CommandBan) -> str:
    commands = _listed([f"`{' '.join(pattern).replace(ANY, '…')}`" for pattern in ban.patterns])
    branches = f" on {' or '.join(ban.branches)}" if ban.branches else ""
    return f"the hooks ask before {commands}{branches}"


def _paths(globs: list[str]) -> str:
    return _listed([shown_path(glob) for glob in globs])


def _listed(texts: list[str]) -> str:
    return some_of(list(dict.fromkeys(texts)), _MOST_SHOWN)
