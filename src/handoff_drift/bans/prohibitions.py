"""Finds the orders that a clause forbids, whichever way round it is put."""

from itertools import takewhile

from handoff_drift.bans.clauses import LIMITS
from handoff_drift.bans.orders import (
    DEEDS,
    FILE_VERBS,
    JOINTS,
    NAMED,
    RUNS,
    VERBS,
    Order,
    Proviso,
    is_permission,
    is_prelude,
    read_orders,
)
from handoff_drift.bans.origin import Origin
from handoff_drift.bans.targets import HARMLESS
from handoff_drift.bans.tokens import Mark, Token, Tokens, TokenTag, index_of, tags_of
from handoff_drift.words.tables.bans import BanWord, Deed

OUT_OF_SCOPE = "out of scope"
_NEGATIONS = {BanWord.BAN, BanWord.CANNOT, BanWord.ASK_FIRST, BanWord.INSTEAD_OF}
_STATES = {BanWord.FROZEN, BanWord.UNCHANGED}
MARKERS: frozenset[TokenTag] = frozenset(
    {*_NEGATIONS, *_STATES, BanWord.FORBIDDEN, BanWord.ONLY, BanWord.CONFINED, BanWord.READ_ONLY_TASK}
)
_PARTICIPLES: dict[TokenTag, TokenTag] = {
    BanWord.CHANGED: BanWord.CHANGE,
    BanWord.ADDED: BanWord.ADD,
    BanWord.DELETED: BanWord.DELETE,
    BanWord.USED: BanWord.USE,
    BanWord.COMMITTED: Deed.COMMIT,
}
_EMPHASIS = {Mark.COMMA, BanWord.FILLER}
_ALWAYS = ("always", "zawsze", "всегда")
_PASSING = ("pass", "passes", "passing", "still")
_OPENS_AN_OBJECT = ("it", "them", "the", "everything")
_ASKING = {BanWord.PERMISSION, BanWord.COPULA, BanWord.WITH, BanWord.FROM}
_IT = Token(BanWord.PRONOUN)
_AUXILIARIES = {BanWord.COPULA, BanWord.KEEP}


def prohibitions(clause: Tokens, origin: Origin) -> list[Order]:
    # In a handoff, "`a.py` is unchanged" is a rule. Elsewhere it reports or complains.
    statements_bind = origin.is_handoff
    condition_end = _end_of_opening_condition(clause)
    marks = [at for at, token in enumerate(clause) if token.tag in MARKERS and at >= condition_end]
    if not marks:
        return _without(clause, origin) or _after_asking(clause) or _always(clause)
    found: list[Order] = []
    for start, at, end in zip([-1, *marks], marks, [*marks[1:], len(clause)], strict=False):
        before, after = clause[start + 1 : at], clause[at + 1 : end]
        denied = start >= 0 and clause[start].tag in _NEGATIONS and not tags_of(before) & JOINTS
        if clause[at].tag in _NEGATIONS:
            found += _negated(clause[at], before, after, statements_bind)
        elif not denied:
            found += _affirmed(clause[at], before, after, statements_bind)
    setting = _setting(clause[: marks[0]])
    for order in found:
        if setting and order.proviso is Proviso.NONE:
            order.proviso = Proviso.PERMISSION if is_permission(setting) else Proviso.SETTING
    return found


def _end_of_opening_condition(clause: Tokens) -> int:
    """Nothing in "When no option is given and no files exist," is a ban."""
    comma = index_of(clause, {Mark.COMMA})
    return comma if clause[0].tag is BanWord.CONDITION and comma < len(clause) else 0


def _without(clause: Tokens, origin: Origin) -> list[Order]:
    """ "Fix it without touching `legacy/`". That it can be done so may be all that is meant, so it is not outright."""
    at = index_of(clause, {BanWord.UNLESS})
    is_an_order = index_of(clause, VERBS) < at and is_prelude(clause[: index_of(clause, VERBS)])
    if not is_an_order or [token.text for token in clause[at : at + 1]] != ["without"]:
        return []
    # In a document, "merge without committing" says what an option does.
    verbs = {BanWord.CHANGE, Deed.COMMIT, Deed.PUSH} if origin.is_chat else {BanWord.CHANGE}
    return _on_permission([order for order in read_orders(clause[at + 1 :]) if order.verbs and order.verbs <= verbs])


def _after_asking(clause: Tokens) -> list[Order]:
    """ "Get my approval before pushing". "Confirm that the tests pass before pushing" asks no one."""
    at = index_of(clause, {BanWord.UNLESS})
    opening = _last_part(clause[:at])
    rest = [token for token in opening if token.tag not in _ASKING]
    if at == len(clause) or clause[at].text != "before" or BanWord.PERMISSION not in tags_of(opening):
        return []
    return _on_permission(read_orders(clause[at + 1 :], is_list=True)) if is_prelude(rest) else []


def _always(clause: Tokens) -> list[Order]:
    """ "Always use X" is as good as "only use X"."""
    at = index_of(clause, {BanWord.USE})
    says_so = is_prelude(clause[:at]) and any(token.text in _ALWAYS for token in clause[:at])
    return _as_only([order for order in read_orders(clause[at:]) if says_so and order.verbs == {BanWord.USE}])


def _setting(opening: Tokens) -> Tokens:
    """The condition that a clause opens with."""
    return opening[index_of(opening, LIMITS) :] if tags_of(opening) & {Mark.COMMA, Mark.COLON} else []


def _last_part(before: Tokens) -> Tokens:
    starts = [at + 1 for at, token in enumerate(before) if token.tag in JOINTS or token.tag is Mark.COLON]
    return before[max(starts, default=0) :]


def _subject(before: Tokens) -> Tokens:
    """What a statement is about. A list of paths reaches back over its joints, and a label over its colon."""
    while before and before[-1].tag in (*_AUXILIARIES, BanWord.FILLER, Mark.COLON):
        before = before[:-1]
    start = len(before) - len(_last_part(before))
    while start > 1 and before[start - 1].tag in JOINTS and before[start - 2].tag in NAMED | JOINTS:
        earlier = _last_part(before[: start - 1])
        if tags_of(earlier) & VERBS:
            break
        start -= len(earlier) + 1
    return [token for token in before[start:] if token.tag is not BanWord.KEEP]


def _negated(negation: Token, before: Tokens, after: Tokens, statements_bind: bool) -> list[Order]:
    doer = _last_part(before)
    if negation.text == OUT_OF_SCOPE:
        return _out_of_scope(before, after) or _on_files(_imperative(negation, after, statements_bind))
    if _is_an_answer(negation, after) or _sets_values_apart(before):
        return []
    participle = index_of(after, frozenset(_PARTICIPLES))
    if participle < len(after) and not tags_of(after[:participle]) & (VERBS | LIMITS):
        binds = statements_bind or bool(tags_of(before[-1:] + after) & {BanWord.KEEP, BanWord.BY_HAND})
        return _passive(before, after, participle) if binds else []
    if negation.tag is BanWord.CANNOT and "you" not in (token.text for token in doer):
        return []
    if negation.tag is BanWord.INSTEAD_OF or _offers_a_command(doer):
        return [order for order in read_orders(after) if not order.verbs & FILE_VERBS]
    if is_prelude(doer) or (doer[-1].tag is BanWord.COPULA and is_prelude(doer[:-1])):
        # Russian and Polish may put "nothing" before the "not".
        nothing = [token for token in doer if token.tag is BanWord.ANYTHING]
        return _imperative(negation, nothing + after, statements_bind)
    if tags_of(doer) & NAMED and not tags_of(doer) & {BanWord.COPULA, Mark.UNKNOWN}:
        # "`a.py` must not change"
        return _about(_subject(before), after)
    return []


def _out_of_scope(before: Tokens, after: Tokens) -> list[Order]:
    """Bare paths are not to be worked on. The work may still need a line there, so it is not outright."""
    things = after if tags_of(after) & NAMED else _subject(before)
    if Mark.PATH not in tags_of(things) or not tags_of(things) <= HARMLESS | JOINTS | {Mark.PATH}:
        return []
    return _on_permission(read_orders([Token(BanWord.CHANGE), *things]))


def _on_files(orders: list[Order]) -> list[Order]:
    """A command or an option that is out of scope is one that the task does not build."""
    return [order for order in orders if order.verbs & FILE_VERBS]


def _is_an_answer(negation: Token, after: Tokens) -> bool:
    """ "No push it" lacks only its comma. A ban would be "no pushing it" or "no push"."""
    verb, following, *_ = [*" ".join(token.text for token in after[:2]).split(), "", ""]
    return negation.text == "no" and not verb.endswith(("ing", "s")) and following in _OPENS_AN_OBJECT


def _sets_values_apart(before: Tokens) -> bool:
    """As "the verdict is `wait`," does before "not `go`"."""
    return [token.tag for token in before[-3:]] == [BanWord.COPULA, Mark.NAME, Mark.COMMA]


def _offers_a_command(doer: Tokens) -> bool:
    """As "use pnpm" does before "not npm"."""
    return bool(doer) and doer[-1].tag in NAMED and bool(tags_of(doer) & RUNS)


def _imperative(negation: Token, after: Tokens, statements_bind: bool) -> list[Order]:
    ends_in_verb = index_of(after, VERBS) == len(after) - 1 and Mark.PATH in tags_of(after)
    if statements_bind and ends_in_verb:
        # "Nothing in `legacy/` changes"
        return _about([token for token in after[:-1] if token.tag is not BanWord.KEEP], after[-1:])
    is_list = not negation.text[:1].isalpha() or (bool(after) and after[0].tag is Mark.COLON)
    if after and after[0].tag is Mark.COMMA:
        # "Never, ever push" goes on, and "No, push" does not.
        emphasis = list(takewhile(lambda token: token.tag in _EMPHASIS, after))
        if negation.text == "no" or BanWord.FILLER not in tags_of(emphasis):
            return []
        after = after[len(emphasis) :]
    orders = read_orders(after, is_list)
    return _on_permission(orders) if negation.tag is BanWord.ASK_FIRST else orders


def _on_permission(orders: list[Order]) -> list[Order]:
    for order in orders:
        order.proviso = Proviso.PERMISSION
    return orders


def _passive(before: Tokens, after: Tokens, participle: int) -> list[Order]:
    """ "`a.py` must not be changed", or "no file in `legacy/` is changed"."""
    between = after[:participle]
    if tags_of(between) & NAMED:
        subject = [token for token in between if token.tag not in _AUXILIARIES]
    elif tags_of(between) <= {*_AUXILIARIES, BanWord.BY_HAND, BanWord.TO}:
        subject = _subject(before) + [token for token in between if token.tag is BanWord.BY_HAND]
    else:
        return []
    predicate = [Token(_PARTICIPLES.get(token.tag, token.tag), token.text) for token in after[participle:]]
    return _about(subject, predicate)


def _about(subject: Tokens, predicate: Tokens) -> list[Order]:
    """The order of a sentence whose subject is what the verb is done to."""
    verbs = next((at for at, token in enumerate(predicate) if token.tag not in VERBS | JOINTS), len(predicate))
    if not verbs or tags_of(predicate[verbs : index_of(predicate, LIMITS)]) & NAMED:
        return []
    return read_orders(predicate[:verbs] + (subject or [_IT]) + predicate[verbs:], is_list=True)


def _affirmed(marker: Token, before: Tokens, after: Tokens, statements_bind: bool) -> list[Order]:
    change = Token(BanWord.CHANGE)
    if marker.tag is BanWord.ONLY:
        return _only(_last_part(before), after)
    if marker.tag is BanWord.CONFINED:
        return _as_only(read_orders([change, *after]))
    if marker.tag is BanWord.READ_ONLY_TASK:
        return read_orders([change, Token(BanWord.ANYTHING)])
    limit = after[index_of(after, LIMITS) :]
    if marker.tag is BanWord.FORBIDDEN:
        return read_orders((_subject(before) or [_IT]) + limit)
    is_report = BanWord.KEEP not in tags_of(_last_part(before))
    if marker.tag is BanWord.UNCHANGED and is_report and not statements_bind:
        return []
    if is_prelude(_last_part(before)) and after and after[0].tag in (Mark.COLON, Mark.PATH, BanWord.FILLER):
        # "Off limits: `legacy/`"
        return read_orders([change, *after])
    # In "the tests must still pass unchanged" it is the tests that do not change.
    while before and before[-1].text in _PASSING:
        before = before[:-1]
    subject = _subject(before)
    # In "a read-only view" the word only describes the next.
    ends_there = not after or after[0].tag in JOINTS | LIMITS | {BanWord.FILLER, Mark.COLON, BanWord.TO}
    if not ends_there or tags_of(subject) & VERBS:
        return []
    return read_orders([change, *(subject or [_IT]), *limit])


def _only(doer: Tokens, after: Tokens) -> list[Order]:
    """ "Only change `src/`", "change only `src/`" and "only push when I ask"."""
    verb_at = index_of(doer, VERBS)
    if not is_prelude(doer[:verb_at]):
        return []
    limit = index_of(after, LIMITS | {BanWord.WITH})
    if BanWord.PERMISSION in tags_of(after[limit:]):
        return _on_permission(read_orders(doer[verb_at:] + after[:limit]))
    predicate = index_of(after, VERBS | frozenset(_PARTICIPLES))
    if BanWord.KEEP in tags_of(after[:predicate]) and Mark.PATH in tags_of(after[:predicate]):
        # "Only `a.py` may be changed"
        return _as_only(_passive([], after, predicate))
    orders = read_orders(doer[verb_at:] + after)
    return _as_only([order for order in orders if not order.verbs & DEEDS])


def _as_only(orders: list[Order]) -> list[Order]:
    for order in orders:
        order.only = True
    return orders
