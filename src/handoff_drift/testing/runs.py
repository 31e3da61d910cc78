"""Runs the tests: first the task's tree in a copy, then the base in that same place.

A failure at the base counts only because the task's tree passed there. What fails in the copy is run again in the
working tree, whose result stands.
"""

import os
import tempfile
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager
from pathlib import Path

from handoff_drift.errors import DriftError
from handoff_drift.git.change import FileChange, How
from handoff_drift.git.repository import Git
from handoff_drift.testing import doubts
from handoff_drift.testing.bash import find_bash
from handoff_drift.testing.checkout.copy import ProjectCopy
from handoff_drift.testing.checkout.inventory import Inventory, take_inventory
from handoff_drift.testing.edits.sort import SortedChanges
from handoff_drift.testing.installs import without_installs
from handoff_drift.testing.process import run_command
from handoff_drift.testing.results import BaseRun, CommandRun, SuiteResults


class SuiteRunner:
    def __init__(
        self, root: Path, seconds: float, announce: Callable[[str, str | None], AbstractContextManager[object]]
    ) -> None:
        find_bash()
        self._root = root
        self._seconds = seconds
        self._announce = announce
        self._runs: dict[str, CommandRun] = {}

    def in_working_tree(self, commands: Collection[str]) -> SuiteResults:
        for command in commands:
            if command not in self._runs:
                with self._announce("Running the tests in the working tree", command):
                    variables = without_installs(os.environ, self._root)
                    self._runs[command] = run_command(command, self._root, variables, self._seconds)
        return SuiteResults(self._runs)

    def with_base(self, command: str, others: Collection[str], git: Git, changes: SortedChanges) -> SuiteResults:
        """The `others` are not run at the base."""
        try:
            at_base = self._in_copy(command, others, git, changes)
        except OSError as error:
            at_base = BaseRun(doubt=f"the project could not be copied: {error.strerror}")
        except DriftError as error:
            at_base = BaseRun(doubt=f"the project could not be copied: {error}")
        runs = self.in_working_tree([command, *others]).runs
        return SuiteResults(runs, at_base if runs[command].passed else None)

    def _in_copy(self, command: str, others: Collection[str], git: Git, changes: SortedChanges) -> BaseRun:
        if doubt := doubts.about_copying(command):
            return BaseRun(doubt=doubt)
        with self._announce("Copying the project", None):
            inventory = take_inventory(git)
        with tempfile.TemporaryDirectory(prefix="drift-", ignore_cleanup_errors=True) as scratch:
            with self._announce("Copying the project", None):
                copy = ProjectCopy(git, inventory, Path(scratch).resolve())
            if not (run := self._try(copy, command)).passed:
                doubt = "the command works in the working tree, but not in a temporary copy of it"
                return BaseRun(output=run.output, doubt=doubt)
            for other in others:
                if other not in self._runs and not doubts.about_copying(other):
                    self._try(copy, other)
            return self._at_base(copy, inventory, command, changes)

    def _try(self, copy: ProjectCopy, command: str) -> CommandRun:
        with self._announce("Running the tests in a temporary copy", command):
            run = copy.run(command, self._seconds, may_install=True)
        if run.passed:
            self._runs[command] = run
        return run

    def _at_base(self, copy: ProjectCopy, inventory: Inventory, command: str, changes: SortedChanges) -> BaseRun:
        lasting = changes.set_up + [change for change in changes.code if not _can_be_taken_back(change, inventory)]
        taken_back = [change for change in changes.code if _can_be_taken_back(change, inventory)]
        if doubt := doubts.about_starting(command, taken_back):
            return BaseRun(doubt=doubt)
        run = self._without(copy, taken_back, command)
        if not run.passed:
            doubt = doubts.about_failing(run.exit_status)
        elif lasting:
            doubt = f"it passes at the base, but there {lasting[0].path} stays as the task left it"
        elif inventory.built and not self._without(copy, taken_back, command, with_built=False).passed:
            doubt = f"the tests need a build, such as {inventory.built[0].path}/, that the command does not make"
        else:
            doubt = doubts.about_passing(self._root, inventory, taken_back)
        return BaseRun(run.exit_status, run.output, doubt)

    def _without(
        self, copy: ProjectCopy, changes: list[FileChange], command: str, with_built: bool = True
    ) -> CommandRun:
        with self._announce("Running the tests at the base", command):
            copy.take_back(changes, with_built)
            return copy.run(command, self._seconds, may_install=False)


def _can_be_taken_back(change: FileChange, inventory: Inventory) -> bool:
    """Git keeps no earlier version of an ignored file, and the copy has no submodule's history."""
    if any(f"{change.path}/".startswith(f"{part.path}/") for part in [*inventory.nested, *inventory.packages]):
        return False
    return change.how is How.ADDED or change.against is not None
