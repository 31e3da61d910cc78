"""What the checks are given."""

from enum import Enum, auto

from msgspec import Struct

from handoff_drift.git.change import AddedLine
from handoff_drift.hosts.session import Session
from handoff_drift.task.changes.changes import Changes
from handoff_drift.task.record import Record
from handoff_drift.task.task import Task
from handoff_drift.testing.results import EditedTest, SuiteResults


class Input(Enum):
    """A part of the evidence that is read only if a chosen check lists it in its `NEEDS`."""

    REPLY = auto()
    TRANSCRIPT = auto()
    SUMMARY = auto()
    RECORD = auto()
    CHANGES = auto()
    # These two bring the changes with them.
    ADDED_LINES = auto()
    TEST_RESULTS = auto()


class Evidence(Struct, kw_only=True):
    """Everything that the checks look at. None means that the input is not there."""

    task: Task
    # The reply or, from a transcript, the tries that make it up, oldest first.
    replies: list[str] = []
    # It comes from a transcript, whose text stays out of reports beyond the matched items.
    private_reply: bool = False
    # The standing instructions and the user's messages. They may explain an extra entry, and are never quoted.
    other_sources: list[str] = []
    summary: str | None = None
    changes: Changes | None = None
    # Only those that hold a text which `relapse` seeks.
    added_lines: list[AddedLine] = []
    session: Session | None = None
    record: Record | None = None
    test_results: SuiteResults | None = None
    edited_tests: list[EditedTest] = []
    # A commit may hold only part of the work, and pre-commit hides the rest.
    partial: bool = False
    in_pull_request: bool = False
    # Lines from the pull request's description about the developer's machine.
    self_reported: list[str] = []
    # In a pull request, the protected files whose approval a maintainer accepted.
    approved: list[str] = []
