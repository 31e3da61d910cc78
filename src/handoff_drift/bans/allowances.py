"""What a rule names without banning it: what to do instead, or an exception without the word."""

from itertools import pairwise

from handoff_drift.bans.ban import ANY, Ban, CommandBan, Effect, Force, PathBan
from handoff_drift.bans.clauses import RuleClause
from handoff_drift.bans.command_bans import pattern_of
from handoff_drift.bans.match import covers
from handoff_drift.bans.orders import NAMED, RUNS
from handoff_drift.bans.origin import Origin
from handoff_drift.bans.prohibitions import MARKERS
from handoff_drift.bans.targets import weakest
from handoff_drift.bans.tokens import Mark, Tokens, tags_of
from handoff_drift.words.tables.bans import BanWord


def spare_commands(bans: list[Ban], unbanned: Tokens) -> None:
    """ "Never run `pytest`, use `uv run pytest`" spares the second."""
    used = (token for verb, token in pairwise(unbanned) if verb.tag in RUNS and token.tag is Mark.COMMAND)
    offered = [pattern for token in used if (pattern := pattern_of(token.text))]
    for ban in bans:
        if isinstance(ban, CommandBan):
            ban.spared = [command for command in offered if _is_alternative(command, ban.patterns)]


def spare_paths(bans: list[Ban], unbanned: Tokens, clauses: list[RuleClause], origin: Origin) -> list[Ban]:
    """ "Do not touch `legacy/`; `legacy/shim.py` may change" spares the second. Returns the bans that warn of those."""
    named = origin.globs([token.text for token in unbanned if token.tag is Mark.PATH])
    allows_some = any(_allows_some_change(clause.tokens) for clause in clauses)
    warnings: list[Ban] = []
    for ban in bans:
        if not isinstance(ban, PathBan) or ban.is_blanket:
            continue
        if allows_some:
            ban.force = weakest(ban.force, Force.GUARDED)
        if inside := [glob for glob in named if glob not in ban.globs + ban.spared and _lies_in(glob, ban.globs)]:
            ban.spared += inside
            warnings.append(PathBan(ban.rule, None, Force.RESTRICTED, inside, [], list(Effect.ALL)))
    return warnings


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
