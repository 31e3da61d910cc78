"""What a ban enforces, in a few plain words."""

from handoff_drift.bans.ban import ANY, Ban, CommandBan, Effect, Force, PathBan, TextBan

_MOST_SHOWN = 4
_BANNED = {
    (Effect.CREATE,): "no new file",
    (Effect.DELETE,): "no deletion",
    (Effect.CREATE, Effect.DELETE): "no new file or deletion",
    (Effect.CHANGE, Effect.DELETE): "no change to existing files",
}


def describe(ban: Ban) -> str:
    if isinstance(ban, TextBan):
        return f"no `{ban.text}` in added code or in a command"
    if isinstance(ban, CommandBan):
        return _of_commands(ban)
    assert isinstance(ban, PathBan)
    if ban.force == Force.RESTRICTED:
        return f"a warning for any change to {_paths(ban.globs)}"
    return _of_paths(ban) + (" (a warning, not an error)" if ban.force == Force.GUARDED else "")


def shown_path(glob: str) -> str:
    """The glob as a person would write it."""
    return glob.removeprefix("**/").removeprefix("/").replace("[[]", "[")


def _of_paths(ban: PathBan) -> str:
    banned = _BANNED.get(tuple(ban.effects), "no change")
    if ban.is_blanket:
        return f"{banned} outside {_paths(ban.spared)}" if ban.spared else f"{banned} anywhere"
    preposition = {"no change": "to", "no deletion": "of"}.get(banned, "in")
    exception = f", except {_paths(ban.spared)}" if ban.spared else ""
    return f"{banned} {preposition} {_paths(ban.globs)}{exception}"


def _of_commands(ban: CommandBan) -> str:
    commands = _listed([" ".join(word for word in pattern if ANY not in word) for pattern in ban.patterns])
    branches = f" on {' or '.join(ban.branches)}" if ban.branches else ""
    return f"the hooks ask before {commands}{branches}"


def _paths(globs: list[str]) -> str:
    return _listed([shown_path(glob) for glob in globs])


def _listed(texts: list[str]) -> str:
    texts = list(dict.fromkeys(texts))
    more = f" and {len(texts) - _MOST_SHOWN} more" if len(texts) > _MOST_SHOWN else ""
    return ", ".join(f"`{text}`" for text in texts[:_MOST_SHOWN]) + more
