"""One message of the agent."""

from msgspec import Struct


class Message(Struct, frozen=True, gc=False):
    text: str
    # Given to `drift recite`, not said in the conversation.
    recite: bool
