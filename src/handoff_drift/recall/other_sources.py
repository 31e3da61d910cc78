"""Rules that the handoff lacks, but the standing instructions or the user's messages hold."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from handoff_drift.recall.explain.difference import differences
from handoff_drift.recall.explain.facts import Aspect
from handoff_drift.recall.match.stems import ideas
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.choices import read_choice
from handoff_drift.words.denials import denies
from handoff_drift.words.sentences import ends_in_colon, sentences, split_label

# People give a rule in passing, and the agent tidies it up, so this share of its words is enough.
_HELD = 0.7
_MOST_PASSAGES = 50
_LONGEST_PASSAGE = 2_000
_ENTRY_START = lazy_pattern(r"\n(?=\s*(?:\n|[-*+#]|\d+[.)] ))")


class OtherSources:
    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = texts

    def holds(self, entry: str) -> bool:
        """The agent may add where the rule is from, as a label before it or in place of a reason."""
        forms = {entry, read_choice(entry).approach, split_label(entry)[1]}
        return any(self._holds(form) for form in forms if form == entry or len(ideas(form)) > 1)

    def _holds(self, rule: str) -> bool:
        wanted = ideas(rule)
        shared = Counter(passage for idea in wanted for passage in self._holding.get(idea, ()))
        likely = sorted((len(passage), passage) for passage, count in shared.items() if count >= _HELD * len(wanted))
        return any(_agrees(passage, rule) for _, passage in likely[:_MOST_PASSAGES])

    @cached_property
    def _holding(self) -> dict[str, list[str]]:
        holding = defaultdict(list)
        for passage in dict.fromkeys(passage for text in self.texts for passage in _passages(text)):
            for idea in ideas(passage):
                holding[idea].append(passage)
        return holding


def _passages(text: str) -> Iterator[str]:
    """Each sentence, and each entry under its heading or lead-in, which may be "Never:"."""
    lead = ""
    for entry in _ENTRY_START.split(text):
        yield from (sentence[:_LONGEST_PASSAGE] for sentence in sentences(entry))
        yield f"{lead} {entry}"[:_LONGEST_PASSAGE]
        if ends_in_colon(entry.rstrip()) or entry.lstrip().startswith("#"):
            lead = entry


def _agrees(passage: str, rule: str) -> bool:
    """The rule may not bring a number or a denial of its own, nor drop the denial from a passage that says no more."""
    if any(found.aspect is Aspect.NUMBER and found.now for found in differences(passage, rule)):
        return False
    if denies(rule):
        return denies(passage)
    return not denies(passage) or not ideas(passage) <= ideas(rule)
