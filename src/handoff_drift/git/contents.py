"""The bytes of a file's versions, in pieces, so that no file has to fit in memory."""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain
from typing import TYPE_CHECKING

from handoff_drift.errors import DriftError
from handoff_drift.git.change import FileChange, Version
from handoff_drift.git.hashes import hash_of
from handoff_drift.git.process import start_git
from handoff_drift.git.repository import Git
from handoff_drift.git.worktree import find_worktree

if TYPE_CHECKING:
    from subprocess import Popen

PIECE = 1 << 20
_SHA1_LENGTH = 40
# Git maps all of a loose object to read it, so the old version of a bigger file would cost its size in memory.
_LARGEST_COMPARED = 16_000_000


class Contents(ExitStack):
    """Starts one `git cat-file` for each repository, when it is first needed."""

    def __init__(self, git: Git) -> None:
        super().__init__()
        self._git = git
        self._readers: dict[str, Popen[bytes]] = {}

    def pieces(self, change: FileChange, version: Version) -> Iterator[bytes]:
        """Nothing for a link, a submodule or a file that is not there."""
        if not version.is_file:
            return iter(())
        file = os.path.join(self._git.worktree.root, change.path)
        if not version.blob or (version is change.new and blob_id(file, like=version.blob) == version.blob):
            return _file_pieces(file)
        return self._blob_pieces(change.submodule, version.blob)

    def size_on_disk(self, change: FileChange) -> int:
        file = os.path.join(self._git.worktree.root, change.path)
        return os.path.getsize(file) if _is_readable(file) else 0

    def _blob_pieces(self, submodule: str, blob: str) -> Iterator[bytes]:
        # Taken out while it is in use: one that was left in the middle of a blob cannot serve the next.
        reader = self._readers.pop(submodule, None) or self._start(submodule)
        assert reader.stdin and reader.stdout
        reader.stdin.write(f"{blob}\n".encode())
        reader.stdin.flush()
        header = reader.stdout.readline().split()
        if len(header) != 3:
            raise DriftError(f"git cannot read the object {blob}. Run `git fsck`, or fetch what this clone lacks.")
        left = int(header[2])
        try:
            while left > PIECE:
                left -= PIECE
                yield reader.stdout.read(PIECE)
        except GeneratorExit:
            reader.kill()
            reader.communicate()
            raise
        # A line break follows each blob.
        last = reader.stdout.read(left + 1)[:-1]
        self._readers[submodule] = reader
        yield last

    def _start(self, submodule: str) -> "Popen[bytes]":
        inner = submodule and find_worktree(os.path.join(self._git.worktree.root, submodule))
        return self.enter_context(start_git(inner or self._git.worktree, ("cat-file", "--batch")))


def differs_in_line_ends_alone(contents: Contents, change: FileChange) -> bool:
    versions = (change.new, *change.between)
    if not change.old.is_file or any(version.mode != change.old.mode for version in versions):
        return False
    if contents.size_on_disk(change) > _LARGEST_COMPARED:
        return False
    old = _digest(contents.pieces(change, change.old))
    return all(_digest(contents.pieces(change, version)) == old for version in versions)


def _digest(pieces: Iterator[bytes]) -> str:
    return hash_of(_with_plain_line_ends(pieces))


def _with_plain_line_ends(pieces: Iterator[bytes]) -> Iterator[bytes]:
    held_back = b""
    for piece in pieces:
        # A CRLF may lie across two pieces.
        text = (held_back + piece).replace(b"\r\n", b"\n")
        held_back = b"\r" if text.endswith(b"\r") else b""
        yield text.removesuffix(held_back)
    yield held_back


def blob_id(file: str, like: str) -> str:
    """The id that git gives these bytes, in the hash that made `like`. Empty for what is no plain file."""
    if not _is_readable(file):
        return ""
    header = f"blob {os.path.getsize(file)}\0".encode()
    return hash_of(chain([header], _file_pieces(file)), "sha1" if len(like) == _SHA1_LENGTH else "sha256")


def _is_readable(file: str) -> bool:
    return os.path.isfile(file) and not os.path.islink(file) and os.access(file, os.R_OK)


def _file_pieces(file: str) -> Iterator[bytes]:
    if _is_readable(file):
        with open(file, "rb") as content:
            while piece := content.read(PIECE):
                yield piece
