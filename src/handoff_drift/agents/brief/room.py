"""Counts what still fits in a message to the agent."""

from handoff_drift.hosts.events import Limit

_BLANK_LINE = "\n\n"


class Room:
    """What is left of a host's limit."""

    def __init__(self, limit: Limit) -> None:
        self.encoding, self.left = limit.encoding, limit.size

    def size(self, text: str) -> int:
        return len(text.encode(self.encoding, "replace"))

    def fits(self, *paragraphs: str) -> bool:
        return sum(self.size(paragraph + _BLANK_LINE) for paragraph in paragraphs if paragraph) <= self.left

    def reserve(self, paragraph: str) -> None:
        """For what goes in whatever else does."""
        self.left -= self.size(paragraph + _BLANK_LINE)

    def take(self, text: str) -> bool:
        if self.size(text) > self.left:
            return False
        self.left -= self.size(text)
        return True

    def take_paragraph(self, paragraph: str) -> bool:
        return self.take(paragraph + _BLANK_LINE)


def joined(*paragraphs: str) -> str:
    return _BLANK_LINE.join(filter(None, paragraphs))
