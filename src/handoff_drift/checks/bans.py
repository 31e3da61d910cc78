"""Which changed files go against a ban? The scope check reports them."""

from collections.abc import Iterator

from handoff_drift.bans.ban import Effect, Force, PathBan
from handoff_drift.bans.match import with_own_name
from handoff_drift.checks.codes import Code
from handoff_drift.checks.report import Finding
from handoff_drift.git.change import FileChange, How
from handoff_drift.paths.index import PathIndex
from handoff_drift.task.task import Task

_EFFECTS = {How.ADDED: Effect.CREATE, How.DELETED: Effect.DELETE}


def ban_findings(task: Task, files: list[FileChange], index: PathIndex) -> dict[str, Finding]:
    """One for each such file: `protected` if any ban on it is outright, else `restricted`."""
    changes = {change.path: change for change in files if change.path != task.handoff.path}
    bans = [ban for ban in task.bans if isinstance(ban, PathBan)]
    found: dict[str, Finding] = {}
    for ban in sorted(bans, key=lambda ban: ban.force != Force.FIRM):
        for path in _covered(ban, task, index):
            change = changes.get(path)
            if change and path not in found and _EFFECTS.get(change.how, Effect.CHANGE) in ban.effects:
                found[path] = _finding(ban, change, task.handoff.path)
    return found


def _covered(ban: PathBan, task: Task, index: PathIndex) -> Iterator[str]:
    """A ban that names no file does not mean those that the user has told drift to ignore."""
    spared = [*ban.spared, *task.settings.ignore] if ban.is_blanket else ban.spared
    left_out = {path for glob in spared for path in index.matching(with_own_name(glob))}
    return (path for glob in ban.globs for path in index.matching(with_own_name(glob)) if path not in left_out)


def _finding(ban: PathBan, change: FileChange, handoff: str) -> Finding:
    path = change.path
    how = change.what_happened
    place = f"{handoff}:{ban.line}" if ban.line else None
    if ban.force == Force.FIRM:
        return Finding(Code.PROTECTED, "error", path, f"{how}, against the rule: {ban.rule}", path, related=place)
    return Finding(
        Code.RESTRICTED, "warning", path, f"{how}; check it against the rule: {ban.rule}", path, related=place
    )
