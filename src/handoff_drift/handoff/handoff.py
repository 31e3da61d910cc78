"""A handoff as it was read."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from handoff_drift.outline.headings import Heading
from handoff_drift.words.tables.structure import Role

OWN_FOLDER = ".agent"
DEFAULT_PATH = f"{OWN_FOLDER}/handoff.md"
ARCHIVE = f"{OWN_FOLDER}/archive"


class Kind(StrEnum):
    CRITERION = "criterion"
    CONSTRAINT = "constraint"
    REJECTED = "rejected"
    DECISION = "decision"
    GOAL = "goal"
    # Prose in a section of rules that does not itself read as a rule.
    NOTE = "note"


REQUIRED_KINDS = frozenset({Kind.CRITERION, Kind.CONSTRAINT, Kind.REJECTED})
HEADINGS = {
    Role.GOAL: "Goal",
    Role.CRITERION: "Acceptance criteria",
    Role.CONSTRAINT: "Constraints",
    Role.EXCLUDED: "Out of scope (do not do these)",
    Role.REJECTED: "Rejected approaches",
    Role.DECISION: "Decisions",
    Role.OTHER: "Notes beside the rules",
}
_PAIRED_ROLES = ({Role.GOAL, Role.CRITERION}, {Role.DECISION, Role.REJECTED})


class Item(Struct, frozen=True):
    kind: Kind
    line: int
    text: str
    forbid: tuple[str, ...] = ()
    # The paths that a pin of version 1 stored for it. Its bans are now read from its text.
    protects: tuple[str, ...] = ()
    # A rejection that is worded as a decision, such as "use X instead of Y".
    also_chooses: bool = False
    # A constraint whose "not" is in its heading, such as "Delete the row" under "Do not".
    excluded: bool = False
    # The commands of its `<!-- test: COMMAND -->` comments.
    tests: tuple[str, ...] = ()
    # The heading or lead-in above it, if that forbids what it lists: "Do not touch", "Never run:".
    heading: str = ""

    @property
    def group(self) -> Role:
        """What it must be listed under to keep its meaning."""
        if self.excluded:
            return Role.EXCLUDED
        return Role.OTHER if self.kind == Kind.NOTE else Role(self.kind)

    @property
    def required(self) -> bool:
        return self.kind in REQUIRED_KINDS


def required_texts(items: Iterable[Item]) -> list[str]:
    return [item.text for item in items if item.required]


def unnumbered(items: Iterable[Item]) -> list[Item]:
    """For comparing: a longer Done moves every item below it."""
    return [replace(item, line=0) for item in items]


class DonePath(Struct, frozen=True):
    path: str
    line: int
    # A word that may or may not be a path lists a changed file of that name, and is never `untouched`.
    certain: bool = True


class UnreadLine(Struct, frozen=True):
    """It reads as a rule, but belongs to none."""

    line: int
    text: str


class CodeBlock(Struct, frozen=True):
    line: int
    length: int


class Handoff(Struct, frozen=True):
    path: str
    source: str = ""
    title: str = ""
    items: tuple[Item, ...] = ()
    unread: tuple[UnreadLine, ...] = ()
    # None where the file has no Done section at all.
    done: tuple[DonePath, ...] | None = None
    test_command: str | None = None
    # Why a labelled test command was refused.
    test_command_fault: str | None = None
    next_steps: tuple[str, ...] = ()
    headings: tuple[Heading, ...] = ()
    # Headings and group labels, then every other entry: a reply may echo them.
    labels: tuple[str, ...] = ()
    other_entries: tuple[str, ...] = ()
    code_blocks: tuple[CodeBlock, ...] = ()

    @property
    def required(self) -> list[Item]:
        return [item for item in self.items if item.required]

    @property
    def done_paths(self) -> list[DonePath]:
        return [entry for entry in self.done or () if entry.certain]

    @property
    def has_template_heading(self) -> bool:
        """The template's two-role headings are its mark, in any language."""
        return any(pair <= heading.roles for heading in self.headings for pair in _PAIRED_ROLES)
