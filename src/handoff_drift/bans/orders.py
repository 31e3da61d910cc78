"""Finds what a clause forbids or asks for: the verbs, what they are done to, and on which condition."""

from collections.abc import Iterator
from enum import Enum, auto

from handoff_drift.bans.clauses import LIMITS
from handoff_drift.bans.tokens import Mark, Token, Tokens, TokenTag, index_of, tags_of
from handoff_drift.words.tables.bans import BanWord, Deed

FILE_VERBS: frozenset[TokenTag] = frozenset({BanWord.CHANGE, BanWord.ADD, BanWord.DELETE, BanWord.REWORK})
VERBS: frozenset[TokenTag] = FILE_VERBS | {BanWord.RUN, BanWord.USE, *Deed}
JOINTS: frozenset[TokenTag] = frozenset({Mark.COMMA, BanWord.AND, BanWord.OR})
NAMED: frozenset[TokenTag] = frozenset({Mark.PATH, Mark.COMMAND, Mark.NAME})
# They may stand between the start of a clause and its verb.
_PRELUDE = {BanWord.OPENER, BanWord.YOU, BanWord.FILLER, BanWord.KEEP, BanWord.TO, BanWord.BY_HAND, BanWord.ANYTHING}
_BEFORE_A_VERB = _PRELUDE | {Mark.COLON, BanWord.CODE, BanWord.FILE, BanWord.FILES}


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
        # It names what is allowed, and bans the rest.
        self.only = False


def is_prelude(tokens: Tokens) -> bool:
    """Nothing in them names another doer than the agent."""
    return tags_of(tokens) <= _PRELUDE


def read_orders(scope: Tokens, is_list: bool = False) -> list[Order]:
    """From its first verb on. In a list, as after "Never:", a verb after a comma is one more of the same."""
    end = index_of(scope, LIMITS)
    orders = _orders(scope[:end], is_list)
    for order in orders:
        _limit(order, scope[end:])
        order.by_hand = BanWord.BY_HAND in tags_of(scope[:end])
    return orders


def _limit(order: Order, limit: Tokens) -> None:
    if not limit:
        return
    if BanWord.PERMISSION in tags_of(limit) and Mark.PATH not in tags_of(limit):
        order.proviso = Proviso.PERMISSION
    elif limit[0].tag is BanWord.EXCEPT and BanWord.CONDITION not in tags_of(limit[:3]):
        order.exception = limit[1:]
    else:
        order.proviso = Proviso.CONDITION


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
    # In "Do not edit `a`, edit `b`" the comma ends the ban. In "Do not push, merge or rebase" it does not.
    last_or = max((at for at, (joint, verb, _) in enumerate(parts) if joint is BanWord.OR and verb), default=0)
    orders: list[Order] = []
    for at, (joint, verb, thing) in enumerate(parts):
        last = orders[-1] if orders else None
        if last is None:
            orders.append(Order({verb} if verb else set(), [thing]))
        elif verb is None:
            if joint is not BanWord.OR and _is_new_statement(thing):
                break
            last.objects.append(_with_shared_lead(thing, last.objects[-1]))
        elif not (is_list or at <= last_or or (joint is BanWord.AND and last.objects == [[]])):
            break
        elif last.objects == [[]] and isinstance(verb, Deed) == bool(last.verbs & set(Deed)):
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
    deed_at = index_of(thing, frozenset(Deed))
    if verb in (BanWord.USE, BanWord.RUN) and deed_at < len(thing) and is_prelude(thing[:deed_at]):
        # "Do a force push."
        return thing[deed_at].tag, thing[deed_at + 1 :]
    # "No code changes" puts the object first.
    return verb, [token for token in part[:at] if token.tag in (BanWord.CODE, BanWord.FILE)] + thing


def _is_new_statement(part: Tokens) -> bool:
    """As "`b.py` depends on it" and "it is frozen" are."""
    tags = tags_of(part)
    has_predicate = part[0].tag in NAMED and part[1:] and part[1].tag in (Mark.UNKNOWN, BanWord.KEEP)
    return bool(has_predicate) or bool(tags & {BanWord.COPULA, BanWord.YOU, BanWord.ALLOWED})


def _with_shared_lead(thing: Tokens, previous: Tokens) -> list[Token]:
    """ "The API of `a.py` or `b.py`" is the API of both."""
    lead = previous[: index_of(previous, NAMED)]
    return lead + thing if thing[0].tag in NAMED and len(lead) < len(previous) else thing
