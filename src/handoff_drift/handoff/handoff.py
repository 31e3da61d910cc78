from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from handoff_drift.outline.headings import Heading

DEFAULT_PATH = ".agent/handoff.md"

Kind = Literal["criterion", "constraint", "rejected", "decision", "goal"]
Group = Kind | Literal["excluded"]
REQUIRED_KINDS: tuple[Kind, ...] = ("criterion", "constraint", "rejected")
HEADINGS: dict[Group, str] = {
    "goal": "Goal",
    "criterion": "Acceptance criteria",
    "constraint": "Constraints",
    "excluded": "Out of scope (do not do these)",
    "rejected": "Rejected approaches",
    "decision": "Decisions",
}


class Item(Struct, frozen=True):
    kind: Kind
    line: int
    text: str
    forbid: tuple[str, ...] = ()
    # Paths that the item forbids changing, as written.
    protects: tuple[str, ...] = ()
    # A rejection that is worded as a decision, such as "use X instead of Y".
    also_chooses: bool = False
    # A constraint whose "not" is in its heading, such as "Delete the row" under "Do not".
    excluded: bool = False
    # The commands of its `<!-- test: COMMAND -->` comments.
    tests: tuple[str, ...] = ()

    @property
    def group(self) -> Group:
        """What it must be listed under to keep its meaning."""
        return "excluded" if self.excluded else self.kind

    @property
    def required(self) -> bool:
        return self.kind in REQUIRED_KINDS


def required_texts(items: Iterable[Item]) -> list[str]:
    return [item.text for item in items if item.required]


class DonePath(Struct, frozen=True):
    path: str
    line: int
    # A word that may or may not be a path lists a changed file of that name, and is never `untouched`.
    certain: bool = True


class Handoff(Struct, frozen=True):
    path: str
    source: str = ""
    title: str = ""
    items: tuple[Item, ...] = ()
    # None where the file has no Done section at all.
    done: tuple[DonePath, ...] | None = None
    test_command: str | None = None
    next_steps: tuple[str, ...] = ()
    headings: tuple[Heading, ...] = ()
    # Headings and group labels, then every other entry: a reply may echo them.
    labels: tuple[str, ...] = ()
    other_entries: tuple[str, ...] = ()
    # First line and length of each fenced block.
    code_blocks: tuple[tuple[int, int], ...] = ()

    @property
    def required(self) -> list[Item]:
        return [item for item in self.items if item.required]

    @property
    def done_paths(self) -> list[DonePath]:
        return [entry for entry in self.done or () if entry.certain]
