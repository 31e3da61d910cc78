"""Two wordings, with the words that differ set off."""

from collections.abc import Sequence

from rich.text import Text

from handoff_drift.text.patterns import lazy_pattern

_PRESENTATION = lazy_pattern(r"[`*\"“”„«»]|[.,;:]+$")


def word_diff(old: str, new: str, coloured: bool) -> tuple[Text, Text]:
    """In colour or, without it, in git's [-word-] and {+word+} marks."""
    # A passing report has nothing to compare, and need not wait for this import.
    from rapidfuzz.distance import Indel

    old_words, new_words = old.split(), new.split()
    was, now = [], []
    for step in Indel.opcodes(_keys(old_words), _keys(new_words)):
        removed = " ".join(old_words[step.src_start : step.src_end])
        added = " ".join(new_words[step.dest_start : step.dest_end])
        if step.tag == "equal":
            was.append(Text(removed))
            now.append(Text(added))
            continue
        if removed:
            was.append(Text(removed, "bold underline red") if coloured else Text(f"[-{removed}-]"))
        if added:
            now.append(Text(added, "bold underline green") if coloured else Text(f"{{+{added}+}}"))
    return Text(" ").join(was), Text(" ").join(now)


def _keys(words: Sequence[str]) -> list[str]:
    bare = (_PRESENTATION.sub("", word) for word in words)
    return [word[:1].lower() + word[1:] for word in bare]
