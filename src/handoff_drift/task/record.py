from typing import Literal

from msgspec import Struct

from handoff_drift.recall.audit import Audit

RecitationResult = Literal[
    "passed", "passed with changes", "passed with a remark", "failed", "hold lifted", "not given"
]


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
    # Calls that went ahead against an unpinned ban, after one refusal, with no one there to ask.
    overridden: int = 0
    # Findings that Stop has raised, so that none is raised twice.
    raised: list[str] = []

    def approves(self, path: str) -> bool:
        return any(path == allowed or path.startswith(f"{allowed}/") for allowed in self.approved)

    @property
    def hold_was_lifted(self) -> bool:
        """And no recitation has passed since."""
        outcomes = [entry.result for entry in self.recitations if entry.result not in ("failed", "not given")]
        return outcomes[-1:] == ["hold lifted"]

    @property
    def is_unconfirmed(self) -> bool:
        """Nothing shows that the agent has the rules, and something shows that it may not."""
        summary_lost_rules = any(audit.status != "kept" for audit in self.audit or ())
        return self.hold_was_lifted or (summary_lost_rules and not self.restored)
