"""A task as it was read."""

from msgspec import Struct

from handoff_drift.bans.ban import Ban, PathBan
from handoff_drift.handoff.handoff import Handoff, Item
from handoff_drift.recall.term_change import TermChange
from handoff_drift.task.pin.pin import Pin, Start
from handoff_drift.task.settings import Settings


class Baseline(Struct, frozen=True):
    name: str
    items: list[Item]
    test_command: str | None
    # How a person accepts a change, or that they have.
    how_to_accept: str
    accepted: str | None = None


class Task(Struct, frozen=True):
    """The task at hand. Its terms are what the agent is held to: the items, the test command and the settings."""

    handoff: Handoff
    settings: Settings
    # What the agent is held to: the pinned wording plus later additions, else the handoff's items.
    items: list[Item]
    # Where the terms come from, for the report.
    provenance: str
    bans: list[Ban] = []
    pin: Pin | None = None
    # The pin's or `drift init`'s, for the checkout at hand.
    start: Start | None = None
    # The checkout at hand is not the task's home.
    is_away: bool = False
    baseline: Baseline | None = None
    term_changes: list[TermChange] = []
    # The keys whose values are no longer the pinned ones.
    changed_settings: list[str] = []
    # Every changed file must be listed, even with no Done section.
    needs_done: bool = False
    # In CI, the test command of the pin that the checklist carries.
    carried_command: str | None = None
    # In CI, the changed files that needed no entry in Done on the developer's machine.
    carried_books: list[str] = []

    @property
    def required(self) -> list[Item]:
        return [item for item in self.items if item.required]

    @property
    def pin_id(self) -> str | None:
        return self.pin.id if self.pin else None

    @property
    def banned_globs(self) -> list[str]:
        """The paths that the rules name."""
        return [glob for ban in self.bans if isinstance(ban, PathBan) and not ban.is_blanket for glob in ban.globs]

    @property
    def test_command(self) -> str | None:
        return self.carried_command or (self.pin and self.pin.test_command) or self.handoff.test_command
