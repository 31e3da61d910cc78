"""Whether a text says "not"."""

from handoff_drift.words.tables.meaning import DENIALS, MEANING

_REACH = 6


def denies(text: str) -> bool:
    return bool(MEANING.tags(text) & DENIALS)


def is_denied(spoken: tuple[str, ...], at: int) -> bool:
    """True for the last word of "I have not dropped", and of "none of them is optional"."""
    return any(hit.tag in DENIALS for hit in MEANING.scan(spoken[max(0, at - _REACH) : at]))
