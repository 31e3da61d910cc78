"""Compares the characters between two words. Punctuation may come and go; signs and operators may not."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.lexicon import is_unspaced

_BREAK = lazy_pattern(r"[ \t]*\n\s*")
_NESTED_BULLET = lazy_pattern(r"\n[ \t]*[*+](?= )")
_TOKEN = lazy_pattern(r"-+|\S")
_LONGEST_GAP = 200


class Sign(Struct, frozen=True):
    char: str
    optional: bool
    # A dash that belongs to the next word, as in -18 or --force.
    is_minus: bool = False


class Gap(Struct, frozen=True):
    text: str
    # The characters on either side; a space at an end of the text.
    left: str
    right: str
    # Which of its characters lie in a code span, where nothing is optional. Empty if none does.
    in_code: tuple[bool, ...] = ()


@lru_cache(maxsize=10_000)
def signs(gap: Gap) -> tuple[Sign, ...]:
    found: list[Sign] = []
    for token in _TOKEN.finditer(gap.text):
        before = (gap.left + gap.text[: token.start()]).rstrip("`")[-1]
        following = gap.text[token.end() :] + gap.right
        after = following.lstrip("`\\")[0]
        if token[0][0] in "-—":
            own = [_dash(token[0], before, after, gap)] * len(token[0])
        elif token[0] == "`":
            continue
        else:
            is_escape = token[0] == "\\" and not (following[0].isspace() or following[0].isalnum())
            own = [Sign(token[0], is_escape or _is_punctuation(token[0], before, after))]
        if gap.in_code and gap.in_code[token.start()]:
            own = [replace(sign, optional=False) for sign in own]
        found += own
    return tuple(found)


def _dash(run: str, before: str, after: str, gap: Gap) -> Sign:
    opens = before.isspace() or before in "([\"'=<>"
    if opens and (after.isdigit() or (_is_letter(after) and run != "—")):
        return Sign("-", optional=False, is_minus=True)
    is_range = gap.left.isdigit() and gap.right.isdigit() and run != "—"
    is_decrement = run == "--" and _is_letter(before) and after.isspace()
    is_arrow = after == ">" or before == "<"
    is_hyphen = run == "-" and not (before.isspace() and after.isspace())
    return Sign("-", optional=not (is_range or is_decrement or is_arrow or is_hyphen))


def _is_punctuation(char: str, before: str, after: str) -> bool:
    if char == "'":
        return not (_is_letter(before) and _is_letter(after))
    if char in ",;":
        return not (before.isdigit() and after.isdigit())
    if char in ".:!?":
        ends = after.isspace() or after in "\"')" or is_unspaced(after) or char == after == "."
        return ends and (char in ".:" or not before.isspace())
    return char == '"'


def _is_letter(char: str) -> bool:
    return char.isalnum() and not char.isdigit() and not is_unspaced(char)


@lru_cache(maxsize=10_000)
def same_gap(wanted: Gap, seen: str, quote_depth: int) -> bool:
    """Whether `seen` is the item's gap in another presentation."""
    required = signs(wanted)
    at_joint = any(sign.optional and sign.char in "-:.;!?" for sign in required)
    for text in _unwrapped(seen, quote_depth, at_joint):
        if len(text) <= _LONGEST_GAP and _same_spacing(wanted, text):
            found = _reply_signs(wanted, text, at_joint)
            if _same_signs(required, found):
                return True
    return False


def _unwrapped(seen: str, quote_depth: int, at_joint: bool) -> Iterator[str]:
    """The gap as it may have been before wrapping: a break replaces a space, or cuts a word."""
    if quote_depth:
        seen = re.sub(rf"\n(?:[ \t]*>){{1,{quote_depth}}}", "\n", seen)
    yield _BREAK.sub(" ", seen)
    if "\n" in seen:
        yield _BREAK.sub("", seen)
        if at_joint:
            # A reason nested under its item brings a bullet with it.
            yield _BREAK.sub(" ", _NESTED_BULLET.sub("\n", seen))


def _same_spacing(wanted: Gap, seen: str) -> bool:
    """The space in "200 ms" may go, and that in "now here" may not."""
    sides = (wanted.left, wanted.right)
    parts_two_words = all(map(_is_letter, sides)) or all(map(str.isdigit, sides))
    return not parts_two_words or bool(seen.strip("`")) == bool(wanted.text.strip("`"))


def _reply_signs(wanted: Gap, seen: str, at_joint: bool) -> list[Sign]:
    found = signs(Gap(seen, wanted.left, wanted.right))
    if wanted.in_code and all(wanted.in_code):
        return [replace(sign, optional=sign.optional and sign.char == "\\") for sign in found]
    # A spaced bar or bullet may stand where the item's parts were laid out apart, and a reason may move into brackets.
    layout = {char for char in "|•◦▪·" if f" {char} " in seen}
    if at_joint:
        layout.add("(")
    return [replace(sign, optional=True) if sign.char in layout else sign for sign in found]


def _same_signs(wanted: tuple[Sign, ...], seen: list[Sign]) -> bool:
    """Whether the two are equal once optional signs are left out, on either side."""
    reached = {(0, 0)}
    pending = [(0, 0)]
    while pending:
        i, j = pending.pop()
        steps = set()
        if i < len(wanted) and wanted[i].optional:
            steps.add((i + 1, j))
        if j < len(seen) and seen[j].optional:
            steps.add((i, j + 1))
        if i < len(wanted) and j < len(seen) and replace(wanted[i], optional=seen[j].optional) == seen[j]:
            steps.add((i + 1, j + 1))
        pending += steps - reached
        reached |= steps
    return (len(wanted), len(seen)) in reached
