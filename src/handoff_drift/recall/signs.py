"""Compares the characters between two words. Punctuation may come and go; signs and operators may not."""

import re
from functools import lru_cache

from handoff_drift.outline.screen.clean import CELL_BREAK, STAR, UNDERSCORE
from handoff_drift.words.lexicon import is_unspaced

# A dash that belongs to the next word, as in -18 or --force.
MINUS = "−"
MARKS = f"`{STAR}{UNDERSCORE}"

# Each sign, and whether it may be left out.
Signs = tuple[tuple[str, bool], ...]

_BREAK = re.compile(f"[ \t]*[\n{CELL_BREAK}]\\s*")
_TOKEN = re.compile(r"\\(?=[^\w\s])|-+|—|\S")
_REAL_MARK = {STAR: "*", UNDERSCORE: "_", "—": "-"}


def side(char: str) -> str:
    """All that matters about the character beside a gap: a digit, a letter, or none."""
    return " " if not char else "0" if char.isdigit() else "字" if is_unspaced(char) else "a"


@lru_cache(maxsize=10_000)
def signs(gap: str, left: str, right: str, code: tuple[bool, ...] = ()) -> Signs:
    """`code` marks the characters of the gap that lie in a code span, where nothing is optional."""
    found: list[tuple[str, bool]] = []
    for token in _TOKEN.finditer(gap):
        text, in_code = token[0], bool(code) and code[token.start()]
        before = (left + gap[: token.start()]).rstrip(MARKS)[-1]
        after = (gap[token.end() :] + right).lstrip(MARKS + "\\")[0]
        if text[0] in "-—":
            found += [(sign, optional and not in_code) for sign, optional in _dashes(text, before, after, left + right)]
        elif text != "`":
            escape = text == "\\" and gap[token.end() : token.end() + 1].strip() != ""
            optional = escape or _is_optional(text, before, after)
            found.append((_REAL_MARK.get(text, text), optional and not in_code))
    return tuple(found)


def _dashes(text: str, before: str, after: str, sides: str) -> Signs:
    opens = before.isspace() or before in "([\"'=<>"
    if opens and after in "0a" and (text != "—" or after == "0"):
        return ((MINUS, False),) * len(text)
    if sides == "00" and text != "—":
        return (("-", False),)
    is_operator = after == ">" or before == "<" or (text == "--" and before == "a" and after.isspace())
    separates = text != "-" or (before.isspace() and after.isspace())
    return (("-", separates and not is_operator),) * len(text)


def _is_optional(char: str, before: str, after: str) -> bool:
    if char in (STAR, UNDERSCORE, '"'):
        return True
    if char == "'":
        return not (before == "a" and after == "a")
    if char in ",;":
        return not (before == "0" and after == "0")
    if char in ".:!?":
        ends = after.isspace() or after in "\"')字" or char == after == "."
        return ends and (char in ".:" or not before.isspace())
    return False


def reply_signs(gap: str, left: str, right: str) -> Signs:
    """In a reply, a spaced bar or bullet may stand where the item's parts were laid out apart."""
    laid_out = re.sub(r"(?<=\s)[|•◦▪·](?=\s)", lambda found: "\0" + found[0], gap)
    found = signs(laid_out, left, right)
    return tuple(
        (sign, optional or (at > 0 and found[at - 1][0] == "\0"))
        for at, (sign, optional) in enumerate(found)
        if sign != "\0"
    )


def same_signs(wanted: Signs, seen: Signs) -> bool:
    """Whether the two are equal once optional signs are left out, on either side."""
    reached = {(0, 0)}
    pending = [(0, 0)]
    while pending:
        i, j = pending.pop()
        steps = [
            (i + 1, j) if i < len(wanted) and wanted[i][1] else None,
            (i, j + 1) if j < len(seen) and seen[j][1] else None,
            (i + 1, j + 1) if i < len(wanted) and j < len(seen) and wanted[i][0] == seen[j][0] else None,
        ]
        fresh = {step for step in steps if step} - reached
        reached |= fresh
        pending += fresh
    return (len(wanted), len(seen)) in reached


def _unwrapped(gap: str, quote_depth: int, at_joint: bool) -> list[str]:
    """The gap as it may have been before wrapping: a break replaces a space, or cuts a word."""
    if "\n" not in gap and CELL_BREAK not in gap:
        return [gap]
    if quote_depth:
        gap = re.sub(rf"\n(?:[ \t]*>){{1,{quote_depth}}}", "\n", gap)
    forms = [_BREAK.sub(" ", gap), _BREAK.sub("", gap)]
    # A reason nested under its item brings a bullet with it.
    return [*forms, _BREAK.sub(" ", re.sub(r"\n[ \t]*[*+](?= )", "\n", gap))] if at_joint else forms


@lru_cache(maxsize=10_000)
def same_gap(wanted: str, code: tuple[bool, ...], seen: str, left: str, right: str, quote_depth: int) -> bool:
    """Whether `seen` is the item's gap `wanted` in another presentation."""
    required = signs(wanted, left, right, code)
    # "200ms" is "200 ms", but "now here" is not "nowhere".
    spacing_is_free = left != right or left == "字"
    at_joint = any(optional and sign in "-:." for sign, optional in required)
    for gap in _unwrapped(seen, quote_depth, at_joint):
        if len(gap) > 200 or not (spacing_is_free or bool(gap.strip(MARKS)) == bool(wanted.strip(MARKS))):
            continue
        found = reply_signs(gap, left, right)
        if code and all(code):
            found = tuple((sign, optional and sign in "*_\\") for sign, optional in found)
        elif at_joint:
            # A reason may move into brackets.
            found = tuple((sign, optional or sign == "(") for sign, optional in found)
        if same_signs(required, found):
            return True
    return False
