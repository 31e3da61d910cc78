"""A repository in a temporary folder that borrows the project's objects. Only that folder is written to."""

import os
from collections.abc import Collection
from pathlib import Path

from handoff_drift.git.repository import WITHOUT_HOOKS, Git
from handoff_drift.git.worktree import Worktree


def own_entries(git: Git) -> list[str]:
    """The tracked and untracked files. A submodule or a nested clone is one entry."""
    return _entries(git, "--cached")


def ignored_entries(git: Git) -> list[str]:
    """A folder stands for all that is in it."""
    outermost: list[str] = []
    for entry in _entries(git, "--ignored", "--directory"):
        if not (outermost and entry.startswith(f"{outermost[-1]}/")):
            outermost.append(entry)
    return outermost


def _entries(git: Git, *options: str) -> list[str]:
    listed = git.fields("ls-files", "-z", "--others", "--exclude-standard", *options)
    return sorted({entry.removesuffix("/") for entry in listed}, key=lambda entry: entry.split("/"))


class Twin:
    """It has the project's refs and index, and no files yet. `git worktree add` would show in the user's list."""

    def __init__(self, project: Git, folder: Path) -> None:
        folder.mkdir(parents=True)
        self._git = Git(Worktree(str(folder), str(folder / ".git")))
        self._run("clone", "-q", "--mirror", "--shared", "--origin=origin", "--", project.worktree.root, ".git")
        self._run("config", "core.bare", "false")
        # Else a `git push` among the tests would overwrite the project's refs.
        self._run("config", "--remove-section", "remote.origin")
        self._run("update-index", "-z", "--index-info", stdin=project.run("ls-files", "-z", "--stage") or b"")

    def restore(self, commit: str, paths: Collection[str]) -> None:
        listed = b"".join(b":(literal)" + os.fsencode(path) + b"\0" for path in paths)
        self._run("checkout", "-q", commit, "--pathspec-from-file=-", "--pathspec-file-nul", stdin=listed)

    def _run(self, *arguments: str, stdin: bytes = b"") -> None:
        self._git.run(*WITHOUT_HOOKS, *arguments, stdin=stdin)
