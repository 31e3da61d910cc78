"""Sorts the task's changes into its tests and its code, and finds the edits that may have weakened the tests."""

import posixpath
from pathlib import Path

from msgspec import Struct

from handoff_drift.git.change import Doubt, FileChange, How
from handoff_drift.git.contents import PIECE, Contents
from handoff_drift.git.repository import Git
from handoff_drift.paths.lock_files import MANIFESTS, is_manifest_of
from handoff_drift.paths.written import is_test
from handoff_drift.testing.edits import runner_settings
from handoff_drift.testing.edits.additions import acts_on_other_tests, only_adds_tests
from handoff_drift.testing.edits.scripts import executed_files, is_runner_script
from handoff_drift.testing.results import EditedTest
from handoff_drift.text.patterns import lazy_pattern

_SUPPORT_FOLDER = lazy_pattern(r"(?:^|/)(?:fixtures|__fixtures__|__mocks__|test[_-]?(?:utils|helpers|support))/")
# Beside the lock files and their manifests.
_SET_UP_FILE = lazy_pattern(
    r"(?:^|/)(?:setup\.(?:py|cfg)|requirements[^/]*(?:/[^/]+)?\.txt|pom\.xml|tsconfig[^/]*\.json|\.babelrc|babel\.config\.\w+)$"
)


class SortedChanges(Struct, frozen=True):
    """The tests, and what starts them, are in neither list: at the base they stay as the task left them."""

    # What is taken back for the run at the base.
    code: list[FileChange] = []
    # What any test may need in order to start, such as a new dependency. It stays, though it may be the task's point.
    set_up: list[FileChange] = []
    edited: list[EditedTest] = []


def sort_changes(git: Git, changes: list[FileChange], command: str) -> SortedChanges:
    own = [change for change in changes if change.doubt is not Doubt.PULLED]
    with Contents(git) as contents:
        sorter = _Sorter(contents, command, _launch_text(Path(git.worktree.root), own, command))
        for change in own:
            sorter.add(change)
    return sorter.found


def _launch_text(root: Path, changes: list[FileChange], command: str) -> str:
    """What the project's runner files say about starting the tests."""
    paths = {change.path for change in changes if runner_settings.decides_tests(change.path)}
    texts: list[str] = []
    for path in paths | {"Makefile", "justfile", "package.json"}:
        file = root / path
        # A link could lead to any file of a CI runner.
        if file.is_file() and not file.is_symlink() and file.stat().st_size < PIECE:
            texts += map(str, runner_settings.deciding_parts(path, _text(file.read_bytes()), command).values())
    return "\n".join(texts)


class _Sorter:
    def __init__(self, contents: Contents, command: str, launch_text: str) -> None:
        self._contents = contents
        self._command = command
        self._launch_text = launch_text
        # In a recipe, `@` and `-` before a command are make's own.
        recipes = [line.lstrip("\t @-") for line in launch_text.split("\n")]
        self._executed = executed_files(command).union(*map(executed_files, recipes))
        self.found = SortedChanges()

    def add(self, change: FileChange) -> None:
        if is_runner_script(change.path, self._executed):
            if change.how is not How.ADDED:
                self._note(change, f"a script that runs the tests was {change.how}")
        elif runner_settings.decides_tests(change.path):
            self._add_settings(change)
        elif is_test(change.path):
            self._add_test(change)
        elif not _SUPPORT_FOLDER.search(change.path):
            self._add_code(change)

    def _add_settings(self, change: FileChange) -> None:
        path = change.path
        before, after = (runner_settings.deciding_parts(path, text, self._command) for text in self._versions(change))
        if before == after:
            self._add_code(change)
        elif before or not runner_settings.starts_tests(path):
            self._note(change, "a change to what decides which tests run")

    def _add_test(self, change: FileChange) -> None:
        if change.how is How.DELETED:
            self._note(change, "an existing test file was deleted")
        elif change.how is not How.ADDED:
            before, after = self._versions(change)
            # A character takes up to four bytes.
            is_whole = max(len(before), len(after)) < PIECE // 4
            if not (before and is_whole and only_adds_tests(before, after)):
                self._note(change, "an existing test file was changed")
        elif posixpath.basename(change.path) == "conftest.py" and acts_on_other_tests(self._versions(change)[1]):
            self._note(change, "a new file that acts on the existing tests")

    def _add_code(self, change: FileChange) -> None:
        is_new_helper = change.how is How.ADDED and change.path in self._launch_text
        if is_new_helper or _is_set_up(change.path):
            self.found.set_up.append(change)
        else:
            self.found.code.append(change)

    def _note(self, change: FileChange, message: str) -> None:
        if change.how is not How.MODE_CHANGED:
            self.found.edited.append(EditedTest(change.path, message))

    def _versions(self, change: FileChange) -> tuple[str, str]:
        """The first piece of the file before the task, and now."""
        before, after = (next(self._contents.pieces(change, version), b"") for version in (change.old, change.new))
        return _text(before), _text(after)


def _is_set_up(path: str) -> bool:
    name = posixpath.basename(path)
    # Terraform's manifests are its source.
    is_manifest = not name.endswith(".tf") and any(is_manifest_of(lock, name) for lock in MANIFESTS)
    return is_manifest or name in MANIFESTS or bool(_SET_UP_FILE.search(path))


def _text(content: bytes) -> str:
    return content.decode("utf-8-sig", errors="surrogateescape").replace("\r\n", "\n")
