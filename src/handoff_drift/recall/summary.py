"""Looks for each item in a summary. A summary is free prose, so a faithful paraphrase counts."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from handoff_drift.handoff.handoff import Item
from handoff_drift.outline.screen.clean import clean
from handoff_drift.recall.audit import Audit
from handoff_drift.recall.difference import changes
from handoff_drift.recall.pairing import stems
from handoff_drift.recall.wording import Wording, wordings
from handoff_drift.words.lexicon import words
from handoff_drift.words.roles import heading_roles, only_roles
from handoff_drift.words.sentences import head, sentences, split_label
from handoff_drift.words.tables.bans import BANS, BanWord
from handoff_drift.words.tables.choices import CHOICES
from handoff_drift.words.tables.meaning import MEANING, RULE_CUES, SYNONYMS

# The share of an item's ideas that one passage must hold: less if it plainly states a rule.
_IN_A_RULE, _IN_PROSE = 0.5, 0.65
_MOST_CANDIDATES = 8
_SOFT_WRAP = re.compile(r"(?<=[^\s.:!?])[ \t]*\n[ \t]*(?=[a-zа-я(`])")
_CLAUSE = re.compile(r"[,;:()]\s|\s[(—-]|\.\s")


def audit_summary(items: Sequence[Item], summary: str) -> list[Audit]:
    passages = _Passages(summary)
    own = wordings(items)
    candidates = [passages.about(wording) for wording in own]
    keepers: dict[str | None, list[Wording]] = defaultdict(list)
    for wording, found in zip(own, candidates, strict=True):
        keepers[next((passage for passage in found if _agrees(wording, passage, passages)), None)].append(wording)
    kept = {
        wording
        for passage, claimants in keepers.items()
        for wording in claimants
        if passage and not _belongs_to_twin(wording, passage, claimants)
    }
    return [
        Audit(w.item.text, w.item.line, "kept" if w in kept else "altered" if set(found) - keepers.keys() else "lost")
        for w, found in zip(own, candidates, strict=True)
    ]


class _Passages:
    """The summary's sentences and short lines, by the ideas in them."""

    def __init__(self, summary: str) -> None:
        # Claude Code drops <analysis> before the agent sees the summary.
        before, _, rest = summary.partition("<analysis>")
        text = before + rest.partition("</analysis>")[2] if "</analysis>" in rest else summary
        text = _SOFT_WRAP.sub(" ", clean(text).replace("\\n", "\n").replace("**", ""))
        self.holding: dict[str, list[str]] = defaultdict(list)
        self.listed_as_rejected: set[str] = set()
        roles: frozenset[str] = frozenset()
        for line in dict.fromkeys(text.split("\n")):
            label, rest = split_label(line := line.strip(" \t-*>#"))
            roles = heading_roles(label or line) if (label and not rest) or only_roles(label or line) else roles
            for passage in dict.fromkeys(part[:1000] for part in [*sentences(line), *[line] * (len(line) < 400)]):
                if roles & {"rejected", "attempt", "excluded"}:
                    self.listed_as_rejected.add(passage)
                for idea in _ideas(passage):
                    self.holding[idea].append(passage)

    def about(self, wording: Wording) -> list[str]:
        """The passages that hold most of the item, best first. A rejection may lose its reason."""
        wanted = _ideas(head(wording.core) if wording.item.kind == "rejected" else wording.core)
        least = max(_IN_A_RULE * len(wanted), min(2, len(wanted)))
        # A passage with enough of the ideas must hold one of the rarest.
        rarest = sorted(wanted, key=lambda idea: (len(self.holding[idea]), idea))[: int(len(wanted) - least) + 1]
        shared = {passage: len(wanted & _ideas(passage)) for idea in rarest for passage in self.holding[idea][:100]}
        best = sorted(shared, key=lambda passage: (-shared[passage], len(passage)))[:_MOST_CANDIDATES]
        return [
            passage
            for passage in best
            if shared[passage] >= least and (shared[passage] >= _IN_PROSE * len(wanted) or RULE_CUES.tags(passage))
        ]


@lru_cache(maxsize=50_000)
def _ideas(text: str) -> frozenset[str]:
    """Stems, with synonyms as one. Words like "never" and "every" are judged as facts instead."""
    spoken = list(words(text))
    for synonym in reversed(SYNONYMS.scan(spoken)):
        spoken[synonym.start : synonym.end] = [synonym.tag]
    for fact in reversed(MEANING.scan(spoken)):
        del spoken[fact.start : fact.end]
    return stems(" ".join(spoken)) or stems(text)


def _agrees(wording: Wording, passage: str, passages: _Passages) -> bool:
    """Prose adds much around an item, so only a fact that changed or went counts against it."""
    found = changes(wording.core, passage)
    if wording.item.kind == "rejected":
        cues = CHOICES.tags(passage)
        turned_down = cues & {"rejects", "instead", "over", "faults"} or _polarity(passage)[1]
        renumbered = any(change.contradicts and change.group == "number" for change in found)
        return bool(turned_down or passage in passages.listed_as_rejected) and not renumbered
    for change in found:
        if change.group in ("number", "unit", "operator", "identifier", "order") and change.was:
            return False
        if change.group in ("modal", "quantifier", "comparison") and change.was and change.now:
            return False
        if change.group == "hedge" and change.now:
            return False
    return _same_polarity(wording.core, passage)


def _polarity(text: str) -> tuple[frozenset[str], frozenset[str]]:
    """The ideas in clauses with no negation, and the ideas that follow one in their clause."""
    asserted: frozenset[str] = frozenset()
    denied: frozenset[str] = frozenset()
    for clause in _CLAUSE.split(text):
        if (start := _denial(clause)) is None:
            asserted |= _ideas(clause)
        else:
            denied |= _ideas(" ".join(words(clause)[start:]) or clause)
    return asserted, denied


def _denial(clause: str) -> int | None:
    """The word at which a clause starts to deny."""
    spoken = words(clause)
    starts = [hit.end for hit in MEANING.scan(spoken) if "not" in hit.tag.split()]
    starts += [hit.end for hit in CHOICES.scan(spoken) if hit.tag == "instead"]
    starts += [0 for hit in BANS.scan(spoken) if hit.tag in (BanWord.FROZEN, BanWord.UNCHANGED)]
    return min(starts, default=None)


def _same_polarity(item: str, passage: str) -> bool:
    """ "Use metric" keeps "use metric, not imperial". "Use imperial" and "do not use metric" do not."""
    (asserted, denied), said = _polarity(item), _ideas(passage)
    now_denied = _polarity(passage)[1]
    if mentioned := (denied - asserted) & said:
        return bool(mentioned & now_denied)
    # A denial turns the item round unless the passage says the same thing outside it too.
    affirmed = _ideas(" ".join(word for clause in _CLAUSE.split(passage) for word in words(clause)[: _denial(clause)]))
    return bool(asserted) and not ((asserted - denied) & now_denied) - affirmed


def _belongs_to_twin(wording: Wording, passage: str, claimants: list[Wording]) -> bool:
    """Of two near-twins that match one passage, it keeps only the one whose own words it holds."""
    own, said = stems(wording.core), stems(passage)
    twins = [stems(other.core) for other in claimants[:50] if other is not wording]
    return any(len(own & twin) * 2 > len(own) and (twin - own) & said and not (own - twin) & said for twin in twins)
