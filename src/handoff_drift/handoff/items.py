"""Decides which entries are items, and of which kind."""

from handoff_drift.handoff.entries import Entry, label_roles
from handoff_drift.handoff.handoff import Item, Kind
from handoff_drift.handoff.protected import protected_paths
from handoff_drift.outline.block import BlockKind
from handoff_drift.words.choices import read_choice
from handoff_drift.words.lexicon import words
from handoff_drift.words.placeholders import is_placeholder
from handoff_drift.words.roles import CHOICE_ROLES, ITEM_ROLES, RULE_ROLES, Roles, heading_roles, only_roles
from handoff_drift.words.sentences import head, mask_code, split_label
from handoff_drift.words.tables.bans import BANS
from handoff_drift.words.tables.choices import CHOICES
from handoff_drift.words.tables.meaning import MEANING

# What stands in for criteria in a file that has none, best first.
_STAND_INS = ("requirement", "listed goal", "criterion prose", "goal prose")


def find_items(entries: list[Entry]) -> list[Item]:
    named = [(entry, name) for entry in entries if (name := _name(entry)) and not _is_empty(entry)]
    names = {name for _, name in named}
    stand_in = None if "criterion" in names else next((name for name in _STAND_INS if name in names), None)
    marks_rejections = any("decision" in entry.roles and read_choice(entry.text).rejects for entry, _ in named)
    items = []
    for entry, name in named:
        mixed = name == "rejected" and "decision" in (_own_roles(entry) or entry.roles)
        if mixed and marks_rejections and _is_bare_statement(entry):
            name = "decision"
        if kind := "criterion" if name == stand_in else _KINDS[name]:
            protects = protected_paths(entry) if kind in ("criterion", "constraint") else ()
            also_chooses = mixed and kind == "rejected" and read_choice(entry.text).rejects
            excluded = kind == "constraint" and _is_excluded(entry)
            items.append(
                Item(
                    Kind(kind),
                    entry.line,
                    entry.text,
                    tuple(entry.forbid),
                    protects,
                    also_chooses,
                    excluded,
                    tuple(entry.tests),
                )
            )
    return items


def _is_excluded(entry: Entry) -> bool:
    says_so_itself = label_roles(entry) or BANS.opening(entry.text) == "ban"
    return entry.roles & RULE_ROLES == {"excluded"} and not says_so_itself


_KINDS: dict[str, str | None] = {
    "criterion": "criterion",
    "constraint": "constraint",
    "rejected": "rejected",
    "decision": "decision",
    "requirement": None,
    "listed goal": "goal",
    "criterion prose": "goal",
    "goal prose": "goal",
}


def _is_empty(entry: Entry) -> bool:
    text = split_label(entry.text)[1] if label_roles(entry) else entry.text
    return is_placeholder(text)


def _name(entry: Entry) -> str | None:
    own = _own_roles(entry)
    roles = own or entry.roles
    is_prose = entry.block.kind is BlockKind.PARAGRAPH
    if "goal" in roles and (is_prose or not roles & RULE_ROLES):
        if not is_prose and not own:
            return "listed goal"
        return "criterion prose" if "criterion" in roles and not entry.beside_list else "goal prose"
    if entry.beside_list and not own and not _rejects_beside_list(entry):
        return None
    if "criterion" in roles:
        return "criterion"
    if roles & CHOICE_ROLES and not (roles & RULE_ROLES and _choice(entry, roles) == "decision"):
        return _choice(entry, roles)
    if roles & {"constraint", "excluded"}:
        return "constraint"
    return "requirement" if "requirement" in roles else None


def _rejects_beside_list(entry: Entry) -> bool:
    return bool(entry.roles & CHOICE_ROLES) and CHOICES.opening(entry.text) == "rejects"


def _own_roles(entry: Entry) -> Roles:
    """A label such as "Rejected:" outranks the section, but never makes a rule optional."""
    roles = label_roles(entry) & ITEM_ROLES
    if entry.roles & RULE_ROLES and entry.block.kind is not BlockKind.PARAGRAPH:
        return roles & ({"goal", "constraint", "excluded"} if "goal" in entry.roles else {"constraint"})
    if entry.roles & ITEM_ROLES:
        return roles if entry.roles & CHOICE_ROLES or roles & {"goal", "rejected", *RULE_ROLES} else frozenset()
    if entry.roles & {"state", "tests", "next", "done"}:
        return roles & {"rejected"} if entry.beside_list else frozenset()
    return heading_roles(split_label(entry.text)[0], bare=False) & roles or roles & {"goal", "constraint"}


def _choice(entry: Entry, roles: Roles) -> str:
    """`rejected` or `decision`."""
    rejects = read_choice(entry.text).rejects or CHOICES.opening(entry.aside) == "rejects"
    if not roles & {"rejected", "attempt"}:
        return "rejected" if rejects else "decision"
    if "decision" not in roles:
        return "decision" if not label_roles(entry) & {"rejected"} and _won(entry, roles) else "rejected"
    if rejects:
        return "rejected"
    return "decision" if _won(entry, roles) or read_choice(entry.text).chooses else "rejected"


def _is_bare_statement(entry: Entry) -> bool:
    """Where the writer marks rejections, "One module serves both sites" is a choice. A name alone is not."""
    text, spoken = mask_code(entry.text), words(entry.text)
    if len(spoken) < 4 or head(text) != text or entry.aside or read_choice(entry.text).rejects:
        return False
    is_name = spoken[0].endswith("ing") or spoken[0] in ("a", "an")
    return not is_name and "faults" not in CHOICES.tags(text) and "not" not in MEANING.tags(text)


def _won(entry: Entry, roles: Roles) -> bool:
    """The one in a list of alternatives or attempts that is marked as the winner."""
    text = entry.block.text or entry.text
    for bracket in "()[]（）:.,;":
        text = text.replace(bracket, " — ")
    for mark in [*text.split(" — "), entry.aside]:
        short = len(words(mark)) <= (4 if "attempt" in roles else 2)
        cues = CHOICES.tags(mark) if short else set()
        if "won" in cues or "decision" in only_roles(mark):
            return "not" not in MEANING.tags(mark)
    return "✅" in entry.text + entry.aside and "❌" not in entry.text + entry.aside
