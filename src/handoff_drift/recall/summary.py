"""Looks for each item in a summary. A summary is free prose, so a faithful paraphrase counts."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from handoff_drift.handoff.handoff import Item, Kind
from handoff_drift.outline.screen.characters import clean
from handoff_drift.recall.audit import Audit, Fate
from handoff_drift.recall.explain.difference import differences
from handoff_drift.recall.explain.facts import Aspect
from handoff_drift.recall.match.stems import ideas, stems
from handoff_drift.recall.match.wording import Wording, wordings
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.choices import read_choice
from handoff_drift.words.lexicon import words
from handoff_drift.words.roles import NO_ROLES, REJECTION_ROLES, heading_roles, only_roles
from handoff_drift.words.sentences import sentences, split_label
from handoff_drift.words.tables.bans import BANS, BanWord
from handoff_drift.words.tables.choices import CHOICES, ChoiceCue
from handoff_drift.words.tables.meaning import DENIALS, MEANING, RULE_CUES
from handoff_drift.words.tables.structure import Role

# The share of an item's ideas that one passage must hold: less if it plainly states a rule.
_IN_A_RULE, _IN_PROSE = 0.5, 0.65
_MOST_CANDIDATES, _MOST_HOLDERS, _MOST_TWINS = 8, 100, 50
_LONGEST_PASSAGE, _LONGEST_WHOLE_LINE = 1_000, 400
# These must be kept as they are. The others may go, but not change.
_EXACT = {Aspect.NUMBER, Aspect.UNIT, Aspect.OPERATOR, Aspect.IDENTIFIER, Aspect.ORDER}
_LOOSE = {Aspect.MODAL, Aspect.QUANTIFIER, Aspect.COMPARISON}
_SOFT_WRAP = lazy_pattern(r"(?<=[^\s.:!?])[ \t]*\n[ \t]*(?=[a-zа-я(`])")
_CLAUSE = lazy_pattern(r"[,;:()]\s|\s[(—-]|\.\s")


def audit_summary(items: Sequence[Item], summary: str) -> list[Audit]:
    passages = _Passages(summary)
    own = wordings(items)
    candidates = [passages.about(wording) for wording in own]
    claimants: dict[str, list[Wording]] = defaultdict(list)
    for wording, found in zip(own, candidates, strict=True):
        if keeper := next((passage for passage in found if _agrees(wording, passage, passages)), None):
            claimants[keeper].append(wording)
    kept = {
        wording
        for passage, rivals in claimants.items()
        for wording in rivals
        if not _belongs_to_twin(wording, passage, rivals)
    }
    audits = []
    for wording, found in zip(own, candidates, strict=True):
        fate = Fate.LOST
        if wording in kept:
            fate = Fate.KEPT
        elif set(found) - claimants.keys():
            fate = Fate.ALTERED
        audits.append(Audit(wording.item.text, wording.item.line, fate))
    return audits


class _Passages:
    """The summary's sentences and short lines, by the ideas in them."""

    def __init__(self, summary: str) -> None:
        # Claude Code drops <analysis> before the agent sees the summary.
        before, _, rest = summary.partition("<analysis>")
        text = before + rest.partition("</analysis>")[2] if "</analysis>" in rest else summary
        text = _SOFT_WRAP.sub(" ", clean(text).replace("\\n", "\n").replace("**", ""))
        self.holding: dict[str, list[str]] = defaultdict(list)
        self.listed_as_rejected: set[str] = set()
        roles = NO_ROLES
        for source in dict.fromkeys(text.split("\n")):
            line = source.strip(" \t-*>#")
            label, rest = split_label(line)
            if (label and not rest) or only_roles(label or line):
                roles = heading_roles(label or line)
            parts = [*sentences(line), line] if len(line) < _LONGEST_WHOLE_LINE else sentences(line)
            for passage in dict.fromkeys(part[:_LONGEST_PASSAGE] for part in parts):
                if roles & (REJECTION_ROLES | {Role.EXCLUDED}):
                    self.listed_as_rejected.add(passage)
                for idea in ideas(passage):
                    self.holding[idea].append(passage)

    def about(self, wording: Wording) -> list[str]:
        """The passages that hold most of the item, best first. A rejection may lose its reason."""
        is_rejection = wording.item.kind == Kind.REJECTED
        wanted = ideas(read_choice(wording.core).approach if is_rejection else wording.core)
        least = max(_IN_A_RULE * len(wanted), min(2, len(wanted)))
        # A passage with enough of the ideas must hold one of the rarest.
        rarest = sorted(wanted, key=lambda idea: (len(self.holding[idea]), idea))[: int(len(wanted) - least) + 1]
        holders = (passage for idea in rarest for passage in self.holding[idea][:_MOST_HOLDERS])
        shared = {passage: len(wanted & ideas(passage)) for passage in holders}
        best = sorted(shared, key=lambda passage: (-shared[passage], len(passage)))[:_MOST_CANDIDATES]
        return [
            passage
            for passage in best
            if shared[passage] >= least and (shared[passage] >= _IN_PROSE * len(wanted) or RULE_CUES.tags(passage))
        ]


def _agrees(wording: Wording, passage: str, passages: _Passages) -> bool:
    """Prose adds much around an item, so only a fact that changed or went counts against it."""
    found = differences(wording.core, passage)
    if wording.item.kind == Kind.REJECTED:
        turned_down = read_choice(passage).objects or _polarity(passage).denied
        renumbered = any(difference.contradicts and difference.aspect is Aspect.NUMBER for difference in found)
        return bool(turned_down or passage in passages.listed_as_rejected) and not renumbered
    for difference in found:
        if difference.aspect in _EXACT and difference.was:
            return False
        if difference.aspect in _LOOSE and difference.contradicts:
            return False
        if difference.aspect is Aspect.HEDGE and difference.now:
            return False
    return _same_polarity(wording.core, passage)


class _Polarity(Struct, frozen=True):
    # The ideas in clauses with no negation, and the ideas that follow one in their clause.
    asserted: frozenset[str]
    denied: frozenset[str]


def _polarity(text: str) -> _Polarity:
    asserted: frozenset[str] = frozenset()
    denied: frozenset[str] = frozenset()
    for clause in _CLAUSE.split(text):
        if (start := _denial(clause)) is None:
            asserted |= ideas(clause)
        else:
            denied |= ideas(" ".join(words(clause)[start:]) or clause)
    return _Polarity(asserted, denied)


def _denial(clause: str) -> int | None:
    """The word at which a clause starts to deny."""
    spoken = words(clause)
    starts = [hit.end for hit in MEANING.scan(spoken) if hit.tag in DENIALS]
    starts += [hit.end for hit in CHOICES.scan(spoken) if hit.tag is ChoiceCue.INSTEAD]
    starts += [0 for hit in BANS.scan(spoken) if hit.tag in (BanWord.FROZEN, BanWord.UNCHANGED)]
    return min(starts, default=None)


def _same_polarity(item: str, passage: str) -> bool:
    """The rule "use metric, not imperial" is kept by "use metric", and not by "do not use metric"."""
    own, now_denied = _polarity(item), _polarity(passage).denied
    if mentioned := (own.denied - own.asserted) & ideas(passage):
        return bool(mentioned & now_denied)
    # A denial turns the item round unless the passage says the same thing outside it too.
    affirmed = ideas(" ".join(word for clause in _CLAUSE.split(passage) for word in words(clause)[: _denial(clause)]))
    turned_round = ((own.asserted - own.denied) & now_denied) - affirmed
    return bool(own.asserted) and not turned_round


def _belongs_to_twin(wording: Wording, passage: str, claimants: list[Wording]) -> bool:
    """Of two near-twins that match one passage, it keeps only the one whose own words it holds."""
    own, said = stems(wording.core), stems(passage)
    twins = [stems(other.core) for other in claimants[:_MOST_TWINS] if other is not wording]
    return any(len(own & twin) * 2 > len(own) and (twin - own) & said and not (own - twin) & said for twin in twins)
