"""What a reply did with each rule, and the one definition of a passing recitation."""

from enum import StrEnum

from msgspec import Struct

from handoff_drift.handoff.handoff import Item
from handoff_drift.words.roles import NO_ROLES, Roles


class Status(StrEnum):
    VERBATIM = "verbatim"
    REWORDED = "reworded"
    ALTERED = "altered"
    MISSING = "missing"


class Recall(Struct, frozen=True):
    """How one item came back."""

    item: Item
    status: Status
    message: str
    seen: str | None = None
    # `seen` is the item in other words, rather than talk about it.
    comparable: bool = True

    @property
    def is_fault(self) -> bool:
        """A goal or a decision may be left out or reworded, but not altered."""
        if self.item.required:
            return self.status is not Status.VERBATIM
        return self.status is Status.ALTERED


def repeated(item: Item, seen: str | None = None) -> Recall:
    return Recall(item, Status.VERBATIM, "repeated word for word", seen)


class Comment(Struct, frozen=True):
    """The agent's own words, and the item that they are about where that can be told."""

    text: str
    item: Item | None = None


class Recital(Struct, frozen=True):
    # One for each item of the rulebook, in its order.
    recalls: list[Recall]
    # Entries listed as rules that neither the handoff nor any other known source holds.
    invented: list[str] = []
    # The entries under Changes.
    divergences: list[Comment] = []
    # Prose that drift cannot judge.
    remarks: list[Comment] = []
    # The roles under which the reply lists rules, and those of all its headings and labels.
    listed_roles: Roles = NO_ROLES
    heading_roles: Roles = NO_ROLES
    # How many entries carry a status, such as "done".
    statuses: int = 0

    @property
    def faults(self) -> list[Recall]:
        return [recall for recall in self.recalls if recall.is_fault]

    @property
    def passes(self) -> bool:
        """The agent still has every rule. What it adds to them is reported, but reciting again would not mend it."""
        return not self.faults

    @property
    def recited(self) -> list[str]:
        """The texts of the items that a retry may leave out."""
        return [recall.item.text for recall in self.recalls if recall.status is Status.VERBATIM]
