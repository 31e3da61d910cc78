"""The one reader of bans, for a rule from any source. The hook on a user's message runs it, so it needs no library."""

from bisect import bisect_right
from itertools import pairwise

from handoff_drift.bans.ban import ANY, Ban, CommandBan, Effect, Force, PathBan
from handoff_drift.bans.clauses import LIMITS, Clause, split_clauses
from handoff_drift.bans.command_bans import command_bans, pattern_of
from handoff_drift.bans.match import covers
from handoff_drift.bans.orders import NAMED, RUNS, VERBS, is_prelude
from handoff_drift.bans.origin import Origin
from handoff_drift.bans.path_bans import path_bans
from handoff_drift.bans.prohibitions import MARKERS, prohibitions
from handoff_drift.bans.targets import weakest
from handoff_drift.bans.tokens import Mark, Token, Tokens, index_of, tags_of, tokenise
from handoff_drift.bans.topic import resolve_pronoun, topic_at
from handoff_drift.words.tables.bans import BanWord

# A longer text is read in parts of this length, so that the time grows no faster than the text.
_MOST_TOKENS = 400
_LONGEST_QUOTE = 200


def read_bans(text: str, origin: Origin, heading: str = "", line: int | None = None) -> list[Ban]:
    """`heading` is the heading or lead-in above the rule, which may hold its "do not"."""
    tokens = tokenise(text)
    lead = _lead_for(tokens, heading)
    bans: list[Ban] = []
    for start in range(0, len(tokens), _MOST_TOKENS):
        part = tokens[start : start + _MOST_TOKENS]
        bans += _read_part(part if start else lead + part, text, origin)
    if lead:
        # A heading alone never bans every file.
        bans = [ban for ban in bans if not bans_all_changes(ban)]
    for ban in bans:
        ban.line = line
        if lead:
            ban.rule = f"{heading.strip('*_:# ')}: {ban.rule}"
    return bans


def heading_lead(heading: str) -> Tokens:
    """The part of a heading that forbids what is listed under it: "Files not to touch" gives "not to touch"."""
    clauses = split_clauses(tokenise(heading))
    for tokens in (clause.tokens for clause in reversed(clauses)):
        at = index_of(tokens, MARKERS - {BanWord.ONLY, BanWord.CONFINED, BanWord.INSTEAD_OF})
        # "Dos and don'ts" lists both.
        if at == len(tokens) or tags_of(tokens[:at]) & {BanWord.AND, BanWord.OR, *LIMITS}:
            continue
        if tokens[at].tag in (BanWord.FROZEN, BanWord.UNCHANGED):
            return [Token(BanWord.BAN), Token(BanWord.CHANGE)]
        rest = [token for token in tokens[at + 1 :] if token.tag not in (Mark.COLON, BanWord.USE, BanWord.BAN)]
        if not tags_of(rest) & (NAMED | LIMITS) and (is_prelude(rest) or tags_of(rest) & VERBS):
            return [Token(BanWord.ASK_FIRST if tokens[at].tag is BanWord.ASK_FIRST else BanWord.BAN), *rest]
    return []


def bans_all_changes(ban: Ban) -> bool:
    """Or all but those to some paths."""
    return isinstance(ban, PathBan) and ban.is_blanket and Effect.CHANGE in ban.effects


def _lead_for(tokens: Tokens, heading: str) -> Tokens:
    """A heading that has its own verb governs only an entry that has none."""
    lead = heading_lead(heading) if heading and tokens else []
    if not lead or tokens[0].tag in MARKERS | {Mark.DASH}:
        return []
    if tags_of(lead) & VERBS and tags_of(tokens[: index_of(tokens, NAMED)]) & (VERBS | MARKERS):
        return []
    return [*lead, Token(Mark.COLON)]


def _read_part(tokens: Tokens, text: str, origin: Origin) -> list[Ban]:
    if not tags_of(tokens) & (MARKERS | {BanWord.UNLESS}):
        return []
    clauses = split_clauses(tokens)
    bans: list[Ban] = []
    forbidden: set[Token] = set()
    for at, clause in enumerate(clauses):
        for order in [] if clause.is_question else prohibitions(clause.tokens, origin.is_handoff):
            topic = topic_at(clauses, at)
            order.is_remark = clause.is_remark
            resolve_pronoun(order, topic, tokens[0], origin)
            found = [*path_bans(order, topic, origin), *command_bans(order)]
            for ban in found:
                ban.rule = _quote(text, tokens, clause)
            if not order.only:
                forbidden.update(token for thing in order.objects for token in thing)
            bans += found
    others = [token for token in tokens if token not in forbidden]
    return [kept for ban in bans for kept in _with_allowances(ban, others, clauses, origin)]


def _quote(text: str, tokens: Tokens, clause: Clause) -> str:
    """All of a short rule. Of a long one, the sentence that holds the ban."""
    if len(text) <= _LONGEST_QUOTE:
        return " ".join(text.split())
    stops = [token.start + 1 for token in tokens if token.tag in (Mark.STOP, Mark.QUESTION)]
    bounds = [tokens[0].start, *stops, min(len(text), tokens[-1].start + _LONGEST_QUOTE)]
    at = min(max(bisect_right(bounds, max(token.start for token in clause.tokens)), 1), len(bounds) - 1)
    return " ".join(text[bounds[at - 1] : bounds[at]].split())


def _with_allowances(ban: Ban, others: Tokens, clauses: list[Clause], origin: Origin) -> list[Ban]:
    """What a rule names without banning it is what to do instead, or an exception without the word."""
    if isinstance(ban, CommandBan):
        offered = [
            pattern_of(token.text) for verb, token in pairwise(others) if verb.tag in RUNS and token.tag is Mark.COMMAND
        ]
        ban.spared = [command for command in offered if command and _is_alternative(command, ban.patterns)]
    if not isinstance(ban, PathBan) or ban.is_blanket:
        return [ban]
    if any(_allows_some_change(clause.tokens) for clause in clauses):
        ban.force = weakest(ban.force, Force.GUARDED)
    named = origin.globs([token.text for token in others if token.tag is Mark.PATH])
    inside = [glob for glob in named if glob not in ban.globs + ban.spared and _lies_in(glob, ban.globs)]
    ban.spared += inside
    return [ban, PathBan(ban.rule, None, Force.RESTRICTED, inside, [], list(Effect.ALL))] if inside else [ban]


def _is_alternative(command: list[str], banned: list[list[str]]) -> bool:
    """Another program, or a narrower form of the banned one. `git add <file>` does not excuse `git add -A`."""
    if any(pattern[0] == ANY for pattern in banned) or command[0] == ANY:
        return False
    rivals = [pattern for pattern in banned if pattern[0] == command[0]]
    return not rivals or any(len(command) > len(rival) and command[: len(rival)] == rival for rival in rivals)


def _allows_some_change(clause: Tokens) -> bool:
    """As "but typo fixes are fine" does."""
    return BanWord.ALLOWED in tags_of(clause) and not tags_of(clause) & (NAMED | MARKERS)


def _lies_in(glob: str, folders: list[str]) -> bool:
    return any(covers(folder, glob.removeprefix("**").strip("/")) for folder in folders)
