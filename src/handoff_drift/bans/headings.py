"""The "do not" that a heading or a lead-in gives to the entries under it."""

from functools import lru_cache

from handoff_drift.bans.clauses import LIMITS, split_clauses
from handoff_drift.bans.orders import NAMED, VERBS, is_prelude
from handoff_drift.bans.prohibitions import MARKERS, OUT_OF_SCOPE
from handoff_drift.bans.tokens import Mark, Token, Tokens, index_of, tags_of, tokenise
from handoff_drift.words.tables.bans import BanWord

_NO_LEAD = {BanWord.ONLY, BanWord.CONFINED, BanWord.INSTEAD_OF, BanWord.READ_ONLY_TASK}


@lru_cache(maxsize=100)
def heading_lead(heading: str) -> Tokens:
    """The part of a heading that forbids what is listed under it: "Files not to touch" gives "not to touch"."""
    clauses = split_clauses(tokenise(heading))
    for tokens in (clause.tokens for clause in reversed(clauses)):
        at = index_of(tokens, MARKERS - _NO_LEAD)
        # "Dos and don'ts" lists both.
        if at == len(tokens) or tags_of(tokens[:at]) & {BanWord.AND, BanWord.OR, *LIMITS}:
            continue
        if tokens[at].tag in (BanWord.FROZEN, BanWord.UNCHANGED):
            return [Token(BanWord.BAN), Token(BanWord.CHANGE)]
        if tokens[at].text == OUT_OF_SCOPE:
            return [Token(BanWord.BAN, OUT_OF_SCOPE)]
        rest = [token for token in tokens[at + 1 :] if token.tag not in (Mark.COLON, BanWord.USE, BanWord.BAN)]
        if not tags_of(rest) & (NAMED | LIMITS) and (is_prelude(rest) or tags_of(rest) & VERBS):
            return [Token(BanWord.ASK_FIRST if tokens[at].tag is BanWord.ASK_FIRST else BanWord.BAN), *rest]
    return []


def lead_for(tokens: Tokens, heading: str) -> Tokens:
    """A heading that has its own verb governs only an entry that has none."""
    lead = heading_lead(heading) if heading and tokens else []
    if not lead or tokens[0].tag in MARKERS | {Mark.DASH}:
        return []
    if tags_of(lead) & VERBS and tags_of(tokens[: index_of(tokens, NAMED)]) & (VERBS | MARKERS):
        return []
    return [*lead, Token(Mark.COLON)]
