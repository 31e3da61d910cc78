"""An item as the matcher sees it: its own words, without id or role label."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from handoff_drift.handoff.handoff import Item, Kind
from handoff_drift.outline.screen.characters import BORDER, clean, single_spaced
from handoff_drift.outline.screen.emphasis import without_emphasis
from handoff_drift.recall.match.letters import Letters
from handoff_drift.recall.match.rendering import LINK, Rendering, link_targets, presentation
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.lexicon import words
from handoff_drift.words.roles import CHOICE_ROLES, NO_ROLES, RULE_ROLES, only_roles
from handoff_drift.words.sentences import ID, split_label
from handoff_drift.words.tables.bans import BANS, BanWord
from handoff_drift.words.tables.structure import Role

# The labels that only repeat an item's kind. Any other is part of its words.
_OWN_LABELS = {
    Kind.CRITERION: RULE_ROLES | {Role.GOAL},
    Kind.CONSTRAINT: RULE_ROLES | {Role.GOAL},
    Kind.REJECTED: CHOICE_ROLES,
    Kind.DECISION: frozenset({Role.DECISION}),
    Kind.GOAL: frozenset({Role.GOAL}),
    Kind.NOTE: NO_ROLES,
}
_LEADING_ID = lazy_pattern(rf"([*_\[(]*)({ID})([*_\])]*(?:[:.)]|\s[-–—|])[*_]*\s+|[*_\])]+\s+|\s+(?=[^\W\d_]))")
_LEADING_MARKER = lazy_pattern(r"(?:\(?[a-z]\)|\(\d+\)|[\u2600-\u27bf\U0001f300-\U0001faff]\ufe0f?)\s+")
_USUAL_ID_STEMS = frozenset(["ac", "cr", "fr", "nfr", "req", "sc", "dod", "inv", "con", "us", "ка", "кп"])
_VERSION_STEM = "v"


class Wording:
    def __init__(self, item: Item, id_stems: frozenset[str] = frozenset()) -> None:
        self.item = item
        self.id, core = _strip_lead(item, id_stems)
        self.letters = Letters(BORDER.sub(" ", clean(core)))

    @cached_property
    def core(self) -> str:
        return single_spaced(without_emphasis(self.letters.text))

    @cached_property
    def variants(self) -> list[Letters]:
        """The item as written, then as a reply may show it."""
        text = self.letters.text
        splices = presentation(text)
        forms = [without_emphasis(text), Rendering(text, splices).text] if splices else []
        if "](" in text:
            forms += [LINK.sub(r"\1 (\2)", form) for form in (text, *forms)]
            forms.append(Rendering(text, [*splices, *link_targets(text)]).text)
        return [self.letters, *(Letters(form) for form in dict.fromkeys(forms) if form != text)]


def wordings(items: Sequence[Item]) -> list[Wording]:
    numbers = defaultdict(set)
    for item in items:
        if found := _LEADING_ID.match(item.text):
            numbers[_id_stem(found[2])].add(int(re.findall(r"\d+", found[2])[-1]))
    stems = frozenset(stem for stem, seen in numbers.items() if _are_ids(stem, seen))
    return [Wording(item, stems) for item in items]


def is_ban(label: str) -> bool:
    return BANS.whole(label) is BanWord.BAN


def _are_ids(stem: str, numbers: set[int]) -> bool:
    """Ids count up from one. "AC-3:" is an id; "P99:", "S3:" and "v1:" are not."""
    counts = 1 in numbers or any(number + 1 in numbers for number in numbers)
    return stem != _VERSION_STEM and (counts or stem in _USUAL_ID_STEMS)


def _id_stem(identifier: str) -> str:
    return re.sub(r"[\W\d].*", "", identifier).lower()


def _strip_lead(item: Item, id_stems: frozenset[str]) -> tuple[str, str]:
    """The item's id, and its text after that and its role label."""
    identifier, core = "", item.text
    if marker := _LEADING_MARKER.match(core):
        core = core[marker.end() :]
    found = _LEADING_ID.match(core)
    if found and _id_stem(found[2]) in id_stems and _is_set_apart(found):
        identifier, core = found[2], _reopened(found[0], core[found.end() :])
    label, rest = split_label(core)
    # "Never: force-push" says the opposite without its label.
    if only_roles(label) & _OWN_LABELS[item.kind] and not is_ban(label):
        core = _reopened(core.removesuffix(rest), rest)
    return (identifier, core) if words(core) else ("", item.text)


def _is_set_apart(lead: re.Match[str]) -> bool:
    """False for "Node 20 is used" and "H1 tags are unique", which open with no id."""
    identifier, separator = lead[2], lead[3]
    return " " not in identifier and (bool(separator.strip()) or "-" in identifier)


def _reopened(lead: str, rest: str) -> str:
    """In "**AC-1: Fast**", the lead takes the opening marks with it."""
    return "**" + rest if lead.count("**") % 2 else rest
