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


class Change(Struct, frozen=True):
    path: str
    how: How
    # The commit that it differs from; None for a file that git does not track.
    against: str | None


class Listing(Struct, frozen=True):
    """One path of Done, from the repository root."""

    path: str
    line: int
    certain: bool


class Protection(Struct, frozen=True):
    pattern: str
    regex: str
    rule: str
    line: int | None
    # "Do not change existing files in `tests/`".
    allows_new_files: bool = False


class AddedLine(Struct, frozen=True):
    path: str
    line: int
    text: str


class Changes(Struct, frozen=True):
    base: Base
    files: list[Change]
    listings: list[Listing] = []
    # Tracked files that share a name with a listing: they make a short name ambiguous.
    namesakes: frozenset[str] = frozenset()
    # Paths that are neither `unlisted` nor `untouched`.
    exempt: frozenset[str] = frozenset()
    # Files that were dirty at the pin and are still the same.
    excused: frozenset[str] = frozenset()
