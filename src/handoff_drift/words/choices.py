"""The code that a rejected entry rules out: not its reason, and not the side that was chosen."""

import re
from functools import lru_cache

from handoff_drift.words.roles import only_roles
from handoff_drift.words.sentences import CODE_SPAN, head, label_kind, mask_code, sentences, split_label
from handoff_drift.words.tables.choices import CHOICES
from handoff_drift.words.tables.files import FILE_WORDS
from handoff_drift.words.tables.talk import HEDGES

_SHORTEST = 3
_CLAUSE = re.compile(r"(?<=\S)\s+—\s+(?=[^:`—]{1,30}:)")


@lru_cache(maxsize=10_000)
def rejected_code(text: str) -> list[str]:
    parts = [part for sentence in _sentences(text) for part in _CLAUSE.split(sentence)]
    statements = [part for part in parts if not label_kind(part)]
    explicit = [part for part in statements if _rejects(part)]
    approaches = [_rejected_side(part) for part in explicit]
    if statements and not any(CODE_SPAN.search(approach) for approach in approaches):
        # "`X`. Rejected because it is slow" names the approach first.
        chooses = CHOICES.tags(mask_code(statements[0])) & {"picks", "chooses"}
        approaches += [] if explicit and chooses else [_rejected_side(statements[0])]
    spans = (span for approach in approaches for span in _new_code(approach))
    return list(dict.fromkeys(span for span in spans if len(span) >= _SHORTEST))


def names_a_loser(masked: str) -> bool:
    """As "rejected X", "Y instead of X" and "chose Y over X" do."""
    cues = CHOICES.tags(masked)
    return bool(cues & {"rejects", "instead"}) or {"picks", "over"} <= cues


def contrast_at(approach: str) -> int | None:
    """Where the loser starts in "Use X, not Y"."""
    commas = (comma.end() for comma in re.finditer(", ", approach))
    at = next((at for at in commas if CHOICES.opening(approach[at : at + 20]) == "not"), None)
    return at if at and CHOICES.tags(approach[:at]) & {"picks", "chooses"} else None


def _new_code(approach: str) -> list[str]:
    """Where "replacing `a` with `b`" is rejected, `a` stays."""
    spans = list(CODE_SPAN.finditer(approach))
    replaces = len(spans) > 1 and "leaving" in FILE_WORDS.tags(approach[: spans[0].start()])
    return [span[2].strip() for span in spans[replaces:]]


def _sentences(text: str) -> list[str]:
    """Cut where the text without its code would be."""
    found, at = [], 0
    masked = mask_code(text)
    for sentence in sentences(masked):
        at = masked.index(sentence, at)
        found.append(text[at : at + len(sentence)])
        at += len(sentence)
    return found


def _rejects(sentence: str) -> bool:
    label, rest = split_label(sentence)
    approach = head(rest) if only_roles(label) else head(sentence)
    return "rejected" in only_roles(label) or names_a_loser(mask_code(approach))


def _rejected_side(sentence: str) -> str:
    label, rest = split_label(sentence)
    is_lead = only_roles(label) or re.fullmatch(r"\w+[- ]?\d+", label)
    approach = head(rest if is_lead else sentence)
    masked = mask_code(approach)
    chooses = "picks" in CHOICES.tags(f"{label} {masked}")
    # In "Rejected: X instead of Y" and "Tried X instead of Y" it is X that lost.
    first_lost = "rejected" in only_roles(label) or CHOICES.opening(masked) == "rejects"
    if not first_lost and (loser := contrast_at(masked)):
        return approach[loser:]
    for word in re.finditer(r"(?<!\w)\w", masked):
        ahead = masked[word.start() : word.start() + 20]
        cue = CHOICES.opening(ahead)
        if cue == "instead" or (cue == "over" and (chooses or (approach.startswith("`") and not first_lost))):
            if first_lost and not chooses:
                return approach[: word.start()]
            end = masked.find(", ", word.start())
            return approach[word.start() : end if end >= 0 else None]
        # ", use Y" and ", but Y broke" are past the approach.
        moves_on = cue in ("picks", "chooses") or HEDGES.opening(ahead) == "exception"
        if moves_on and first_lost and masked.endswith(", ", 0, word.start()):
            return approach[: word.start()]
    return approach
