"""Whether an entry among decisions, attempts and alternatives rules something out, or only chooses."""

from handoff_drift.handoff.entries import Entry
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.choices import read_choice
from handoff_drift.words.lexicon import words
from handoff_drift.words.roles import REJECTION_ROLES, Roles, only_roles
from handoff_drift.words.tables.choices import CHOICES, ChoiceCue
from handoff_drift.words.tables.meaning import MEANING, Meaning
from handoff_drift.words.tables.structure import Role

_MARK_BOUNDS = lazy_pattern(r"[()\[\]（）:.,;→]| — ")
_LONGEST_MARK, _LONGEST_OUTCOME = 2, 4
_SHORTEST_STATEMENT = 4


def is_rejection(entry: Entry, roles: Roles, rejections_are_marked: bool) -> bool:
    """`rejections_are_marked` says that the writer words other rejections as such, so silence means a choice."""
    choice = read_choice(entry.text)
    says_so = choice.rejects or CHOICES.opening(entry.aside) is ChoiceCue.REJECTS
    if not roles & REJECTION_ROLES:
        return says_so
    if Role.DECISION not in roles:
        return Role.REJECTED in entry.label_roles or not _is_the_winner(entry, roles)
    if says_so:
        return True
    if choice.chooses or _is_the_winner(entry, roles):
        return False
    return not (rejections_are_marked and _is_bare_statement(entry))


def _is_bare_statement(entry: Entry) -> bool:
    """As "One module serves both sites" is. A name alone, such as "A queue for each site", is not."""
    choice, spoken = read_choice(entry.text), words(entry.text)
    if len(spoken) < _SHORTEST_STATEMENT or choice.approach != entry.text or choice.objects or entry.aside:
        return False
    return not spoken[0].endswith("ing") and spoken[0] not in ("a", "an")


def _is_the_winner(entry: Entry, roles: Roles) -> bool:
    """The one in a list of alternatives or attempts that is marked as chosen, or as having worked."""
    longest = _LONGEST_OUTCOME if Role.ATTEMPT in roles else _LONGEST_MARK
    for mark in [*_MARK_BOUNDS.split(entry.block.text or entry.text), entry.aside]:
        won = len(words(mark)) <= longest and ChoiceCue.WON in CHOICES.tags(mark)
        if won or Role.DECISION in only_roles(mark):
            return Meaning.NOT not in MEANING.tags(mark)
    everything = entry.text + entry.aside
    return "✅" in everything and "❌" not in everything
