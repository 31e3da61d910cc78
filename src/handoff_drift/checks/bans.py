"""Which changed files go against a ban? The scope check reports them."""

from collections.abc import Container, Iterator

from handoff_drift.bans.ban import Effect, Force, PathBan
from handoff_drift.bans.match import with_own_name
from handoff_drift.checks.codes import Code
from handoff_drift.checks.report import Finding, Level
from handoff_drift.git.change import FileChange, How
from handoff_drift.paths.index import PathIndex
from handoff_drift.task.task import Task

_EFFECTS = {How.ADDED: Effect.CREATE, How.DELETED: Effect.DELETE}


def ban_findings(task: Task, files: list[FileChange], index: PathIndex, implied: Container[str]) -> dict[str, Finding]:
    """One for each such file: `protected` if any ban on it is outright, else `restricted`."""
    changes = {change.path: change for change in files if change.path != task.handoff.path}
    bans = [ban for ban in task.bans if isinstance(ban, PathBan)]
    found: dict[str, Finding] = {}
    for ban in bans:
        for path in _covered(ban, task, index):
            change = changes.get(path)
            if not change or _EFFECTS.get(change.how, Effect.CHANGE) not in ban.effects:
                continue
            # "Only change `src/`" is seldom said with a lock file or a planning tool's books in mind.
            is_outright = ban.force == Force.FIRM and not (ban.is_blanket and path in implied)
            if path not in found or (is_outright and found[path].code is not Code.PROTECTED):
                found[path] = _finding(ban, change, task.handoff.path, is_outright)
    return found


def _covered(ban: PathBan, task: Task, index: PathIndex) -> Iterator[str]:
    """A ban that names no file does not mean those that the user has told drift to ignore."""
    spared = [*ban.spared, *task.settings.ignore] if ban.is_blanket else ban.spared
    left_out = {path for glob in spared for path in index.matching(with_own_name(glob))}
    return (path for glob in ban.globs for path in index.matching(with_own_name(glob)) if path not in left_out)


def _finding(ban: PathBan, change: FileChange, handoff: str, is_outright: bool) -> Finding:
    path = change.path
    place = f"{handoff}:{ban.line}" if ban.line else None
    if is_outright:
        message = f"{change.what_happened}, against the rule: {ban.rule}"
        return Finding(Code.PROTECTED, Level.ERROR, path, message, path, related=place)
    message = f"{change.what_happened}; check it against the rule: {ban.rule}"
    return Finding(Code.RESTRICTED, Level.WARNING, path, message, path, related=place)
