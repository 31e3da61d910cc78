"""The parts of a conversation that outlive a compaction, whether a hook or a transcript shows them."""

from enum import StrEnum

# Stands where pasted text was taken out of a message.
PASTE = "[pasted text]"


class Voice(StrEnum):
    # The person: a message; an answer to the agent's question; a note on a plan or on a tool call.
    MESSAGE = "message"
    ANSWER = "answer"
    NOTE = "note"
    # A plan that the agent proposed, on a host that drops it at a compaction.
    PLAN = "plan"
    # The person approved the last plan, or the one in the file that the text names.
    APPROVAL = "approval"
    # Another hook kept a message from the model, perhaps for a secret in it. It has no text.
    BLOCKED = "blocked"
    # A prompt that the agent scheduled. It will arrive looking like a message.
    SCHEDULED = "scheduled"
    # The summary of a compaction that is under way.
    SUMMARY = "summary"


class Utterance:
    """A plain class, since the hook on each message cannot afford to import `dataclasses`."""

    def __init__(self, voice: Voice, text: str, question: str = "", size: int = 0) -> None:
        self.voice = voice
        self.text = text
        # What an answer answers.
        self.question = question
        # In bytes, before drift took anything out.
        self.size = size or len(text.encode(errors="replace"))

    @property
    def is_typed(self) -> bool:
        return self.voice in (Voice.MESSAGE, Voice.ANSWER, Voice.NOTE)
