"""An item as the matcher sees it: its own words, without id or role label."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise

from handoff_drift.handoff.handoff import Item
from handoff_drift.outline.screen.clean import BORDER, UNDERSCORE, clean, mark_emphasis, plain
from handoff_drift.words.lexicon import split_words, words
from handoff_drift.words.roles import only_roles
from handoff_drift.words.sentences import CODE_SPAN, ID, mask_code, split_label
from handoff_drift.words.tables.bans import BANS
from handoff_drift.words.tables.structure import LABELS

# The labels that only repeat an item's kind. Any other is part of its words.
_RULE_LABELS = {"criterion", "requirement", "constraint", "excluded", "goal"}
_LABELS = {
    "criterion": _RULE_LABELS,
    "constraint": _RULE_LABELS,
    "rejected": {"rejected", "attempt", "decision"},
    "decision": {"decision"},
    "goal": {"goal"},
    "note": set(),
}
_LEADING_ID = re.compile(rf"([*_\[(]*)({ID})([*_\])]*(?:[:.)]|\s[-–—|])[*_]*\s+|[*_\])]+\s+|\s+(?=[^\W\d_]))")
_LEADING_MARKER = re.compile(r"(?:\(?[a-z]\)|\(\d+\)|[\u2600-\u27bf\U0001f300-\U0001faff]\ufe0f?)\s+")
_ID_STEMS = frozenset(["ac", "c", "r", "s", "cr", "fr", "nfr", "req", "sc", "dod", "inv", "con", "us", "k", "ка", "кп"])
_LABEL_BEFORE_COLON = re.compile(
    r"(?<=[^\w\s])\s{0,40}([^\W\d_]{1,20}(?: [^\W\d_]{1,20}){0,2})[\ue000\ue001]{0,3}:|\n[ \t]*+([^\W\d_]+):"
)
_LINK = re.compile(r"\[([^\[\]]{1,300})\]\(([^\s()]{1,500})\)")
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&quot;": '"', "&#39;": "'", "&nbsp;": " ", "&amp;": "&"}
_IDENTIFIER = re.compile(r"\w_|_\w|[/\\]|\w\w\.\w|\w\.\w\w|^\W*--?[^\W\d]|\w\(")


class Words:
    """A text as one lower-case string of letters and digits, with the gaps that stood between its words."""

    def __init__(self, text: str) -> None:
        self.text = text
        parts = split_words(text)
        self.gaps = parts[::2]
        self.written = "".join(parts[1::2])
        self.skeleton = self.written.lower().replace("ς", "σ")
        # Where each gap lies, in the skeleton and in the text.
        self.offsets = [0, *accumulate(map(len, parts[1::2]))]
        self.positions = [0, *accumulate(map(len, parts))][::2]

    @cached_property
    def gap_at(self) -> dict[int, int]:
        return {offset: number for number, offset in enumerate(self.offsets)}

    @cached_property
    def in_code(self) -> list[bool]:
        flags = [False] * len(self.text)
        for span in CODE_SPAN.finditer(self.text):
            flags[span.start(2) : span.end(2)] = [True] * len(span[2])
        return flags

    def code_flags(self, number: int) -> tuple[bool, ...]:
        """Which characters of a gap lie in a code span; empty if none does."""
        start = self.positions[number]
        flags = tuple(self.in_code[start : start + len(self.gaps[number])])
        return flags if any(flags) else ()

    def case_matters(self, number: int) -> bool:
        """Whether the word after a gap is code, a path, an identifier or a unit."""
        start = self.positions[number] + len(self.gaps[number])
        word = self.text[start : self.positions[number + 1]]
        chunk = self.text[self.text.rfind(" ", 0, start) + 1 :].partition(" ")[0]
        after_number = self.written[: self.offsets[number]][-1:].isdigit() or word[0].isdigit()
        is_unit = after_number and word.lstrip("0123456789").lower() in ("b", "kb", "mb", "gb", "mbps", "mw")
        return self.in_code[start] or is_unit or is_identifier(chunk)


def is_identifier(chunk: str) -> bool:
    camel = chunk[1:] != chunk[1:].lower() and any(a.islower() and b.isupper() for a, b in pairwise(chunk))
    return camel or bool(_IDENTIFIER.search(chunk))


class Wording:
    def __init__(self, item: Item, id_stems: frozenset[str]) -> None:
        self.item = item
        self.id, core = _strip_lead(item, id_stems)
        self.words = Words(mark_emphasis(BORDER.sub(" ", clean(core))))

    @cached_property
    def core(self) -> str:
        return plain(self.words.text)

    @cached_property
    def variants(self) -> list[Words]:
        """The item as written, then as a reply may show it. The last has lost all that it may lose."""
        text = self.words.text
        forms = [text, _LINK.sub(r"\1 (\2)", text) if "](" in text else text, as_rendered(text)]
        others = dict.fromkeys([*forms, *map(without_labels, forms)])
        return [self.words, *(Words(other) for other in others if other != text)]


def wordings(items: Sequence[Item]) -> list[Wording]:
    numbers = defaultdict(set)
    for item in items:
        if found := _LEADING_ID.match(item.text):
            stem, number = id_parts(found[2])
            numbers[stem].add(number)
    # "AC-3:" is an id, "P99:" and "S3:" are not: ids count up from one.
    stems = frozenset(
        stem
        for stem, seen in numbers.items()
        if stem != "v" and (1 in seen or any(n + 1 in seen for n in seen) or (stem in _ID_STEMS and len(stem) > 1))
    )
    return [Wording(item, stems) for item in items]


def id_parts(identifier: str) -> tuple[str, int]:
    stem = re.sub(r"[\W\d].*", "", identifier).lower()
    return stem, int(re.findall(r"\d+", identifier)[-1])


def _strip_lead(item: Item, id_stems: frozenset[str]) -> tuple[str, str]:
    identifier, core = "", item.text
    if marker := _LEADING_MARKER.match(core):
        core = core[marker.end() :]
    found = _LEADING_ID.match(core)
    # "Node 20 is used" and "Step 1 runs first" open with no id.
    if found and id_parts(found[2])[0] in id_stems and " " not in found[2] and (found[3].strip() or "-" in found[2]):
        identifier, core = found[2], _reopened(found[0], core[found.end() :])
    label, rest = split_label(core)
    if label and only_roles(label) & _LABELS[item.kind] and not _is_ban(label):
        core = _reopened(core[: len(core) - len(rest)], rest)
    return (identifier, core) if words(core) else ("", item.text)


def _is_ban(label: str) -> bool:
    """ "Never: force-push" says the opposite without its label."""
    return BANS.whole(label) == "ban"


def _reopened(lead: str, rest: str) -> str:
    """In "**AC-1: Fast**", the lead takes the opening marks with it."""
    return "**" + rest if lead.count("**") % 2 else rest


def without_labels(text: str) -> str:
    """The text at the same length, with each "Why:" as a bare colon."""

    def blank(found: re.Match[str]) -> str:
        label = found[1] or found[2]
        if LABELS.whole(label) != "reason":
            return found[0]
        return found[0].replace(label, " " * len(label))

    return _LABEL_BEFORE_COLON.sub(blank, text) if ":" in text else text


def as_rendered(text: str) -> str:
    """The text at the same length, with each link as its label and each HTML entity as its character."""

    def shown(found: re.Match[str]) -> str:
        in_code = masked[found.start()] != found[0][0]
        return found[0] if in_code else (found[1] or _ENTITIES[found[0]]).ljust(len(found[0]), UNDERSCORE)

    if "](" not in text and "&" not in text:
        return text
    masked = mask_code(text)
    return re.sub(f"{_LINK.pattern}|{'|'.join(_ENTITIES)}", shown, text)
