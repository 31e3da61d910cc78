"""Judges each sentence that is no rule: it passes as framing, takes a rule back, or is a remark."""

from collections.abc import Sequence

from handoff_drift.handoff.handoff import HEADINGS, REQUIRED_KINDS
from handoff_drift.outline.screen.labels import is_changes
from handoff_drift.recall.match.wording import Wording
from handoff_drift.recall.prose.echoes import HandoffEchoes
from handoff_drift.recall.prose.framing import FramingReader
from handoff_drift.recall.prose.references import References
from handoff_drift.recall.prose.retractions import Retractions
from handoff_drift.recall.recital import Comment
from handoff_drift.words.lexicon import words
from handoff_drift.words.roles import Roles
from handoff_drift.words.sentences import head, sentences
from handoff_drift.words.tables.structure import Role

# The headings that drift itself asks for. Most replies have no others, and need no reading of their words.
_ASKED_FOR = frozenset(words(HEADINGS[Role(kind)]) for kind in REQUIRED_KINDS)


class ProseJudge:
    def __init__(
        self, wordings: Sequence[Wording], references: References, framing: FramingReader, echoes: HandoffEchoes
    ) -> None:
        self.wordings = wordings
        self.references = references
        self.framing = framing
        self.echoes = echoes
        self.retractions = Retractions(wordings, references)
        self.remarks: list[Comment] = []
        # The sentence that takes back each item, by the item's index.
        self.taken_back: dict[int, str] = {}

    def take(self, text: str, beside: Sequence[int] = (), above: Sequence[int] = (), shown: str = "") -> None:
        """`beside` holds the rules that its place ties it to, and `above` all those recited before it."""
        unread: list[str] = []
        about: list[int] = []
        for sentence in self.unrecognised(text, beside):
            retracted = self.retractions.find(sentence, beside, about[-1:] or above)
            self.taken_back |= dict.fromkeys(retracted, shown or sentence)
            if not retracted:
                unread.append(sentence)
                about += self.references.find(sentence)
        if unread:
            self._remark(shown or " ".join(unread), [*beside, *about])

    def take_opening(self, text: str) -> None:
        """For prose above the first rule."""
        self.take(" ".join(sentence for sentence in sentences(text) if not self.framing.is_opener(sentence)))

    def take_heading(self, text: str, roles: Roles, below: Sequence[int]) -> None:
        if is_changes(text):
            self.take(text.removeprefix(head(text)))
            return
        if words(text) in _ASKED_FOR:
            return
        if self.framing.is_harmless_heading(text, roles, below) or self.echoes.holds(text):
            return
        # Above no rule it is merely talk.
        if not below and not self.unrecognised(text):
            return
        if retracted := self.retractions.find(text, below, below):
            self.taken_back |= dict.fromkeys(retracted, text)
        else:
            self._remark(text, self.references.singled_out(text) or below or self.references.find(text))

    def unrecognised(self, text: str, beside: Sequence[int] = ()) -> list[str]:
        said = (sentence for sentence in sentences(text) if words(sentence))
        return [one for one in said if not self.framing.is_harmless(one, beside) and not self.echoes.holds(one)]

    def _remark(self, text: str, about: Sequence[int]) -> None:
        self.remarks.append(Comment(text, self.wordings[about[0]].item if about else None))
