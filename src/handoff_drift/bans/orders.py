"""Finds what a clause forbids or asks for: the verbs, what they are done to, and on which condition."""

from collections.abc import Iterator
from enum import Enum, auto

from handoff_drift.bans.clauses import LIMITS
from handoff_drift.bans.tokens import Mark, Token, Tokens, TokenTag, index_of, tags_of
from handoff_drift.words.tables.bans import BanWord, Deed

FILE_VERBS: frozenset[TokenTag] = frozenset(
    {BanWord.CHANGE, BanWord.CHANGES, BanWord.ADD, BanWord.DELETE, BanWord.REWORK}
)
RUNS: frozenset[TokenTag] = frozenset({BanWord.RUN, BanWord.USE})
DEEDS: frozenset[TokenTag] = frozenset(Deed)
VERBS = FILE_VERBS | RUNS | DEEDS
JOINTS: frozenset[TokenTag] = frozenset({Mark.COMMA, BanWord.AND, BanWord.OR})
NAMED: frozenset[TokenTag] = frozenset({Mark.PATH, Mark.COMMAND, Mark.NAME})
# They may stand between the start of a clause and its verb.
_PRELUDE = {
    BanWord.OPENER,
    BanWord.YOU,
    BanWord.FILLER,
    BanWord.KEEP,
    BanWord.TO,
    BanWord.BY_HAND,
    BanWord.ANYTHING,
    BanWord.REMOTE,
}
_BEFORE_A_VERB = _PRELUDE | {Mark.COLON, BanWord.CODE, BanWord.FILE, BanWord.FILES}
# A chat often leaves out the comma after these: "wait don't push".
_BEFORE_A_CLAUSE = _PRELUDE | {BanWord.INTERJECTION, BanWord.GO_AHEAD}


class Proviso(Enum):
    NONE = auto()
    # "Unless I ask."
    PERMISSION = auto()
    # "If the build is red", before the verb or after it.
    SETTING = auto()
    CONDITION = auto()


class Order:
    """Verbs that share their objects. It has no verb in "use pnpm, not npm"."""

    def __init__(self, verbs: set[TokenTag], objects: list[Tokens]) -> None:
        self.verbs = verbs
        self.objects = objects
        self.by_hand = False
        self.proviso = Proviso.NONE
        # What follows "except".
        self.exception: Tokens = []
        # Its clause stands in brackets.
        self.is_remark = False
        # It names what is allowed, and bans the rest.
        self.only = False

    @property
    def lacks_object(self) -> bool:
        return all(tags_of(thing) <= {BanWord.CHANGES} for thing in self.objects)


def is_prelude(tokens: Tokens) -> bool:
    """Nothing in them names another doer than the agent."""
    return tags_of(tokens) <= _BEFORE_A_CLAUSE


def read_orders(scope: Tokens, is_list: bool = False) -> list[Order]:
    """From its first verb on. In a list, as after "Never:", a verb after a comma is one more of the same."""
    end = index_of(scope, LIMITS)
    orders = _orders(scope[:end], is_list)
    for order in orders:
        _limit(order, scope[end:])
        order.by_hand = BanWord.BY_HAND in tags_of(scope[:end])
    return orders


def _limit(order: Order, limit: Tokens) -> None:
    # "When committing" says no more than the command does.
    if not limit or (limit[0].tag is BanWord.CONDITION and len(limit) == 2 and limit[1].tag in DEEDS):
        return
    if is_permission(limit):
        order.proviso = Proviso.PERMISSION
    elif limit[0].tag is BanWord.EXCEPT and BanWord.CONDITION not in tags_of(limit[:3]):
        order.exception = limit[1:]
    else:
        order.proviso = Proviso.CONDITION


def is_permission(limit: Tokens) -> bool:
    """As "unless I ask" is."""
    tags = tags_of(limit)
    return BanWord.PERMISSION in tags and Mark.PATH not in tags and limit[0].tag is not BanWord.CONDITION


def split_at_joints(tokens: Tokens) -> Iterator[tuple[TokenTag | None, Tokens]]:
    """Each part, with the last joint before it."""
    joint: TokenTag | None = None
    part: Tokens = []
    for token in tokens:
        if token.tag not in JOINTS:
            part.append(token)
            continue
        if part:
            yield joint, part
        joint, part = token.tag, []
    if part:
        yield joint, part


def _orders(scope: Tokens, is_list: bool) -> list[Order]:
    parts = [(joint, *_verb_and_object(part)) for joint, part in split_at_joints(scope)]
    while len(parts) > 1 and parts[-1][0] is Mark.COMMA and not parts[-1][1] and not tags_of(parts[-1][2]) & NAMED:
        # A list ends with "or" or "and", so this is other talk: ", just explain".
        parts.pop()
    # In "Do not edit `a`, edit `b`" the comma ends the ban. In "Do not push, merge or rebase" it does not.
    last_or = max((at for at, (joint, verb, _) in enumerate(parts) if joint is BanWord.OR and verb), default=0)
    orders: list[Order] = []
    for at, (joint, verb, thing) in enumerate(parts):
        last = orders[-1] if orders else None
        if last is None:
            orders.append(Order({verb} if verb else set(), [thing]))
        elif verb is None:
            if joint is not BanWord.OR and (_is_new_statement(thing) or _offers_a_path(thing, last)):
                break
            last.objects.append(_with_shared_lead(thing, last.objects[-1]))
        elif not (is_list or at <= last_or or (joint is BanWord.AND and last.lacks_object)):
            break
        elif last.lacks_object and (verb in DEEDS) == bool(last.verbs & DEEDS):
            last.verbs.add(verb)
            last.objects = [thing]
        else:
            orders.append(Order({verb}, [thing]))
    return orders


def _verb_and_object(part: Tokens) -> tuple[TokenTag | None, Tokens]:
    at = next((at for at, token in enumerate(part) if token.tag not in _BEFORE_A_VERB), len(part))
    if at == len(part) or part[at].tag not in VERBS:
        return None, part
    verb, thing = part[at].tag, part[at + 1 :]
    if verb in RUNS:
        # "Do a force push", "make any changes"
        noun, rest = _verb_and_object(thing[: index_of(thing, RUNS)])
        if noun in DEEDS or noun is BanWord.CHANGE:
            return noun, rest
    # "No code changes" puts the object first.
    thing = [token for token in part[:at] if token.tag in (BanWord.CODE, BanWord.FILE, BanWord.ANYTHING)] + thing
    if verb is not BanWord.CHANGES:
        return verb, thing
    # With nothing after it, the noun is its own object.
    return BanWord.CHANGE, [*thing, part[at]] if is_prelude(thing) else thing


def _is_new_statement(part: Tokens) -> bool:
    """As "`b.py` depends on it" and "it is frozen" are."""
    tags = tags_of(part)
    if Mark.COMMAND in tags and tags_of(part[: index_of(part, NAMED)]) & (VERBS | {Mark.UNKNOWN}):
        return True
    has_predicate = part[0].tag in NAMED and part[1:] and part[1].tag in (Mark.UNKNOWN, BanWord.KEEP)
    return bool(has_predicate) or bool(tags & {BanWord.COPULA, BanWord.YOU, BanWord.ALLOWED})


def _offers_a_path(part: Tokens, banned: Order) -> bool:
    """As ", reuse `a.py`" does after "don't write a new parser". No table holds every verb."""
    is_first_path = not any(Mark.PATH in tags_of(thing) for thing in banned.objects)
    return is_first_path and [token.tag for token in part[:2]] == [Mark.UNKNOWN, Mark.PATH]


def _with_shared_lead(thing: Tokens, previous: Tokens) -> list[Token]:
    """ "The API of `a.py` or `b.py`" is the API of both."""
    lead = previous[: index_of(previous, NAMED)]
    return lead + thing if thing[0].tag in NAMED and len(lead) < len(previous) else thing
