"""The roles that a heading names by itself, whatever it stands under."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from handoff_drift.outline.block import PLAIN_LABEL, Block
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.lexicon import Language, Lexicon, words
from handoff_drift.words.roles import ITEM_ROLES, NO_ROLES, OTHER, Roles, heading_roles, only_roles
from handoff_drift.words.rules import ends_in_prohibition
from handoff_drift.words.sentences import ID, ends_in_colon, split_label
from handoff_drift.words.tables.rules import STEPS, Step
from handoff_drift.words.tables.structure import Role

_TASK_TITLE = lazy_pattern(rf"\W*{ID}\W*[:.—–-]\s")
# "Login form (AC 2, 3)" points at criteria, and lists none.
_REFERENCE = lazy_pattern(r"(?<=\S) ?[(（][^\d()（）]{1,20}\d[\d\s.,#–-]*[)）]")
# So does the tag in "[Rule 1 - Bug] Fixed the count".
_TAG = lazy_pattern(r"\[[^\d\[\]]{1,20}\d[^\[\]]{0,40}\](?= \w)")
_LONGEST_PLAIN_LABEL = 5


class Heading(Struct, frozen=True):
    """A heading or group label of a handoff, as it was understood."""

    line: int
    text: str
    roles: Roles
    # False where the roles come from a heading above.
    named: bool = True


class HeadingNames:
    """Headings that mean more than their words say: the user's `headings` setting, and a handoff's own."""

    def __init__(self, custom: Mapping[str, Sequence[str]] | None = None, known: Iterable[Heading] = ()) -> None:
        phrases = {Role(role): _as_phrases(names) for role, names in (custom or {}).items() if names}
        self._custom = Lexicon({Language.OTHER: phrases})
        self._known: dict[tuple[str, ...], Roles] = {}
        for heading in known:
            own = heading.roles if heading.named else NO_ROLES
            self._known[words(heading.text)] = self._known.get(words(heading.text)) or own

    def given(self, text: str) -> Roles | None:
        """None for a heading that is not among them. Empty for one that only groups entries, or is a title."""
        if (known := self._known.get(words(text))) is not None:
            return known
        return frozenset(self._custom.tags(text)) or None

    def roles(self, heading: Block, is_title: bool = False) -> Roles:
        given = self.given(heading.text)
        if given is not None:
            return given
        return only_roles(heading.text) if is_title else _written_roles(heading)


def _as_phrases(names: Sequence[str]) -> str:
    return ",".join(" ".join(words(name)) for name in names)


def _written_roles(heading: Block) -> Roles:
    text = _TAG.sub("", _REFERENCE.sub("", heading.text))
    label, rest = split_label(text)
    if STEPS.whole(label) is Step.SCENARIO:
        return NO_ROLES
    if _TASK_TITLE.match(text):
        return only_roles(rest)
    if ends_in_colon(text) and ends_in_prohibition(text) and not only_roles(text):
        return frozenset({Role.EXCLUDED})
    if rest and (roles := only_roles(label)):
        return roles
    roles = heading_roles(text)
    if heading.level == PLAIN_LABEL and len(words(text)) > _LONGEST_PLAIN_LABEL:
        return roles & ITEM_ROLES
    if Role.OTHER in roles:
        # In "Context and boundaries" the bare word is too weak to make rules of the context.
        return heading_roles(text, bare=False) - OTHER or roles & {Role.GOAL, Role.DONE, Role.STATE} or OTHER
    return roles
