"""The base, handoff, baseline and settings of a pull request. There is no pin in CI."""

import os
import re
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from handoff_drift.ci.checklist import AMENDED_LABEL, DESCRIPTION
from handoff_drift.ci.commits import find_commits, is_cut
from handoff_drift.ci.description import Description
from handoff_drift.ci.event import PullRequest
from handoff_drift.errors import DriftError
from handoff_drift.git.base import TOO_SHALLOW
from handoff_drift.git.change import Base
from handoff_drift.handoff.handoff import Handoff, required_texts
from handoff_drift.handoff.parse import parse_handoff
from handoff_drift.task.find import file_baseline, held_to, read_handoff, with_protections
from handoff_drift.task.project import Project
from handoff_drift.task.settings import Settings, as_settings
from handoff_drift.task.settings_file import read_table
from handoff_drift.task.task import Baseline, Task
from handoff_drift.text.files import decode

_ABSOLUTE = re.compile(r"~?/|[A-Za-z]:[\\/]")
_NO_PIN = "There is no pin in CI."
_HOW_TO_ACCEPT = f"If these changes were agreed, a maintainer can add the label `{AMENDED_LABEL}` to the pull request."


class NoHandoffError(DriftError):
    pass


class Checkout:
    """A pull request in the job's clone."""

    def __init__(self, project: Project, request: PullRequest, base: str | None = None) -> None:
        self.project = project
        self.git = project.need_git("A pull request check")
        self.request = request
        self.commits = find_commits(self.git, request, base)
        self.base = Base(self.commits.base, self.commits.why)
        self.description = Description(request.description)
        self.self_reported = self.description.self_reported

    @cached_property
    def settings(self) -> Settings:
        return as_settings(read_table(lambda name: self.git.file_at(self.commits.target, name)))

    def authorship(self) -> str:
        self._need_history()
        return self.git.authorship(self.commits.base, self.commits.tip)

    def brings(self, file: Path) -> bool:
        """Is the file this pull request's or this job's, rather than absent or left by an earlier task?"""
        name = self.project.name_of(file)
        if name in self._changed or self._history(name):
            return True
        return file.is_file() and self.git.file_at(self.commits.base, name) is None

    def handoff(self, given: Path | None) -> Handoff:
        file, name = self.project.handoff_file(given, self.settings)
        if name in self._changed and (committed := self._committed(self.commits.tip, name)):
            return committed
        if given and (file.exists() or not self._history(name)):
            return read_handoff(file, name, self.settings)
        partial = self.request.description_is_cut
        handoff = (None if partial else self.description.handoff(self.settings.headings)) or self._removed(name)
        if partial and not (handoff and handoff.source):
            raise DriftError(f"GitLab cut the description short, so it cannot carry a handoff. Commit {name}.")
        if handoff is None:
            raise NoHandoffError(
                f"This pull request has no handoff. Commit {name} in it, or put the handoff in its description: "
                "`drift verify --format markdown --output .agent/pr.md`, then `gh pr create --body-file .agent/pr.md`."
            )
        return handoff

    def task(self, given: Path | None, baseline_file: Path | None) -> Task:
        handoff = self._relocated(self.handoff(given))
        task = Task(handoff, self.settings, list(handoff.items), _NO_PIN, needs_done=True)
        if baseline_file:
            baseline: Baseline | None = file_baseline(self.project, baseline_file, self.settings)
        else:
            baseline = self._first_terms(self.project.handoff_file(given, self.settings)[1], handoff)
        if baseline:
            task = held_to(task, replace(baseline, accepted=self._acceptance()))
        else:
            source = "comes from the description" if handoff.path == DESCRIPTION else "has one version only"
            task = replace(task, provenance=f"The terms were not checked: the handoff {source}. {_NO_PIN}")
        return with_protections(task, self.project.root)

    @cached_property
    def _changed(self) -> list[str]:
        return list(self.git.tree_diff(self.commits.base, self.git.head))

    @cached_property
    def _is_cut(self) -> bool:
        return is_cut(self.git, self.commits.base, self.commits.tip)

    def _need_history(self) -> None:
        if self._is_cut:
            raise DriftError(f"This clone is too shallow to show the pull request's commits. {TOO_SHALLOW}")

    def _history(self, name: str) -> list[str]:
        """The pull request's own commits that changed a file, oldest first."""
        if name in self._changed:
            self._need_history()
        # The oldest commit of a shallow clone seems to add every file, an earlier task's handoff too.
        if self._is_cut or os.path.isabs(name) or name.startswith("../"):
            return []
        return self.git.versions(self.commits.base, self.commits.tip, name)

    def _committed(self, commit: str, name: str) -> Handoff | None:
        """From git, not from the disk: a committed link could point at any file of the runner."""
        content = self.git.file_at(commit, name)
        return None if content is None else parse_handoff(decode(content, name), name, self.settings.headings)

    def _relocated(self, handoff: Handoff) -> Handoff:
        """An absolute path in Done starts with the developer's root, not the job's: keep its longest known tail."""
        if not any(_ABSOLUTE.match(entry.path) for entry in handoff.done or ()):
            return handoff
        known = {*self.git.tracked(), *self._changed}

        def from_root(path: str) -> str:
            parts = re.split(r"[\\/]", path) if _ABSOLUTE.match(path) else []
            return next((tail for at in range(len(parts)) if (tail := "/".join(parts[at:])) in known), path)

        return replace(handoff, done=tuple(replace(entry, path=from_root(entry.path)) for entry in handoff.done or ()))

    def _first_with_items(self, commits: list[str], name: str) -> tuple[str, Handoff] | None:
        versions = ((commit, self._committed(commit, name)) for commit in commits)
        return next(((commit, version) for commit, version in versions if version and version.required), None)

    def _first_terms(self, name: str, handoff: Handoff) -> Baseline | None:
        """None where there is one version only: comparing it with itself would be a pass for nothing."""
        history = self._history(name)
        if (found := self._first_with_items(history, name)) is None:
            return None
        commit, first = found
        later = history[history.index(commit) + 1 :]
        if first.source == handoff.source and all(self.git.file_at(other, name) is None for other in later):
            return None
        return Baseline(f"its first version ({commit[:7]})", list(first.items), first.test_command, _HOW_TO_ACCEPT)

    def _removed(self, name: str) -> Handoff | None:
        """A handoff that the branch once held: where `drift close` moved it, or empty if it was deleted."""
        if (found := self._first_with_items(self._history(name)[::-1], name)) is None:
            return None
        terms = set(required_texts(found[1].items))

        def shared(archive: Handoff) -> int:
            return len(terms.intersection(required_texts(archive.items)))

        # The branch may have closed an earlier task too, and a pinned copy has the old Done.
        paths = [path for path in self._changed if path.startswith(".agent/archive/") and ".pinned." not in path]
        archives = [old for path in paths if (old := self._committed(self.commits.tip, path)) and shared(old)]
        # In a merge queue, it may have moved to the description, which the event leaves out.
        return max(archives, key=shared, default=None if self.request.queued else Handoff(name))

    def _acceptance(self) -> str | None:
        if self.request.queued:
            return "judged on the pull request; a merge queue shows no labels"
        return f"accepted by the label {AMENDED_LABEL}" if self.request.has_label(AMENDED_LABEL) else None
