"""The one reader of bans, for a rule from any source.

The text becomes tokens, then clauses, then the orders that each clause forbids, and each order becomes bans.
"""

from bisect import bisect_right
from collections.abc import Iterator

from handoff_drift.bans.allowances import spare_commands, spare_paths
from handoff_drift.bans.ban import Ban, PathBan
from handoff_drift.bans.clauses import RuleClause, split_clauses
from handoff_drift.bans.command_bans import command_bans
from handoff_drift.bans.headings import lead_for
from handoff_drift.bans.origin import Origin
from handoff_drift.bans.path_bans import path_bans
from handoff_drift.bans.prohibitions import prohibitions
from handoff_drift.bans.tokens import Mark, Token, Tokens, tokenise
from handoff_drift.bans.topic import resolve_pronoun, topic_at

# A longer text is read in parts, so that the time grows no faster than the text.
_MOST_TOKENS = 1000
_LONGEST_QUOTE = 200


def read_bans(text: str, origin: Origin, heading: str = "", line: int | None = None) -> list[Ban]:
    """`heading` is the heading or lead-in above the rule, which may hold its "do not"."""
    tokens = tokenise(text)
    lead = lead_for(tokens, heading)
    bans = [ban for part in _parts(lead + tokens) for ban in _read_part(part, text, origin)]
    if lead:
        # A heading alone never bans every change.
        bans = [ban for ban in bans if not (isinstance(ban, PathBan) and ban.stops_all_work)]
    for ban in bans:
        ban.line = line
        if lead:
            ban.rule = f"{heading.strip('*_:# ')}: {ban.rule}"
    return bans


def _parts(tokens: Tokens) -> Iterator[Tokens]:
    """Each ends with a sentence, where one ends in it."""
    start = 0
    while len(tokens) - start > _MOST_TOKENS:
        limit = start + _MOST_TOKENS
        end = max((at + 1 for at in range(start, limit) if tokens[at].tag is Mark.STOP), default=limit)
        yield tokens[start:end]
        start = end
    yield tokens[start:]


def _read_part(tokens: Tokens, text: str, origin: Origin) -> list[Ban]:
    clauses = split_clauses(tokens)
    bans: list[Ban] = []
    banned: set[Token] = set()
    for at, clause in enumerate(clauses):
        orders = prohibitions(clause.tokens, origin) if clause.may_forbid else []
        if not orders:
            continue
        topic, quote = topic_at(clauses, at), _quote(text, tokens, clause)
        for order in orders:
            order.is_remark = clause.is_remark
            resolve_pronoun(order, topic, tokens[0], origin)
            for ban in (*path_bans(order, topic, origin), *command_bans(order)):
                ban.rule = quote
                bans.append(ban)
            if not order.only:
                banned.update(token for thing in order.objects for token in thing)
    if not bans:
        return []
    unbanned = [token for token in tokens if token not in banned]
    spare_commands(bans, unbanned)
    return bans + spare_paths(bans, unbanned, clauses, origin)


def _quote(text: str, tokens: Tokens, clause: RuleClause) -> str:
    """All of a short rule. Of a long one, the sentence that holds the ban."""
    if len(text) <= _LONGEST_QUOTE:
        return " ".join(text.split())
    stops = [token.start + 1 for token in tokens if token.tag in (Mark.STOP, Mark.QUESTION)]
    bounds = [tokens[0].start, *stops, min(len(text), tokens[-1].start + _LONGEST_QUOTE)]
    at = min(max(bisect_right(bounds, max(token.start for token in clause.tokens)), 1), len(bounds) - 1)
    return " ".join(text[bounds[at - 1] : bounds[at]].split())
