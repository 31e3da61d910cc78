from typing import Literal

from msgspec import Struct

from handoff_drift.handoff.handoff import Item
from handoff_drift.task.settings import SettingsTable


class Amendment(Struct, frozen=True):
    at: str
    what: str
    was: str | None
    now: str | None


class Pin(Struct, frozen=True, kw_only=True):
    version: Literal[1]
    id: str
    at: str
    title: str
    # None on a detached HEAD.
    branch: str | None
    # The branch that it was first made on.
    origin: str | None
    # The branches that existed, and HEAD's newest reflog entry: they show which branch came first after.
    branches: list[str]
    reflog_mark: str
    # It moves to the first branch created from this one.
    movable: bool
    # None in a repository with no commit.
    start: str | None
    start_why: str
    # The branch given with --base, whose later commits are not the task's.
    follows: str | None
    handoff: str
    source: str
    items: list[Item]
    test_command: str | None
    settings: SettingsTable
    # A fingerprint for each file that was dirty before the task.
    dirty: dict[str, str]
    # (path, text) of their uncommitted lines that `relapse` would report.
    dirty_lines: list[tuple[str, str]] = []
    done: list[str]
    amendments: list[Amendment] = []
    closed_before: str | None = None


class Closed(Struct, frozen=True, kw_only=True):
    version: Literal[1]
    at: str
    archive: str | None
    items: list[Item]
    pin: Pin | None
