"""Finds worktrees without starting git. The idle hook imports this, so it imports only `os`."""

import os


class Worktree:
    def __init__(self, root: str, git_dir: str) -> None:
        self.root = root
        self.git_dir = git_dir

    def state(self, *names: str) -> str:
        return os.path.join(self.git_dir, "drift", *names)

    @property
    def is_linked(self) -> bool:
        """Made by `git worktree add`."""
        return os.path.exists(os.path.join(self.git_dir, "commondir"))

    @property
    def common_dir(self) -> str:
        """The git folder that all worktrees of the repository share."""
        return _linked_path(self.git_dir, "commondir") if self.is_linked else self.git_dir

    @property
    def ignores_case(self) -> bool:
        return os.path.lexists(os.path.join(self.root, ".GIT"))

    @property
    def branch(self) -> "str | None":
        with open(os.path.join(self.git_dir, "HEAD"), "rb") as head:
            _, is_branch, name = os.fsdecode(head.read()).strip().partition("refs/heads/")
        return name if is_branch else None

    def others(self) -> "list[Worktree]":
        """The repository's other worktrees that still exist, the main one first."""
        common = self.common_dir
        found = [Worktree(os.path.dirname(common), common)] if os.path.basename(common) == ".git" else []
        for name in names_in(os.path.join(common, "worktrees")):
            git_dir = os.path.join(common, "worktrees", name)
            if os.path.isfile(os.path.join(git_dir, "gitdir")):
                link = _linked_path(git_dir, "gitdir")
                if os.path.isfile(link):
                    found.append(Worktree(os.path.dirname(link), git_dir))
        return [other for other in found if other.git_dir != self.git_dir]

    def relative(self, path: str, start: str = "") -> "str | None":
        """From the root, as git would spell it; None for a path outside. A link is not followed at the end."""
        folder, name = os.path.split(absolute(path, start))
        full, prefix = os.path.join(os.path.realpath(folder), name), os.path.join(self.root, "")
        if self.ignores_case and full.lower().startswith(prefix.lower()):
            return _as_on_disk(self.root, full[len(prefix) :].split(os.sep))
        return full[len(prefix) :].replace(os.sep, "/") if full.startswith(prefix) else None


def find_worktree(start: str) -> "Worktree | None":
    """The nearest one around a folder or file, which need not exist."""
    folder = os.path.realpath(absolute(start))
    while True:
        git_dir = os.path.join(folder, ".git")
        if os.path.isfile(git_dir):
            return Worktree(folder, _linked_path(folder, ".git"))
        if os.path.isfile(os.path.join(git_dir, "HEAD")):
            return Worktree(folder, git_dir)
        if os.path.dirname(folder) == folder:
            return None
        folder = os.path.dirname(folder)


def absolute(path: str, start: str = "") -> str:
    if os.name == "nt":
        path, start = with_drive(path), with_drive(start)
    return os.path.abspath(os.path.join(start, path))


def with_drive(path: str) -> str:
    """Git Bash writes `C:/src` as `/c/src`, Cygwin as `/cygdrive/c/src`, and a file URL as `/c:/src`."""
    if not path.startswith("/"):
        return path
    first, _, rest = path.removeprefix("/cygdrive")[1:].partition("/")
    drive = first.removesuffix(":")
    return f"{drive.upper()}:/{rest}" if len(drive) == 1 and drive.isalpha() else path


def names_in(folder: str) -> "list[str]":
    try:
        return sorted(os.listdir(folder))
    except OSError:
        return []


def _linked_path(folder: str, name: str) -> str:
    """Where one of git's pointer files points."""
    with open(os.path.join(folder, name), "rb") as link:
        target = os.fsdecode(link.read(4096).removeprefix(b"gitdir:").strip())
    return os.path.realpath(os.path.join(folder, target))


def _as_on_disk(folder: str, names: "list[str]") -> str:
    spelled = []
    for name in names:
        alike = [other for other in names_in(folder) if other.lower() == name.lower()]
        spelled.append(alike[0] if alike else name)
        folder = os.path.join(folder, spelled[-1])
    return "/".join(spelled)
