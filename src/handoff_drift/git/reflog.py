"""Where a ref has been. Only this tells the commits that a clone made from those that came to it."""

import os

from msgspec import Struct

from handoff_drift.git.repository import PLAIN_LOG, Git, as_text


class Move(Struct, frozen=True):
    """An entry of a reflog."""

    commit: str
    time: int
    zone: str
    message: str

    @property
    def mark(self) -> str:
        """How a pin names it."""
        return f"{self.commit} {{{self.time} {self.zone}}} {self.message}"


def read_reflog(git: Git, ref: str = "HEAD") -> list[Move]:
    """Oldest first. Where the log is a plain file, reading it saves the usual `verify` a git call."""
    if os.path.isdir(os.path.join(git.worktree.common_dir, "reftable")):
        return _asked_of_git(git, ref)
    folder = git.worktree.git_dir if ref == "HEAD" else git.worktree.common_dir
    try:
        with open(os.path.join(folder, "logs", ref), "rb") as file:
            lines = as_text(file.read()).split("\n")
    except OSError:
        return []
    moves = []
    for line in lines:
        # "OLD NEW NAME <EMAIL> TIME ZONE", a tab, and the message.
        about, _, message = line.partition("\t")
        fields = about.split(" ")
        if len(fields) >= 5 and fields[-2].isdecimal() and fields[1].strip("0"):
            moves.append(Move(fields[1], int(fields[-2]), fields[-1], message))
    return moves


def _asked_of_git(git: Git, ref: str) -> list[Move]:
    log = git.text("log", "-g", *PLAIN_LOG, "--date=raw", "--format=%H%x00%gD%x00%gs", ref, "--", may_fail=True)
    moves = []
    for line in filter(None, reversed(log.split("\n"))):
        commit, selector, message = line.split("\0")
        time, zone = selector.rpartition("@")[2].strip("{}").split()
        moves.append(Move(commit, int(time), zone, message))
    return moves
