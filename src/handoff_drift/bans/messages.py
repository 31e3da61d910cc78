"""What a user's message forbids, and whether it asks for something that a ban forbids."""

from collections.abc import Iterator
from functools import lru_cache

from handoff_drift.bans.ban import Ban, CommandBan, Effect, PathBan
from handoff_drift.bans.clauses import RuleClause, split_clauses
from handoff_drift.bans.command_bans import command_bans
from handoff_drift.bans.match import Breach, covers
from handoff_drift.bans.match_command import banned_part
from handoff_drift.bans.orders import FILE_VERBS, JOINTS, VERBS, Order, Proviso, is_prelude, read_orders
from handoff_drift.bans.origin import Origin
from handoff_drift.bans.prohibitions import MARKERS
from handoff_drift.bans.read import read_bans
from handoff_drift.bans.targets import read_target
from handoff_drift.bans.tokens import Mark, Tokens, index_of, tags_of, tokenise
from handoff_drift.shell.script import read_script
from handoff_drift.text.safe import both_ends
from handoff_drift.words.tables.bans import BanWord, Deed

_LONGEST_MESSAGE = 20_000
_BULLETS = ("- ", "* ", "• ")
_WAY_TO_A_PULL_REQUEST = (Deed.STAGE, Deed.COMMIT, Deed.PUSH, Deed.OPEN_PULL_REQUEST)
_FOR_NOW = {"yet", "for now", "jeszcze", "na razie", "пока"}
_FROM_NOW_ON = {"from now on", "going forward", "always", "at any time", "od teraz", "zawsze", "отныне", "всегда"}
_PERMITS = {"you can", "you may", "feel free to", "i allow you to", "mozesz", "можешь"}


def message_bans(message: str, root: str) -> list[Ban]:
    bans: list[Ban] = []
    lead_in = ""
    for line in _typed_lines(message):
        number, _, rest = line.partition(" ")
        is_listed = line.startswith(_BULLETS) or number.rstrip(".)").isdigit()
        bans += read_bans(rest, Origin(root), lead_in) if is_listed else read_bans(line, Origin(root))
        if line and not is_listed:
            lead_in = line if line.endswith(":") else ""
    return bans


def asks_for(message: str, breach: Breach, root: str) -> bool:
    """Whether the message asks for the very thing, as "Looks good, push it" does under "Don't push"."""
    clauses, ban = _clauses(message), breach.ban
    if ban not in _bans_stated(message, root):
        return _is_asked_for(breach, clauses, root, with_earlier_steps=True)
    # "Add a dark mode, but no code yet" names the work without asking for it.
    is_put_off = any(token.text in _FOR_NOW for clause in clauses for token in clause.tokens)
    return not is_put_off and _is_asked_for(breach, clauses, root, with_earlier_steps=False)


def is_lifted(breach: Breach, conversation: list[str], root: str, is_standstill: bool = False) -> bool:
    """Whether the user has ended the ban since last stating it. Any call for work ends a standstill."""
    for message in reversed(conversation):
        if breach.ban in _bans_stated(message, root):
            return False
        lasting = [clause for clause in _clauses(message) if is_standstill or _is_for_good(clause)]
        if _is_asked_for(breach, lasting, root, with_earlier_steps=False):
            return True
    return False


# One call may break a rule many times, and each breach is held against the same messages.
_bans_stated = lru_cache(maxsize=500)(message_bans)


@lru_cache(maxsize=500)
def _clauses(message: str) -> list[RuleClause]:
    return [clause for line in _typed_lines(message) for clause in split_clauses(tokenise(line))]


def _is_for_good(clause: RuleClause) -> bool:
    """ "You can push from now on". "From now on, commit with a prefix" says how, not whether."""
    texts = {token.text for token in clause.tokens}
    return bool(texts & _FROM_NOW_ON and texts & _PERMITS)


def _is_asked_for(breach: Breach, clauses: list[RuleClause], root: str, with_earlier_steps: bool) -> bool:
    requests = [request for clause in clauses for request in _requests(clause)]
    orders = [order for request in requests for order in read_orders(request)]
    ban = breach.ban
    if not isinstance(ban, PathBan):
        if with_earlier_steps:
            orders += [step for order in orders for step in _earlier_steps(order)]
        return any(_runs(order, ban) for order in orders)
    if ban.is_blanket and not ban.confines:
        return _asks_for_work(ban, requests) or (ban.is_standstill and _agrees(clauses))
    return any(_edits(order, breach.thing, Origin(root)) for order in orders)


def _earlier_steps(order: Order) -> list[Order]:
    """No pull request is opened without a push, and nothing is pushed without a commit."""
    last = max((at for at, deed in enumerate(_WAY_TO_A_PULL_REQUEST) if deed in order.verbs), default=0)
    return [Order({deed}, [[]]) for deed in _WAY_TO_A_PULL_REQUEST[:last]]


def _agrees(clauses: list[RuleClause]) -> bool:
    """It says "yes" or "ok", and no more."""
    return bool(clauses) and all(
        not clause.is_question and tags_of(clause.tokens) <= {BanWord.OPENER, Mark.COMMA} for clause in clauses
    )


def _typed_lines(message: str) -> Iterator[str]:
    """Fenced and quoted text is something that the user shows."""
    lines = "\n".join(message.split("```")[::2])
    lines = both_ends(lines, _LONGEST_MESSAGE)
    return (line.strip() for line in lines.split("\n") if not line.lstrip().startswith(">"))


def _requests(clause: RuleClause) -> Iterator[Tokens]:
    """Each stretch that opens with a verb that the agent is to do. Nothing after a "don't" is asked for."""
    tokens = clause.tokens[: index_of(clause.tokens, MARKERS - {BanWord.ONLY})]
    if clause.is_question and BanWord.OPENER not in tags_of(tokens[: index_of(tokens, VERBS)]):
        return
    start = 0
    for at, token in enumerate(tokens):
        if token.tag in JOINTS or token.tag is Mark.COLON:
            start = at + 1
        elif token.tag in VERBS | {BanWord.GO_AHEAD, Mark.COMMAND} and at - start < 10 and is_prelude(tokens[start:at]):
            yield tokens[at : at + 50]


def _asks_for_work(ban: PathBan, requests: list[Tokens]) -> bool:
    verbs = {request[0].tag for request in requests}
    if len(ban.effects) > 1:
        return bool(verbs & (FILE_VERBS | {BanWord.GO_AHEAD}))
    return (BanWord.ADD if ban.effects == [Effect.CREATE] else BanWord.DELETE) in verbs


def _edits(order: Order, path: str, origin: Origin) -> bool:
    if not order.verbs & FILE_VERBS:
        return False
    written = [token.text for thing in order.objects for token in thing if token.tag is Mark.PATH]
    targets = (read_target(thing, names_count=True) for thing in order.objects)
    written += [path for target in targets if target for path in target.paths]
    return any(covers(glob, path) for glob in origin.globs(written))


def _runs(order: Order, ban: Ban) -> bool:
    """A request is read as the ban of it would be, and its commands are held against the real ban."""
    order.proviso = Proviso.NONE
    return any(_is_banned(asked, ban) for asked in command_bans(order, is_request=True))


def _is_banned(asked: CommandBan, ban: Ban) -> bool:
    commands = [command for pattern in asked.patterns for command in read_script(" ".join(pattern)).commands]
    return any(banned_part(ban, command, branch) for command in commands for branch in asked.branches or [""])
