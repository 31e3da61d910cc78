"""The parts of an entry: code spans, its leading label, and its reason."""

import re

from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.tables.choices import REASONS, ReasonCue
from handoff_drift.words.tables.structure import LABELS, Label

CODE_SPAN = lazy_pattern(r"(?<!`)(``?)(?!`)((?:[^\n]|\n(?![ \t>]*(?:\n|[-•] \D|\d+\. ))){1,1000}?)(?<!`)\1(?!`)")
ID = r"[^\W\d_]{1,5}(?:-[^\W\d_]{1,8})?[-‑– ]?\d{1,4}(?:\.\d{1,3})*[a-z]?"

# A terminal's colour codes, links and other escape sequences.
ESCAPE = lazy_pattern(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[()][0-9A-B]|[=>78])")

_LABEL = lazy_pattern(
    r"[^\w`]{0,8}([^\W_][^:：`\n]{0,60}?)[*_]{0,3}(?::[*_]{0,3}(?=\s|$)|：[*_]{0,3})\s*|\*\*([^*`.]{1,40})\.\*\*\s+"
)
_BREAK = lazy_pattern(r"\s[-–—]{1,2}\s|—|[:;.]\s|\s\(|[：；。（]")
_CHECKBOX = lazy_pattern(r"^(?:\[[ xX~✓-]\]|[☐☑☒])\s+")
_SENTENCE_END = lazy_pattern(r"(?<=[.!?;])\s+|(?<=[。；])")


def mask_code(text: str) -> str:
    """The text at the same length, with each code span as one meaningless word."""
    return CODE_SPAN.sub(lambda span: "x" * len(span[0]), text) if "`" in text else text


def split_label(text: str) -> tuple[str, str]:
    """("Rejected", "polling") for "**Rejected:** polling". The label is empty where there is none."""
    found = _LABEL.match(text)
    return (found[1] or found[2], text[found.end() :]) if found else ("", text)


def without_checkbox(text: str) -> str:
    return _CHECKBOX.sub("", text)


def ends_in_colon(text: str) -> bool:
    return text.rstrip("*_ ").endswith((":", "："))


def label_kind(text: str) -> Label | None:
    """Whether the text opens with a label for a reason or a detail."""
    return LABELS.whole(split_label(text)[0])


def reason_starts(text: str) -> list[int]:
    """Each place where a reason may begin: after a break, or at a word like "because"."""
    masked = mask_code(text)
    starts = [found.start() for found in _BREAK.finditer(masked)]
    if ReasonCue.BECAUSE in REASONS.tags(masked):
        starts += [
            space.start()
            for space in re.finditer(r",? ", masked)
            if REASONS.opening(masked[space.end() : space.end() + 24])
        ]
    first_word = next((at for at, char in enumerate(text) if char.isalnum()), len(text))
    return sorted(start for start in starts if start > first_word)


def head(text: str) -> str:
    """The text without its reason."""
    return text[: min(reason_starts(text), default=len(text))]


def sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(text) if sentence.strip()]
