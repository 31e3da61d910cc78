"""What a git command does."""

import os

from handoff_drift.shell.command import Command, from_first_operand, operands, options
from handoff_drift.shell.programs import note_copy

_GLOBAL_OPTIONS = ("-C", "-c", "--git-dir", "--work-tree")
_READS = (
    "status",
    "diff",
    "log",
    "show",
    "blame",
    "grep",
    "ls-files",
    "ls-tree",
    "rev-parse",
    "merge-base",
    "describe",
)
_WRITES_UNNAMED = ("apply", "am", "revert", "cherry-pick", "clean")
_TRIALS = {"--check", "--dry-run", "--stat", "--help"}
_NEW_BRANCH = ("-b", "-B", "-c", "-C", "--orphan")


def note_git_effects(command: Command) -> None:
    """Also drops git's own options, so that the first argument is the subcommand."""
    if command.arguments[:1] == ["-C"]:
        command.folder = os.path.join(command.folder, *command.arguments[1:2])
    command.arguments = from_first_operand(command.arguments, _GLOBAL_OPTIONS)
    action, *rest = command.arguments or ["status"]
    flags, files = options(rest), operands(rest, ("-s", "--source", *_NEW_BRANCH))
    command.only_reads = action in _READS and "--output" not in flags
    if flags & _TRIALS or (action in ("clean", "push", "rm", "mv") and "-n" in flags):
        return
    if action == "rm" and "--cached" not in flags:
        command.deleted = files
    elif action == "mv":
        note_copy(command, files, moves=True)
    elif action == "restore" and ("--staged" not in flags or "--worktree" in flags):
        _note_restore(command, files, from_elsewhere=bool(flags & {"-s", "--source"}))
    elif action == "checkout" and (paths := _checked_out_paths(rest, files)):
        _note_restore(command, paths, from_elsewhere=files[: -len(paths)] not in ([], ["HEAD"]))
    else:
        discards = "--hard" in flags or (action in ("checkout", "switch") and bool(flags & {"-f", "--force"}))
        command.writes_unnamed = discards or action in _WRITES_UNNAMED
        drops = command.arguments[:2] in (["stash", "drop"], ["stash", "clear"], ["branch", "-D"])
        command.irreversible = discards or drops or action in ("push", "clean")


def _note_restore(command: Command, paths: "list[str]", from_elsewhere: bool) -> None:
    command.irreversible = True
    if from_elsewhere:
        command.written = paths
    else:
        command.restored = paths


def _checked_out_paths(arguments: "list[str]", named: "list[str]") -> "list[str]":
    """A lone name is taken for a branch, unless it ends as only a path would."""
    if "--" in arguments:
        return arguments[arguments.index("--") + 1 :]
    if not named or set(_NEW_BRANCH) & set(arguments):
        return []
    first = named[0]
    is_path = first == "." or first.endswith("/") or os.path.splitext(first)[1][1:].isalpha()
    return named if is_path else named[1:]


def branch_entered(command: Command) -> "str | None":
    """The branch that a git command switches to."""
    action, *rest = command.arguments or [""]
    if action not in ("checkout", "switch") or command.changed:
        return None
    return next(iter(operands(rest)), None)
