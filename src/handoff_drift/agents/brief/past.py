"""The conversation so far, as the brief needs it: what the person said, and which of that the agent still has."""

from collections.abc import Sequence

from msgspec import Struct

from handoff_drift.hosts.utterance import PASTE, Utterance, Voice
from handoff_drift.text.safe import printable, shortened

# A shorter message, such as "go on", may be in a summary by chance.
_SHORTEST_QUOTE = 16
_LONGEST_QUESTION = 200


class PastMessage(Struct, frozen=True):
    text: str
    # Stands before the words, and says what they reply to.
    label: str = ""
    # The host or the summary kept it word for word.
    in_context: bool = False


class Past(Struct, frozen=True):
    messages: Sequence[PastMessage] = ()
    # The approved plan, where the host drops it.
    plan: str = ""
    # Some of the conversation was never read.
    has_gap: bool = False

    @property
    def lost(self) -> list[PastMessage]:
        return [message for message in self.messages if not message.in_context]

    @property
    def has_pastes(self) -> bool:
        return any(PASTE in message.text for message in self.lost)


def past_messages(utterances: Sequence[Utterance], summary: str, kept_bytes: int) -> list[PastMessage]:
    """`kept_bytes` is how much of the newest messages the host itself keeps."""
    summary = " ".join(summary.split())
    messages = []
    for utterance in reversed(utterances):
        if not utterance.is_typed:
            continue
        in_context = False
        if utterance.voice is Voice.MESSAGE:
            kept_bytes -= utterance.size
            words = " ".join(utterance.text.split())
            in_context = kept_bytes >= 0 or (len(words) >= _SHORTEST_QUOTE and words in summary)
        messages.append(PastMessage(printable(utterance.text), _label(utterance), in_context))
    return messages[::-1]


def _label(utterance: Utterance) -> str:
    if utterance.voice is Voice.ANSWER:
        question = printable(" ".join(utterance.question.split()))
        return f'[asked "{shortened(question, _LONGEST_QUESTION)}"] '
    if utterance.voice is Voice.NOTE:
        return "[on a plan or a tool call] "
    return ""
