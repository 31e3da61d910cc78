"""Sorts the task's changes into its tests and its code, and finds the edits that may have weakened the tests."""

import posixpath
import re
from pathlib import Path

from msgspec import Struct

from handoff_drift.git.change import FileChange
from handoff_drift.git.repository import Git
from handoff_drift.paths.written import is_test
from handoff_drift.testing.edits import runners
from handoff_drift.testing.edits.additions import acts_on_other_tests, only_adds_tests
from handoff_drift.testing.results import EditedTest

_SUPPORT_FOLDER = re.compile(r"(?:^|/)(?:fixtures|__fixtures__|__mocks__|test[_-]?(?:utils|helpers|support))/")
_LARGEST_COMPARED = 1_000_000


class SortedChanges(Struct, frozen=True):
    # What is taken back for the run at the base. The tests, and what starts them, stay as the task left them.
    code: list[FileChange] = []
    edited: list[EditedTest] = []


def sort_changes(git: Git, changes: list[FileChange], command: str) -> SortedChanges:
    found = SortedChanges()
    executed = runners.executed_files(command)
    for change in changes:
        path, message = change.path, None
        if runners.is_runner_script(path, executed):
            message = _script_edit(change)
        elif runners.decides_tests(path):
            before, after = (runners.deciding_parts(path, text, command) for text in _versions(git, change))
            if before == after:
                found.code.append(change)
            else:
                message = _settings_edit(path, before, after)
        elif is_test(path):
            message = _test_edit(git, change)
        elif not _SUPPORT_FOLDER.search(path):
            found.code.append(change)
        if message and change.how != "mode changed":
            found.edited.append(EditedTest(path, message))
    return found


def _script_edit(change: FileChange) -> str | None:
    return None if change.how == "added" else f"a script that runs the tests was {change.how}"


def _settings_edit(path: str, before: runners.Parts, after: runners.Parts) -> str | None:
    if runners.starts_tests(path) and not before:
        return None
    return "a change to what decides which tests run"


def _test_edit(git: Git, change: FileChange) -> str | None:
    if change.how == "added":
        is_for_others = posixpath.basename(change.path) == "conftest.py"
        if is_for_others and acts_on_other_tests(_versions(git, change)[1]):
            return "a new file that acts on the existing tests"
        return None
    if change.how == "deleted":
        return "an existing test file was deleted"
    before, after = _versions(git, change)
    if before and len(after) <= _LARGEST_COMPARED and only_adds_tests(before, after):
        return None
    return "an existing test file was changed"


def _versions(git: Git, change: FileChange) -> tuple[str, str]:
    """Before the task, and now. A link is not followed, since it could lead to any file of a CI runner."""
    before = git.file_at(change.against, change.path) if change.against else None
    file, after = Path(git.worktree.root, change.path), b""
    if file.is_file() and not file.is_symlink():
        with file.open("rb") as content:
            after = content.read(_LARGEST_COMPARED + 1)
    return _text(before or b""), _text(after)


def _text(content: bytes) -> str:
    return content.decode("utf-8-sig", errors="surrogateescape").replace("\r\n", "\n")
