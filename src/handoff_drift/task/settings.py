"""What users may set, and the defaults."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from handoff_drift.handoff.handoff import DEFAULT_PATH

NonEmpty = Annotated[str, Meta(min_length=1)]
_HEADING_ROLES = ("criterion", "constraint", "rejected", "decision", "goal", "done", "state", "next")

# The keys as the user wrote them, which is how a pin keeps them.
SettingsTable = dict[str, Any]


class Settings(Struct, frozen=True):
    handoff: NonEmpty = DEFAULT_PATH
    ignore: list[NonEmpty] = []
    protect: list[NonEmpty] = []
    headings: dict[str, list[NonEmpty]] = {}
    test_timeout: Annotated[float, Meta(gt=0, le=86_400)] = 600
    gate: Literal["hold", "remind"] = "hold"
    # Whether the hooks act on bans from the chat, from standing files and from a handoff that is not pinned.
    unpinned_bans: bool = True

    def also_protecting(self, globs: list[str]) -> "Settings":
        return replace(self, protect=list(dict.fromkeys(self.protect + globs)))


_EXPECTED = {
    "handoff": 'a path inside the repository, such as "docs/handoff.md"',
    "ignore": 'a list of globs, such as ["*.lock"]',
    "protect": 'a list of globs, such as ["migrations/"]; there are no exceptions, so none starts with "!"',
    "headings": f"a list of names for any of: {', '.join(_HEADING_ROLES)}",
    "test_timeout": "a number of seconds, above 0 and at most 86400",
    "gate": '"hold" or "remind"',
    "unpinned_bans": "true or false",
}


def as_settings(table: SettingsTable) -> Settings:
    return msgspec.convert(table, Settings)


def mistakes(table: SettingsTable) -> list[str]:
    """All of them at once, where msgspec would stop at the first."""
    found = []
    for key, value in table.items():
        if key not in _EXPECTED:
            found.append(f"unknown key `{key}` (the keys are: {', '.join(_EXPECTED)})")
        elif not _is_usable(key, value):
            found.append(f"`{key}` is {value!r:.200}, but must be {_EXPECTED[key]}")
    return found


def _is_usable(key: str, value: object) -> bool:
    try:
        settings = as_settings({key: value})
    except msgspec.ValidationError:
        return False
    if any("\0" in path for path in (settings.handoff, *settings.ignore, *settings.protect)):
        return False
    if any(role not in _HEADING_ROLES for role in settings.headings):
        return False
    return not any(glob.startswith("!") for glob in settings.protect)
