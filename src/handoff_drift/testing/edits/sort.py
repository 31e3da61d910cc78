"""Sorts the task's changes into its tests and its code, and finds the edits that may have weakened the tests."""

import posixpath
import re

from msgspec import Struct

from handoff_drift.git.change import Doubt, FileChange, How
from handoff_drift.git.contents import PIECE, Contents
from handoff_drift.git.repository import Git
from handoff_drift.paths.written import is_test
from handoff_drift.testing.edits import runners
from handoff_drift.testing.edits.additions import acts_on_other_tests, only_adds_tests
from handoff_drift.testing.results import EditedTest

_SUPPORT_FOLDER = re.compile(r"(?:^|/)(?:fixtures|__fixtures__|__mocks__|test[_-]?(?:utils|helpers|support))/")


class SortedChanges(Struct, frozen=True):
    # What is taken back for the run at the base. The tests, and what starts them, stay as the task left them.
    code: list[FileChange] = []
    edited: list[EditedTest] = []


def sort_changes(git: Git, changes: list[FileChange], command: str) -> SortedChanges:
    found = SortedChanges()
    executed = runners.executed_files(command)
    with Contents(git) as contents:
        for change in changes:
            if change.doubt is Doubt.PULLED:
                continue
            path, message = change.path, None
            if runners.is_runner_script(path, executed):
                message = _script_edit(change)
            elif runners.decides_tests(path):
                before, after = (runners.deciding_parts(path, text, command) for text in _versions(contents, change))
                if before == after:
                    found.code.append(change)
                else:
                    message = _settings_edit(path, before, after)
            elif is_test(path):
                message = _test_edit(contents, change)
            elif not _SUPPORT_FOLDER.search(path):
                found.code.append(change)
            if message and change.how is not How.MODE_CHANGED:
                found.edited.append(EditedTest(path, message))
    return found


def _script_edit(change: FileChange) -> str | None:
    return None if change.how is How.ADDED else f"a script that runs the tests was {change.how}"


def _settings_edit(path: str, before: runners.Parts, after: runners.Parts) -> str | None:
    if runners.starts_tests(path) and not before:
        return None
    return "a change to what decides which tests run"


def _test_edit(contents: Contents, change: FileChange) -> str | None:
    if change.how is How.ADDED:
        is_for_others = posixpath.basename(change.path) == "conftest.py"
        if is_for_others and acts_on_other_tests(_versions(contents, change)[1]):
            return "a new file that acts on the existing tests"
        return None
    if change.how is How.DELETED:
        return "an existing test file was deleted"
    before, after = _versions(contents, change)
    # A character takes up to four bytes.
    is_whole = max(len(before), len(after)) < PIECE // 4
    if before and is_whole and only_adds_tests(before, after):
        return None
    return "an existing test file was changed"


def _versions(contents: Contents, change: FileChange) -> tuple[str, str]:
    """The first piece of the file before the task, and now."""
    before, after = (next(contents.pieces(change, version), b"") for version in (change.old, change.new))
    return _text(before), _text(after)


def _text(content: bytes) -> str:
    return content.decode("utf-8-sig", errors="surrogateescape").replace("\r\n", "\n")
