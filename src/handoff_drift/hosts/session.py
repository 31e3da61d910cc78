"""A transcript as it was read, in no host's terms."""

from msgspec import Struct

from handoff_drift.hosts.utterance import Utterance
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
    # The person's side of the whole conversation, and the plans put to them, oldest first.
    utterances: list[Utterance] = []

    @property
    def typed(self) -> list[str]:
        return [utterance.text for utterance in self.utterances if utterance.is_typed]
