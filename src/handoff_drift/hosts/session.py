from msgspec import Struct

from handoff_drift.recall.message import Message


class Session(Struct):
    """What a transcript shows."""

    compactions: int = 0
    context_tokens: int | None = None
    window: int | None = None
    rereads: list[str] = []
    # The last summary; None where there is none, or the host encrypts it.
    summary: str | None = None
    # The agent's own messages since the last compaction, oldest first.
    messages: list[Message] = []
