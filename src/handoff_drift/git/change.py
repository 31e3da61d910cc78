"""What git says of a changed file, as values."""

from enum import StrEnum

from msgspec import Struct

# Git's file modes.
ABSENT, PLAIN_FILE, PROGRAM, LINK, SUBMODULE = "000000", "100644", "100755", "120000", "160000"


class Version(Struct, frozen=True):
    mode: str
    # Empty for a version that is only on the disk.
    blob: str

    @property
    def exists(self) -> bool:
        return self.mode != ABSENT

    @property
    def is_file(self) -> bool:
        return self.mode in (PLAIN_FILE, PROGRAM)


NOTHING = Version(ABSENT, "")
ON_DISK = Version(PLAIN_FILE, "")


class How(StrEnum):
    ADDED = "added"
    CHANGED = "changed"
    DELETED = "deleted"
    MODE_CHANGED = "mode changed"
    # Its uncommitted work from before the task is gone.
    RESET = "reset"


class Doubt(StrEnum):
    """Why a change may not be the task's."""

    PULLED = "by a commit that was pulled or merged in"
    WAS_UNTRACKED = "an untracked file from before the task"
    HIDDEN = "hidden from git status, perhaps since before the task"


class Base(Struct, frozen=True):
    # None in a repository with no commit.
    commit: str | None
    why: str
    # Nobody named it, so the task's commits may lie before it.
    guessed: bool = False
    unanchored: bool = False


class FileChange(Struct, frozen=True):
    path: str
    how: How
    # The commit that it differs from; None for a file that git does not track.
    against: str | None
    old: Version = NOTHING
    new: Version = ON_DISK
    # The submodule whose repository holds those versions.
    submodule: str = ""
    # A commit or the index holds the change, and only a later, uncommitted edit takes it back.
    undone: bool = False
    # What the index and HEAD hold, where that is neither of the two.
    between: tuple[Version, ...] = ()
    doubt: Doubt | None = None
    # It is watched only because a rule names it, so it need not be in Done.
    is_git_ignored: bool = False

    @property
    def what_happened(self) -> str:
        if self.how == How.RESET:
            return "its uncommitted work from before the pin is gone"
        if self.undone:
            return f"{self.how}, and undone only by an uncommitted edit"
        return f"{self.how} ({self.doubt})" if self.doubt else self.how


# By path.
Files = dict[str, FileChange]


class AddedLine(Struct, frozen=True):
    path: str
    line: int
    text: str
