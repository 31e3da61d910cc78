"""Holds what an agent is about to do against the bans. It runs in the idle hook, so it compiles nothing."""

from handoff_drift.bans.ban import Ban, Effect, Force, PathBan
from handoff_drift.paths.match import Glob

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from handoff_drift.shell.command import Command


class Breach:
    def __init__(self, ban: Ban, thing: str) -> None:
        self.ban = ban
        # The path, or the banned part of the command: the same for each attempt at the same thing.
        self.thing = thing


def edit_breaches(bans: "Iterable[Ban]", path: str, effect: str, ignore_case: bool = False) -> "Iterator[Breach]":
    """The path is from the root, or absolute if it lies outside."""
    for ban in bans:
        if isinstance(ban, PathBan) and ban.force != Force.RESTRICTED and forbids_edit(ban, path, effect, ignore_case):
            yield Breach(ban, path)


def command_breaches(bans: "Iterable[Ban]", command: "Command", branch: "str | None" = None) -> "Iterator[Breach]":
    """`branch` is the one that is checked out before the script runs."""
    # Only a shell command pays for this import.
    from handoff_drift.bans.match_command import banned_part

    for ban in bans:
        if thing := banned_part(ban, command, branch):
            yield Breach(ban, thing)


def forbids_edit(ban: PathBan, path: str, effect: str, ignore_case: bool = False) -> bool:
    if effect not in ban.effects:
        return False
    globs, spared = ban.globs, ban.spared
    if ignore_case:
        path, globs, spared = path.lower(), [glob.lower() for glob in globs], [glob.lower() for glob in spared]
    for glob in globs:
        if covers(glob, path) or (effect == Effect.DELETE and _holds(path, glob)):
            return not any(covers(exception, path) for exception in spared)
    return False


def covers(glob: str, path: str) -> bool:
    literal = glob.strip("*./").partition("*")[0].partition("?")[0].partition("[")[0]
    if literal not in path + "/" or (path.startswith("/") and not glob.startswith("/")):
        return False
    return Glob(with_own_name(glob)).covers(path.strip("/"))


def with_own_name(glob: str) -> str:
    """A folder's glob must match its name too: `rm -r` gives that, and git shows a submodule as a file."""
    return glob.rstrip("/")


def _holds(folder: str, glob: str) -> bool:
    """To delete a folder is to delete what is in it."""
    return folder == "." or glob.removeprefix("**").lstrip("/").startswith(folder.rstrip("/") + "/")
