"""The files that a tool call plainly writes, and the checkouts in which it may write others."""

import os

from handoff_drift.bans.ban import Effect
from handoff_drift.git.worktree import Worktree, absolute
from handoff_drift.hosts.events import EditKind
from handoff_drift.task.place import Place, find_place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from handoff_drift.hosts.events import Edit
    from handoff_drift.shell.script import Script


class WrittenFile:
    """Or a folder."""

    def __init__(self, place: Place, file: str, kind: str, restores: bool = False) -> None:
        self.restores = restores
        # Only the disk can tell a new file from an old one.
        if kind == EditKind.DELETE:
            self.effect = Effect.DELETE
        elif restores or kind == EditKind.CHANGE or os.path.lexists(file):
            self.effect = Effect.CHANGE
        else:
            self.effect = Effect.CREATE
        # The task's checkout that holds it, and its path there. Outside them all, None and its full path.
        self.worktree: Worktree | None = None
        self.path = file.replace(os.sep, "/")
        if located := place.locate(file):
            self.worktree, self.path = located
        elif os.path.realpath(file) == place.worktree.root:
            self.worktree, self.path = place.worktree, "."
        self.file = os.path.normpath(os.path.join(self.worktree.root, self.path)) if self.worktree else file


def edited_files(edits: "Sequence[Edit]", place: Place, cwd: str) -> "Iterator[WrittenFile]":
    for edit in edits:
        if edit.path:
            yield from _through_links(place, absolute(edit.path, cwd), edit.kind)


def scripted_files(script: "Script", place: Place, cwd: str) -> "Iterator[WrittenFile]":
    for command in script.commands:
        for file in _expanded(command.written, cwd):
            is_into_folder = command.copied_name and os.path.isdir(file)
            target = os.path.normpath(os.path.join(file, command.copied_name)) if is_into_folder else file
            yield from _through_links(place, target, EditKind.WRITE)
        for file in _expanded(command.deleted, cwd):
            yield WrittenFile(place, file, EditKind.DELETE)
        for file in _expanded(command.restored, cwd):
            yield WrittenFile(place, file, EditKind.CHANGE, restores=True)


def roots_worked_in(script: "Script", place: Place, cwd: str) -> "Iterator[str]":
    """A program may write on its own account, in the checkout where it runs."""
    for folder in dict.fromkeys(command.folder for command in script.commands if not command.only_reads):
        there = find_place(absolute(folder, cwd), came_from=place.home.root) if folder else None
        if there and there.home.git_dir == place.home.git_dir:
            yield there.worktree.root
        else:
            yield place.worktree.root


def _through_links(place: Place, file: str, kind: str) -> "Iterator[WrittenFile]":
    yield WrittenFile(place, file, kind)
    if kind != EditKind.DELETE and os.path.islink(file):
        yield WrittenFile(place, os.path.realpath(file), kind)


def _expanded(paths: "list[str]", cwd: str) -> "Iterator[str]":
    for path in paths:
        matches = []
        if any(sign in path for sign in "*?["):
            # It brings in `re`.
            import glob

            matches = glob.glob(path, root_dir=cwd)
        yield from (absolute(match, cwd) for match in matches or [path])
