"""The hooks' record of a task, as it is stored."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

from handoff_drift.recall.audit import Audit, Fate


class RecitationResult(StrEnum):
    PASSED = "passed"
    # The rules were right, and the agent named a change or remarked on one of them.
    WITH_CHANGES = "passed with changes"
    WITH_REMARK = "passed with a remark"
    FAILED = "failed"
    HOLD_LIFTED = "hold lifted"
    NOT_GIVEN = "not given"

    @property
    def confirms(self) -> bool:
        return self in (self.PASSED, self.WITH_CHANGES, self.WITH_REMARK)


class Recitation(Struct, frozen=True):
    at: str
    result: RecitationResult


class Record(Struct, kw_only=True):
    """What the hooks saw of one task. It holds no text from the conversation."""

    version: Literal[1]
    # The required items, which tie the record to its task where there is no pin.
    items: list[str] = []
    compactions: int = 0
    context_tokens: int | None = None
    window: int | None = None
    # Of the last summary; None where the host did not show it.
    audit: list[Audit] | None = None
    recitations: list[Recitation] = []
    # Since the last compaction, a brief has held every rule or a recitation has passed.
    restored: bool = True
    # The items that the agent named under Changes; "" where no item could be told.
    diverged: list[str] = []
    # The protected files and folders that the user allowed when a hook asked.
    approved: list[str] = []
    # To let the agent change a file is not to let it delete the file.
    approved_deletions: list[str] = []
    # Calls that went ahead against an unpinned ban, after one refusal, with no one there to ask.
    overridden: int = 0

    def approves(self, path: str, is_deleted: bool) -> bool:
        approved = self.approved_deletions if is_deleted else self.approved
        return any(path == allowed or path.startswith(f"{allowed}/") for allowed in approved)

    @property
    def hold_was_lifted(self) -> bool:
        """And no recitation has passed since."""
        for recitation in reversed(self.recitations):
            if recitation.result.confirms:
                return False
            if recitation.result is RecitationResult.HOLD_LIFTED:
                return True
        return False

    @property
    def is_unconfirmed(self) -> bool:
        """Nothing shows that the agent has the rules, and something shows that it may not."""
        summary_lost_rules = any(audit.status != Fate.KEPT for audit in self.audit or ())
        return self.hold_was_lifted or (summary_lost_rules and not self.restored)
