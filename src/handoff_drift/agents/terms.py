"""The task as the hooks give it to an agent."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from handoff_drift.handoff.handoff import Handoff, Item
from handoff_drift.recall.rulebook import NO_HANDOFF, Rulebook

if TYPE_CHECKING:
    from handoff_drift.task.task import Task


class Terms(Struct, frozen=True, kw_only=True):
    handoff: str
    items: list[Item]
    # The handoff's wording of an item, after the item's index, where it differs from the pin's.
    other_wordings: list[tuple[int, Item]] = []
    # The indexes of pinned items that the handoff no longer has.
    dropped: list[int] = []
    parsed: Handoff = NO_HANDOFF
    next_step: str = ""
    test_command: str | None = None

    @property
    def rulebook(self) -> Rulebook:
        return Rulebook(self.items, self.parsed, dict(self.other_wordings))

    def rulebook_for_retry(self, recited: Collection[str]) -> Rulebook:
        return replace(self.rulebook, items=self.outstanding(recited), other_wordings={})

    def outstanding(self, recited: Collection[str]) -> list[Item]:
        """All the rules again where each was right, and the fault lay in a goal or a decision."""
        done = set(recited)
        required = [item for item in self.items if item.required]
        return [item for item in required if item.text not in done] or required


def terms_of(task: "Task") -> Terms | None:
    """None with neither a pin nor a handoff with items."""
    if not task.required:
        return None
    changes = {change.old.text: change.new for change in task.term_changes if change.old}
    differing = {at: changes[item.text] for at, item in enumerate(task.items) if item.text in changes}
    return Terms(
        handoff=task.handoff.path,
        items=task.items,
        other_wordings=[(at, new) for at, new in differing.items() if new],
        dropped=[at for at, new in differing.items() if new is None],
        parsed=task.handoff,
        next_step=" ".join(task.handoff.next_steps[:3]),
        test_command=task.test_command,
    )
