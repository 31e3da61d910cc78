from typing import Literal

from msgspec import Struct

from handoff_drift.recall.audit import Audit

RecitationResult = Literal["passed", "failed", "hold lifted", "not given"]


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
    # Findings that Stop has raised, so that none is raised twice.
    raised: list[str] = []
