"""What a user's message forbids, and whether it asks for something that a ban forbids."""

from collections.abc import Iterator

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
from handoff_drift.words.tables.bans import BanWord

# What lies further into a message was pasted, not typed. Its end is read too.
_MOST_CHARACTERS = 10_000
_BULLETS = ("- ", "* ", "• ")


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
    clauses = [clause for line in _typed_lines(message) for clause in split_clauses(tokenise(line))]
    requests = [request for clause in clauses for request in _requests(clause)]
    orders = [order for request in requests for order in read_orders(request)]
    ban = breach.ban
    if not isinstance(ban, PathBan):
        return any(_runs(order, ban) for order in orders)
    if ban.is_blanket and not ban.confines:
        return _asks_for_work(ban, requests)
    return any(_edits(order, breach.thing, Origin(root)) for order in orders)


def _typed_lines(message: str) -> Iterator[str]:
    """Fenced and quoted text is something that the user shows."""
    lines = "\n".join(message.split("```")[::2])
    if len(lines) > 2 * _MOST_CHARACTERS:
        lines = f"{lines[:_MOST_CHARACTERS]}\n{lines[-_MOST_CHARACTERS:]}"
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
