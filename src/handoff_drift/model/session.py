from typing import Literal

from msgspec import Struct


class Message(Struct, frozen=True, gc=False):
    text: str
    # Given to `drift recite`, not said in the conversation.
    recite: bool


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


class Audit(Struct, frozen=True):
    item: str
    line: int
    status: Literal["kept", "altered", "lost"]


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
