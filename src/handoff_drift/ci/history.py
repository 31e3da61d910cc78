"""What a pull request's commits did, to the project and to its handoff."""

import os
from collections.abc import Mapping, Sequence
from functools import cached_property

from msgspec import Struct

from handoff_drift.ci.commits import Commits, is_cut
from handoff_drift.errors import DriftError
from handoff_drift.git.base import TOO_SHALLOW
from handoff_drift.git.repository import Git
from handoff_drift.handoff.handoff import ARCHIVE, Handoff, required_texts
from handoff_drift.handoff.parse import parse_handoff
from handoff_drift.text.files import decode


class CommittedHandoff(Struct, frozen=True):
    commit: str
    handoff: Handoff


class BranchHistory:
    def __init__(self, git: Git, commits: Commits, headings: Mapping[str, Sequence[str]]) -> None:
        self._git = git
        self._commits = commits
        self._headings = headings

    @cached_property
    def changed(self) -> list[str]:
        return list(self._git.tree_diff(self._commits.base, self._git.head))

    def authorship(self) -> str:
        self._need_all_commits()
        return self._git.authorship(self._commits.base, self._commits.tip)

    def commits_changing(self, name: str) -> list[str]:
        """Oldest first."""
        if name in self.changed:
            self._need_all_commits()
        # The oldest commit of a shallow clone seems to add every file, an earlier task's handoff too.
        if self._is_cut or os.path.isabs(name) or name.startswith("../"):
            return []
        return self._git.versions(self._commits.base, self._commits.tip, name)

    def final(self, name: str) -> Handoff | None:
        """The handoff, if the branch ends with one of its own."""
        return self._at(self._commits.tip, name) if name in self.changed else None

    def first(self, name: str, current: Handoff) -> CommittedHandoff | None:
        """None where there is one version only: comparing it with itself would be a pass for nothing."""
        commits = self.commits_changing(name)
        found = self._first_with_rules(commits, name)
        if found is None or found.handoff.source != current.source:
            return found
        later = commits[commits.index(found.commit) + 1 :]
        return found if any(self._git.file_at(commit, name) is not None for commit in later) else None

    def last(self, name: str) -> Handoff | None:
        """The last version with rules, even if the branch then removed it."""
        found = self._first_with_rules(self.commits_changing(name)[::-1], name)
        return found.handoff if found else None

    def archive_of(self, handoff: Handoff) -> Handoff | None:
        """Where `drift close` moved it. The branch may have closed an earlier task too."""
        rules = set(required_texts(handoff.items))

        def shared_rules(archive: Handoff) -> int:
            return len(rules.intersection(required_texts(archive.items)))

        # A pinned copy has the old Done.
        paths = [path for path in self.changed if path.startswith(f"{ARCHIVE}/") and ".pinned." not in path]
        archives = filter(None, map(self.final, paths))
        return max(filter(shared_rules, archives), key=shared_rules, default=None)

    @cached_property
    def _is_cut(self) -> bool:
        return is_cut(self._git, self._commits.base, self._commits.tip)

    def _need_all_commits(self) -> None:
        if self._is_cut:
            raise DriftError(f"This clone is too shallow to show the pull request's commits. {TOO_SHALLOW}")

    def _at(self, commit: str, name: str) -> Handoff | None:
        """From git, not from the disk: a committed link could point at any file of the runner."""
        content = self._git.file_at(commit, name)
        return None if content is None else parse_handoff(decode(content, name), name, self._headings)

    def _first_with_rules(self, commits: list[str], name: str) -> CommittedHandoff | None:
        for commit in commits:
            version = self._at(commit, name)
            if version and version.required:
                return CommittedHandoff(commit, version)
        return None
