from typing import Literal

from msgspec import Struct

How = Literal["added", "changed", "deleted", "mode changed", "reset"]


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


class AddedLine(Struct, frozen=True):
    path: str
    line: int
    text: str
