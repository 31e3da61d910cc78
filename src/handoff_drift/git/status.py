"""How the index and the working tree differ from HEAD, including what `git status` is told not to look at."""

import os
import re
import stat
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from handoff_drift.git.change import ABSENT, LINK, NOTHING, PLAIN_FILE, SUBMODULE, Version
from handoff_drift.git.contents import blob_id
from handoff_drift.git.process import finish_git, start_git, wait_for_git
from handoff_drift.git.repository import Git, as_text

_OPTIONS = ("--untracked-files=all", "--ignored=matching", "--no-renames", "--ignore-submodules=none")
# Python writes these on any import, and a file manager on any look at a folder.
_LITTER = (".pyc", ".DS_Store", "Thumbs.db")
# Only since Python 3.13 does a new virtual environment ignore itself.
_ENVIRONMENTS = (".venv", "venv", "env")
# `ls-files -v` tags skip-worktree with S, and assume-unchanged with a small letter.
_FLAGGED = re.compile(rb"\0([Sa-z]) ([^\0]+)")
_CLOSED_FOLDER = re.compile(rb"could not open directory '(.+)': Permission denied")


class Dirty(Struct, frozen=True):
    """A path whose three versions are not all the same."""

    head: Version
    index: Version
    worktree_mode: str
    worktree_differs: bool
    untracked: bool = False
    # By skip-worktree or assume-unchanged.
    hidden: bool = False

    @property
    def is_staged(self) -> bool:
        return self.index != self.head and (self.index.exists or self.head.exists)


UNTRACKED = Dirty(NOTHING, NOTHING, PLAIN_FILE, worktree_differs=True, untracked=True)


class TreeStatus(Struct, frozen=True):
    dirty: dict[str, Dirty] = {}
    # What an ignore rule matches itself. A folder ends in a slash, and stands for all that is in it.
    ignored: list[str] = []
    # The folders that git may not look into, each with a slash at its end.
    closed: list[str] = []

    def staged(self) -> "TreeStatus":
        """As if the working tree held what the next commit will."""
        staged = {path: state for path, state in self.dirty.items() if state.is_staged}
        return TreeStatus(
            {path: Dirty(state.head, state.index, state.index.mode, False) for path, state in staged.items()}
        )


def read_status(git: Git) -> TreeStatus:
    dirty: dict[str, Dirty] = {}
    ignored = []
    # Neither needs the other's answer, so they run side by side.
    with start_git(git.worktree, ("ls-files", "-v", "-z")) as listing:
        finished = finish_git(git.worktree, ("status", "--porcelain=v2", "-z", *_OPTIONS))
        tagged_files = wait_for_git(git.worktree, listing).stdout
    closed = [as_text(folder) for folder in _CLOSED_FOLDER.findall(finished.stderr)]
    for record in as_text(finished.stdout).split("\0")[:-1]:
        if record[0] == "1":
            _, states, _, head_mode, index_mode, mode, head, index, path = record.split(" ", 8)
            dirty[path] = Dirty(Version(head_mode, head), Version(index_mode, index), mode, states[1] != ".")
        elif record[0] == "u":
            _, _, _, _, ours_mode, _, mode, _, ours, _, path = record.split(" ", 10)
            dirty[path] = Dirty(Version(ours_mode, ours), Version(ours_mode, ours), mode, True)
        elif record[0] == "!":
            ignored.append(record[2:])
        elif record[0] == "?" and not _is_no_work(Path(git.worktree.root), path := record[2:]):
            dirty[path.removesuffix("/")] = replace(UNTRACKED, head=dirty[path].head if path in dirty else NOTHING)
    return TreeStatus(dirty | _hidden_changes(git, dirty, tagged_files), ignored, closed)


def _is_no_work(root: Path, untracked: str) -> bool:
    """Litter, another worktree of the repository, or a placeholder that a sandbox has put over a dotfile."""
    top = untracked.partition("/")[0]
    if untracked.endswith(_LITTER) or (top in _ENVIRONMENTS and (root / top / "pyvenv.cfg").is_file()):
        return True
    if untracked.endswith("/"):
        link = root / untracked / ".git"
        return link.is_file() and b"/worktrees/" in link.read_bytes()
    if not untracked.startswith("."):
        return False
    try:
        file = (root / untracked).lstat()
    except OSError:
        return True
    # While Claude Code's sandbox runs a command they are devices inside it, and empty, read-only files outside.
    return stat.S_ISCHR(file.st_mode) or (file.st_size == 0 and stat.S_IMODE(file.st_mode) == 0o444)


def _hidden_changes(git: Git, dirty: dict[str, Dirty], tagged_files: bytes) -> dict[str, Dirty]:
    root = git.worktree.root
    is_sparse = os.path.exists(os.path.join(git.worktree.git_dir, "info", "sparse-checkout"))
    flagged = set()
    for tag, name in _FLAGGED.findall(b"\0" + tagged_files):
        path = as_text(name)
        is_left_out = is_sparse and tag in b"Ss" and not os.path.lexists(os.path.join(root, path))
        if not is_left_out:
            flagged.add(path)
    changed = {}
    for record in git.fields("ls-files", "--stage", "-z") if flagged else ():
        about, _, path = record.partition("\t")
        index = Version(*about.split()[:2])
        if path not in flagged or index.mode in (SUBMODULE, LINK):
            continue
        file = os.path.join(root, path)
        if blob_id(file, like=index.blob) != index.blob:
            mode = index.mode if os.path.lexists(file) else ABSENT
            changed[path] = Dirty(dirty[path].head if path in dirty else index, index, mode, True, hidden=True)
    return changed
