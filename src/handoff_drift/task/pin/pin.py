"""A task's start, its pin and its end, as they are stored."""

from datetime import datetime
from typing import Literal

from msgspec import Struct, field

from handoff_drift.handoff.handoff import Item
from handoff_drift.task.settings import SettingsTable


class Start(Struct, frozen=True, kw_only=True):
    """How a checkout stood when a task began. What format 1 lacks has a default."""

    version: Literal[1, 2]
    at: str
    # By the clock that gives files their times.
    began: float | None = None
    # None in a repository with no commit.
    commit: str | None = field(name="start")
    why: str = field(name="start_why")
    # None on a detached HEAD.
    branch: str | None = field(name="origin")
    # The branch that that one was cut from, and the one given with --base. Their commits are not the task's.
    cut_from: str | None = None
    follows: str | None
    # The branches that existed, and HEAD's newest reflog entry.
    branches: list[str]
    reflog_mark: str
    # A fingerprint for each file that was dirty before the task.
    dirty: dict[str, str]
    # (path, text) of their uncommitted lines that `relapse` would report.
    dirty_lines: list[tuple[str, str]] = []
    # A fingerprint for each git-ignored file that a rule names.
    ignored: dict[str, str] = {}
    # The lines of .git/info/exclude.
    excludes: list[str] | None = None
    # The handoff that it was made for.
    handoff: str
    title: str = ""
    items: list[Item] = []

    @property
    def time(self) -> float:
        """A file that was written later is the task's. `at` is cut to whole seconds."""
        return self.began or datetime.fromisoformat(self.at).timestamp() + 1


class Amendment(Struct, frozen=True):
    at: str
    what: str
    was: str | None
    now: str | None

    @property
    def line(self) -> str:
        return f"{self.was or '(nothing)'} → {self.now or '(nothing)'}"


class Pin(Start, frozen=True, kw_only=True):
    """A start, with the terms that a person fixed."""

    id: str
    source: str
    test_command: str | None
    settings: SettingsTable
    # The paths that Done listed already.
    done: list[str]
    amendments: list[Amendment] = []
    closed_before: str | None = None


class Closed(Struct, frozen=True, kw_only=True):
    version: Literal[1, 2]
    at: str
    archive: str | None
    items: list[Item]
    pin: Pin | None
