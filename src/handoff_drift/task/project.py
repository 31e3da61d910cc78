"""The project that a command runs in."""

import os
from pathlib import Path

from handoff_drift.errors import DriftError
from handoff_drift.git.repository import Git
from handoff_drift.git.worktree import find_worktree
from handoff_drift.handoff.handoff import DEFAULT_PATH
from handoff_drift.task.place import Place, place_of_worktree
from handoff_drift.task.settings import Settings


class Project:
    """The repository around a folder or, outside git, the folder itself."""

    def __init__(self, start: str | Place = ".") -> None:
        if isinstance(start, Place):
            self.place: Place | None = start
            self.root = Path(start.worktree.root)
        else:
            worktree = find_worktree(_from_current_folder(start))
            self.place = place_of_worktree(worktree) if worktree else None
            self.root = Path(worktree.root if worktree else os.path.realpath(start))
        self.worktree = self.place.worktree if self.place else None
        self.home = self.place.home if self.place else None
        self.git = Git(self.worktree) if self.worktree else None

    @property
    def is_away(self) -> bool:
        """In a worktree whose task lives in another."""
        return self.place is not None and self.place.is_away

    def need_git(self, what: str) -> Git:
        if self.git is None:
            raise DriftError(f"{what} needs a git repository. Run it inside one, or run `git init`.")
        return self.git

    def name_of(self, path: Path) -> str:
        """From the root, unless it is an absolute path outside."""
        if self.worktree is None:
            return path.as_posix()
        outside = path if path.is_absolute() else Path(os.path.relpath(path, self.root))
        return self.worktree.relative(str(path)) or outside.as_posix()

    def handoff_file(self, given: Path | None, settings: Settings, pinned_name: str | None = None) -> tuple[Path, str]:
        """The file, and its name in reports."""
        if given:
            return given, self.name_of(given)
        written = pinned_name or settings.handoff.replace("\\", "/")
        file = self.root / written
        if pinned_name is None and written != DEFAULT_PATH and not self.holds(file):
            raise DriftError(
                f"The `handoff` setting names {written}, which is not among the repository's files. "
                "Move it there, or give it with --handoff."
            )
        self.refuse_link_out(written)
        return file, (self.worktree and self.worktree.relative(str(file))) or written

    def holds(self, file: Path) -> bool:
        """Once links are followed. The git folder is not part of it."""
        real = Path(os.path.realpath(file))
        if not real.is_relative_to(self.root):
            return False
        return ".git" not in map(str.lower, real.relative_to(self.root).parts)

    def refuse_link_out(self, name: str) -> None:
        """The user may link a file in from anywhere. A link that came with the repository may not lead out of it."""
        if self.git is None or name.startswith(("/", "../")) or self.holds(self.root / name):
            return
        for part in (Path(name), *Path(name).parents):
            if (self.root / part).is_symlink() and self.git.tracked(part.as_posix()):
                raise DriftError(
                    f"{part} is a tracked link that leads out of the repository. Put the file itself there."
                )


def _from_current_folder(path: str) -> str:
    try:
        return os.path.abspath(path)
    except FileNotFoundError as error:
        raise DriftError("The current folder has been deleted. Go to the project with `cd`, and try again.") from error
