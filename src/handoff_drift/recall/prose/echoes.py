"""Text that a reply only repeats from the rest of the handoff."""

from functools import cached_property

from handoff_drift.handoff.handoff import Handoff
from handoff_drift.recall.match.statements import read_statements
from handoff_drift.recall.match.wording import wordings
from handoff_drift.words.lexicon import words
from handoff_drift.words.sentences import sentences


class HandoffEchoes:
    def __init__(self, handoff: Handoff) -> None:
        self.handoff = handoff

    def holds(self, text: str) -> bool:
        """Whether each sentence of the text is one of the handoff's, outside its rules."""
        return self.has_words_of(text) and all(words(sentence) in self._sentences for sentence in sentences(text))

    def has_words_of(self, text: str) -> bool:
        """Most texts fail this, and spare the handoff a second reading."""
        return self._words.issuperset(words(text))

    @cached_property
    def _words(self) -> frozenset[str]:
        texts = [self.handoff.source, *self.handoff.other_entries]
        return frozenset(word for text in texts for line in text.split("\n") for word in words(line))

    @cached_property
    def _sentences(self) -> set[tuple[str, ...]]:
        """The handoff is read as if it were the reply, so that both are cut at the same places."""
        handoff = self.handoff
        texts = [*handoff.other_entries, *handoff.labels]
        for statement in read_statements(handoff.source, wordings(handoff.items), handoff):
            texts += statement.comments if statement.is_exact else [statement.text, *statement.comments]
        return {(), *(words(sentence) for text in texts for sentence in sentences(text))}
