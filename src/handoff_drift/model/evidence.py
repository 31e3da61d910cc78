from msgspec import Struct

from handoff_drift.model.changes import AddedLine, Changes, Protection
from handoff_drift.model.handoff import Handoff, Item
from handoff_drift.model.pin import Pin
from handoff_drift.model.session import Record, Session
from handoff_drift.model.settings import Settings


class TermChange(Struct, frozen=True):
    """An item that was dropped (no `new`), added (no `old`) or rewritten."""

    old: Item | None
    new: Item | None
    message: str


class Baseline(Struct, frozen=True):
    name: str
    items: list[Item]
    test_command: str | None
    # How a person accepts a change, or that they have.
    how_to_accept: str
    accepted: str | None = None


class Task(Struct, frozen=True):
    """The terms of the task at hand."""

    handoff: Handoff
    settings: Settings
    # What the agent is held to: the pinned wording plus later additions, else the handoff's items.
    items: list[Item]
    # Where the terms come from, for the report.
    terms: str
    protections: list[Protection] = []
    pin: Pin | None = None
    baseline: Baseline | None = None
    term_changes: list[TermChange] = []
    # The keys whose values are no longer the pinned ones.
    changed_settings: list[str] = []
    # Every changed file must be listed, even with no Done section.
    needs_done: bool = False

    @property
    def required(self) -> list[Item]:
        return [item for item in self.items if item.required]

    @property
    def test_command(self) -> str | None:
        return (self.pin and self.pin.test_command) or self.handoff.test_command


class TestRun(Struct, frozen=True):
    # None where it ran out of time.
    exit_status: int | None
    output: str


class Evidence(Struct, kw_only=True):
    """Everything that the checks look at. None means that the input is not there."""

    task: Task
    # The reply or, from a transcript, the tries that make it up, oldest first.
    replies: list[str] = []
    # It comes from a transcript, whose text stays out of reports beyond the matched items.
    private_reply: bool = False
    summary: str | None = None
    changes: Changes | None = None
    added_lines: list[AddedLine] = []
    session: Session | None = None
    record: Record | None = None
    run_tests: bool = False
    test_run: TestRun | None = None
    base_run: TestRun | None = None
    # A commit may hold only part of the work, and pre-commit hides the rest.
    partial: bool = False
    in_pull_request: bool = False
    # Lines from the pull request's description about the developer's machine.
    self_reported: list[str] = []
