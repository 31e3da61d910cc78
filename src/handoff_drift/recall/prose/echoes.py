"""Text that a reply only repeats: from the rest of the handoff, the standing instructions or the user."""

from collections import defaultdict
from functools import cached_property

from handoff_drift.handoff.handoff import Handoff
from handoff_drift.recall.explain.difference import differences
from handoff_drift.recall.explain.facts import Aspect
from handoff_drift.recall.match.statements import read_statements
from handoff_drift.recall.match.stems import stems
from handoff_drift.recall.match.wording import wordings
from handoff_drift.recall.prose.references import distinctive
from handoff_drift.recall.prose.vocabulary import read_vocabulary
from handoff_drift.words.lexicon import words
from handoff_drift.words.sentences import sentences
from handoff_drift.words.tables.meaning import DENIALS, MEANING

# The share of an entry's words that a passage of another source must hold.
_HELD = 0.6
_MOST_PASSAGES = 50
_LONGEST_PASSAGE = 2_000


class HandoffEchoes:
    def __init__(self, handoff: Handoff) -> None:
        self.handoff = handoff

    def holds(self, text: str) -> bool:
        """Whether each sentence of the text is one of the handoff's, outside its rules."""
        if not self._words.issuperset(words(text)):
            return False
        return all(words(sentence) in self._sentences for sentence in sentences(text))

    @cached_property
    def _words(self) -> frozenset[str]:
        """Most texts fail on their words alone, and spare the handoff a second reading."""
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


class OtherSources:
    """People give a rule in passing, and the agent tidies it up, so most of the words are enough."""

    def __init__(self, texts: list[str]) -> None:
        self.texts = texts

    def holds(self, entry: str) -> bool:
        # "(from CLAUDE.md)" and the like are the agent's addition.
        wanted = stems(" ".join(read_vocabulary(entry).unknown)) & distinctive(entry) or distinctive(entry)
        shared: dict[str, int] = defaultdict(int)
        for stem in sorted(wanted):
            for passage in self._holding.get(stem, ()):
                shared[passage] += 1
        likely = sorted((passage for passage, count in shared.items() if count >= _HELD * len(wanted)), key=len)
        return any(_agrees(passage, entry) for passage in likely[:_MOST_PASSAGES])

    @cached_property
    def _holding(self) -> dict[str, list[str]]:
        holding = defaultdict(list)
        for passage in dict.fromkeys(passage for text in self.texts for passage in _passages(text)):
            for stem in stems(passage):
                holding[stem].append(passage)
        return holding


def _passages(text: str) -> list[str]:
    """Each sentence, line and paragraph: a rule may be wrapped, or stand under "Never:"."""
    paragraphs = [paragraph[:_LONGEST_PASSAGE] for paragraph in text.split("\n\n")]
    lines = [line[:_LONGEST_PASSAGE] for line in text.split("\n")]
    return [*paragraphs, *lines, *(sentence for line in lines for sentence in sentences(line))]


def _agrees(passage: str, entry: str) -> bool:
    """The entry may not bring a number of its own, or be the opposite of a passage that says no more than it."""
    if any(found.aspect is Aspect.NUMBER and found.now for found in differences(passage, entry)):
        return False
    is_flipped = bool(MEANING.tags(passage) & DENIALS) != bool(MEANING.tags(entry) & DENIALS)
    return not is_flipped or not distinctive(passage) <= distinctive(entry)
