import os
from pathlib import Path

from handoff_drift.errors import DriftError
from handoff_drift.git.repository import Git
from handoff_drift.git.worktree import find_worktree
from handoff_drift.task.place import Place, place_of_worktree
from handoff_drift.task.settings import Settings


class Project:
    """The repository around a folder or, outside git, the folder itself."""

    def __init__(self, start: str | Place = ".") -> None:
        if isinstance(start, Place):
            self.place: Place | None = start
            self.root = Path(start.worktree.root)
        else:
            worktree = find_worktree(start)
            self.place = place_of_worktree(worktree) if worktree else None
            self.root = Path(worktree.root if worktree else os.path.realpath(start))
        self.worktree = self.place.worktree if self.place else None
        self.home = self.place.home if self.place else None
        self.git = Git(self.worktree) if self.worktree else None

    def need_git(self, what: str) -> Git:
        if self.git is None:
            raise DriftError(f"{what} needs a git repository. Run it inside one, or run `git init`.")
        return self.git

    def name_of(self, path: Path) -> str:
        """From the root where it can be, else as given."""
        return (self.worktree and self.worktree.relative(str(path))) or path.as_posix()

    def handoff_file(self, given: Path | None, settings: Settings, pinned_name: str | None = None) -> tuple[Path, str]:
        """The file, and its name in reports."""
        if given:
            return given, self.name_of(given)
        name = pinned_name or settings.handoff.replace("\\", "/")
        return self.root / name, self.name_of(self.root / name) if self.worktree else name
