from typing import Any, Literal

from msgspec import Struct

from handoff_drift.handoff.handoff import DEFAULT_PATH


class Settings(Struct, frozen=True):
    handoff: str = DEFAULT_PATH
    ignore: list[str] = []
    protect: list[str] = []
    headings: dict[str, list[str]] = {}
    test_timeout: float = 600
    gate: Literal["hold", "remind"] = "hold"


# The keys as the user wrote them. A pin keeps these, so an unchanged file needs no validating again.
SettingsTable = dict[str, Any]
