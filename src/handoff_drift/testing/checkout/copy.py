"""The copy itself. Nothing in it is a link to the project, so whatever the tests write stays in it."""

import os
import shutil
import stat
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

from handoff_drift.git.change import FileChange, How
from handoff_drift.git.repository import Git
from handoff_drift.git.twin import Twin
from handoff_drift.testing.checkout.environment import copy_environment
from handoff_drift.testing.checkout.inventory import Inventory, Part
from handoff_drift.testing.checkout.moves import Moves
from handoff_drift.testing.installs import without_installs
from handoff_drift.testing.process import run_command
from handoff_drift.testing.results import CommandRun
from handoff_drift.text.patterns import lazy_pattern

_LARGEST_REWRITTEN = 1_000_000
# The files in which installers note absolute paths: launchers, editable installs and their own bookkeeping.
_NOTES_PATHS = lazy_pattern(
    r"/(?:bin|Scripts|\.bin)/[^/]+$|node_modules/\.[^/]+$|/__editable__[^/]+$|(?:\.pth|\.egg-link|/pyvenv\.cfg)$"
)


class ProjectCopy:
    """It starts as the working tree is, with the task's changes."""

    def __init__(self, git: Git, inventory: Inventory, scratch: Path) -> None:
        self._git = git
        self._inventory = inventory
        self._scratch = scratch
        self._project = Path(git.worktree.root)
        self._folder = scratch / "copy" / (self._project.name or "project")
        self._temporary = scratch / "tmp"
        self._times_laid_out = 0
        packages = {(self._project / part.path).resolve(): self._folder / part.path for part in inventory.packages}
        self._moves = Moves(packages | {self._project: self._folder})
        self._lay_out(with_built=True)
        for part in inventory.packages:
            for path in part.members:
                self._copy(path, rewrite=bool(_NOTES_PATHS.search(path)), follow=path == part.path)

    def run(self, command: str, seconds: float, may_install: bool) -> CommandRun:
        variables = copy_environment(self._project, self._folder, self._temporary, self._moves)
        if not may_install:
            variables = without_installs(variables, self._folder)
        return run_command(self._moves.apply(command), self._folder, variables, seconds)

    def take_back(self, changes: Collection[FileChange], with_built: bool = True) -> None:
        """Starts afresh, so that nothing is left of an earlier run. Only the packages are not copied again."""
        used = self._scratch / f"used-{self._times_laid_out}"
        self._folder.rename(used)
        self._temporary.rename(f"{used}-tmp")
        twin = self._lay_out(with_built, left_out={change.path for change in changes})
        for part in self._inventory.packages:
            (self._folder / part.path).parent.mkdir(parents=True, exist_ok=True)
            (used / part.path).rename(self._folder / part.path)
        shutil.rmtree(used, ignore_errors=True)
        by_commit = defaultdict(list)
        for change in changes:
            if change.against and change.how is not How.ADDED:
                by_commit[change.against].append(change.path)
        for commit, paths in by_commit.items():
            twin.restore(commit, paths)

    def _lay_out(self, with_built: bool, left_out: Collection[str] = ()) -> Twin:
        self._times_laid_out += 1
        self._temporary.mkdir()
        twin = Twin(self._git, self._folder)
        inventory = self._inventory
        for path in _members([*inventory.own, *inventory.nested]):
            if path not in left_out:
                self._copy(path, rewrite=False)
        for path in _members([*inventory.ignored, *inventory.built] if with_built else inventory.ignored):
            if path not in left_out:
                self._copy(path, rewrite=True)
        return twin

    def _copy(self, path: str, rewrite: bool, follow: bool = False) -> None:
        """Times are kept, since build tools go by them."""
        source, target = f"{self._project}/{path}", f"{self._folder}/{path}"
        status = os.stat(source, follow_symlinks=follow)
        if not os.path.isdir(os.path.dirname(target)):
            os.makedirs(os.path.dirname(target))
        if stat.S_ISDIR(status.st_mode):
            os.makedirs(target, exist_ok=True)
            return
        if stat.S_ISLNK(status.st_mode):
            os.symlink(self._moves.apply(os.readlink(source)), target, os.path.isdir(source))
            return
        if rewrite and status.st_size <= _LARGEST_REWRITTEN:
            Path(target).write_bytes(self._rewritten(Path(source).read_bytes()))
        else:
            shutil.copyfile(source, target)
        os.chmod(target, stat.S_IMODE(status.st_mode))
        os.utime(target, ns=(status.st_atime_ns, status.st_mtime_ns))

    def _rewritten(self, content: bytes) -> bytes:
        if b"\0" in content:
            return content
        return self._moves.apply(content.decode(errors="surrogateescape")).encode(errors="surrogateescape")


def _members(parts: list[Part]) -> list[str]:
    return [path for part in parts for path in part.members]
