"""Finds the worktree without starting git. The idle hook imports this, so it imports only `os`."""

import os


class Worktree:
    def __init__(self, root: str, git_dir: str) -> None:
        self.root = root
        self.git_dir = git_dir

    def state(self, *names: str) -> str:
        return os.path.join(self.git_dir, "drift", *names)

    def relative(self, path: str, start: str = "") -> str | None:
        """From the root, with forward slashes; None for a path outside. A link is not followed at the end."""
        folder, name = os.path.split(os.path.abspath(os.path.join(start, path)))
        full, prefix = os.path.join(os.path.realpath(folder), name), os.path.join(self.root, "")
        return full[len(prefix) :].replace(os.sep, "/") if full.startswith(prefix) else None


def task_worktree(start: str) -> Worktree | None:
    """An agent that has gone into a submodule or a nested clone still works on the pinned task around it."""
    own = outer = find_worktree(start)
    while outer and not os.path.isdir(outer.state("pins")):
        is_linked = os.path.exists(os.path.join(outer.git_dir, "commondir"))
        parent = os.path.dirname(outer.root)
        if is_linked or parent == outer.root or os.path.isdir(os.path.join(outer.root, ".agent")):
            return own
        outer = find_worktree(parent)
    return outer or own


def find_worktree(start: str) -> Worktree | None:
    folder = os.path.realpath(start)
    while True:
        git_dir = os.path.join(folder, ".git")
        if os.path.isfile(git_dir):
            with open(git_dir, "rb") as link:
                target = os.fsdecode(link.read(4096).removeprefix(b"gitdir:").strip())
            return Worktree(folder, os.path.normpath(os.path.join(folder, target)))
        if os.path.isfile(os.path.join(git_dir, "HEAD")):
            return Worktree(folder, git_dir)
        if os.path.dirname(folder) == folder:
            return None
        folder = os.path.dirname(folder)
