"""What a copy of the project holds."""

import os
import shutil
import stat
import tempfile
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from handoff_drift.errors import DriftError
from handoff_drift.git.repository import Git
from handoff_drift.git.twin import ignored_entries, own_entries
from handoff_drift.git.worktree import find_worktree

MAX_BYTES, MAX_FILES = 4_000_000_000, 500_000
# Their tools make them again. Others say so themselves: https://bford.info/cachedir/
_CACHES = {"__pycache__", ".tox", ".nox", ".gradle", ".turbo", ".nx", ".next", ".parcel-cache"}
_BUILD_FOLDERS = {"build", "_build", "dist", "out", "lib", "bin", "obj", "target"}


class Part(Struct, frozen=True):
    """A file or a folder, with all that is in it. Paths start at the project's root."""

    path: str
    # Each folder comes before its content.
    members: list[str]


class Inventory(Struct, frozen=True):
    own: list[Part] = []
    # Submodules and nested clones.
    nested: list[Part] = []
    # Virtual environments and `node_modules`.
    packages: list[Part] = []
    # Ignored, and probably made from the source.
    built: list[Part] = []
    # The other ignored files, such as `.env`.
    ignored: list[Part] = []


def take_inventory(git: Git) -> Inventory:
    root = Path(git.worktree.root)
    inventory, meter = Inventory(), _Meter(root)
    for path in own_entries(git):
        if _holds_packages(root / path):
            inventory.packages.append(meter.packages(path))
        elif _is_real_folder(root / path) and os.path.lexists(root / path / ".git"):
            inventory.nested.append(meter.part(path))
        elif not _is_real_folder(root / path):
            inventory.own.append(meter.part(path))
    for path in ignored_entries(git):
        if _holds_packages(root / path):
            inventory.packages.append(meter.packages(path))
        elif (root / path).is_dir() and (root / path).name in _BUILD_FOLDERS and not _is_needless(root / path):
            inventory.built.append(meter.part(path))
        else:
            inventory.ignored.append(meter.part(path))
    return inventory


def _holds_packages(folder: Path) -> bool:
    return folder.is_dir() and (folder.name == "node_modules" or os.path.isfile(folder / "pyvenv.cfg"))


def _is_real_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def _is_needless(folder: Path) -> bool:
    """A cache, or another worktree of the project, as agents keep under `.claude/worktrees`."""
    if folder.name in _CACHES or (os.path.isfile(folder / "CACHEDIR.TAG") and not _holds_packages(folder)):
        return True
    if not os.path.isfile(folder / ".git"):
        return False
    worktree = find_worktree(str(folder))
    return worktree is not None and worktree.is_linked


class _Meter:
    """Lists files, and gives up as soon as they are too many to copy."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._most_bytes = min(MAX_BYTES, shutil.disk_usage(tempfile.gettempdir()).free // 2)
        self._bytes = self._files = 0

    def part(self, path: str) -> Part:
        return Part(path, list(self._walk(path, whole=False)))

    def packages(self, path: str) -> Part:
        """A link to the folder is followed, so that no installer can write through it."""
        return Part(path, [path, *self._content(path, whole=True)])

    def _walk(self, path: str, whole: bool) -> Iterator[str]:
        try:
            status = os.lstat(f"{self._root}/{path}")
        except (FileNotFoundError, NotADirectoryError):
            return
        # The tests could not read it either: a container's volume, say.
        if not stat.S_ISLNK(status.st_mode) and not os.access(f"{self._root}/{path}", os.R_OK):
            return
        if stat.S_ISREG(status.st_mode) or stat.S_ISLNK(status.st_mode):
            self._count(status.st_size)
            yield path
        elif stat.S_ISDIR(status.st_mode) and (whole or not _is_needless(self._root / path)):
            yield path
            yield from self._content(path, whole)

    def _content(self, folder: str, whole: bool) -> Iterator[str]:
        for name in os.listdir(f"{self._root}/{folder}"):
            if name != ".git":
                yield from self._walk(f"{folder}/{name}", whole)

    def _count(self, size: int) -> None:
        self._bytes += size
        self._files += 1
        if self._bytes > self._most_bytes or self._files > MAX_FILES:
            limit = f"{self._most_bytes / 1e9:.1f} GB or {MAX_FILES:,} files"
            raise DriftError(f"with its ignored files, the project is over {limit}")
