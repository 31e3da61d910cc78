"""The base, handoff, baseline and settings of a pull request. There is no pin in CI."""

import os
from functools import cached_property
from pathlib import Path

from markdown_it import MarkdownIt
from msgspec.structs import replace

from handoff_drift.errors import DriftError
from handoff_drift.model.changes import Base
from handoff_drift.model.checklist import AMENDED_LABEL, DESCRIPTION, HANDOFF_BLOCK, HISTORY_BLOCK, TITLE
from handoff_drift.model.evidence import Baseline, Task
from handoff_drift.model.handoff import Handoff
from handoff_drift.model.settings import Settings
from handoff_drift.read.base import TOO_SHALLOW, choose_base
from handoff_drift.read.ci import PullRequest
from handoff_drift.read.handoff.parse import parse_handoff
from handoff_drift.read.settings import as_settings, read_table
from handoff_drift.read.task import Project, file_baseline, held_to, read_handoff, with_protections
from handoff_drift.read.text import decode


class NoHandoffError(DriftError):
    pass


class Checkout:
    """A pull request's commits in the job's clone."""

    def __init__(self, project: Project, request: PullRequest, base: str | None = None) -> None:
        self.project = project
        self.git = project.need_git("A pull request check")
        self.request = request
        self.head = self.git.head or "HEAD"
        # The target branch as this clone has it, the commit to measure from, and the branch's own last commit.
        if base is None:
            self.target, self.base, self.tip = self._commits()
        else:
            self.base, self.tip = choose_base(self.git, base), self.head
            self.target = next(iter(self._known_targets()), self.base.commit or self.head)

    def _commits(self) -> tuple[str, Base, str]:
        git, request = self.git, self.request
        name = request.base_ref or "the target branch"
        parents = git.parents("-1", self.head).get(self.head, [])
        merge_ref = os.environ.get("GITHUB_REF", "").endswith("/merge") and os.environ.get("GITHUB_SHA") == self.head
        if len(parents) == 2 and (parents[1] == request.head_sha or (merge_ref and self.head != request.head_sha)):
            # The event's base.sha can be older than the commit that the trial merge was made on.
            return parents[0], Base(parents[0], f"{name}, under the trial merge"), parents[1]
        targets = self._known_targets()
        shared = git.merge_base(targets, [self.head])
        if shared is None or (git.is_shallow and self._is_cut(shared, self.head)):
            raise DriftError(f"This clone is too shallow to tell what the pull request changed. {TOO_SHALLOW}")
        if shared == self.head and request.head_sha != self.head:
            raise DriftError(f"HEAD is on {name}, not in the pull request. Check out the pull request's commit.")
        return targets[0], Base(shared, f"merge base with {name}"), self.head

    def _known_targets(self) -> list[str]:
        request = self.request
        names = [request.base_ref and f"refs/remotes/origin/{request.base_ref}", request.base_sha]
        found = [commit for name in names if name and (commit := self.git.commit(name))]
        local = not found and request.base_ref and self.git.commit(f"refs/heads/{request.base_ref}")
        # Once the branch is merged, the target holds it all, and only the event still knows the base.
        ahead = [commit for commit in found if not self.git.is_ancestor(self.head, commit)]
        return ahead or found or ([local] if local else [])

    def _is_cut(self, base: str, tip: str) -> bool:
        return not all(self.git.parents(f"{base}..{tip}").values())

    @cached_property
    def settings(self) -> Settings:
        return as_settings(read_table(lambda name: self.git.file_at(self.target, name)))

    @cached_property
    def changed(self) -> list[str]:
        return list(self.git.tree_diff(self.base.commit, self.head))

    def authorship(self) -> str:
        self._need_history()
        return self.git.authorship(self.base.commit or self.head, self.tip)

    def _need_history(self) -> None:
        if self.git.is_shallow and self._is_cut(self.base.commit or self.head, self.tip):
            raise DriftError(f"This clone is too shallow to show the pull request's commits. {TOO_SHALLOW}")

    @cached_property
    def _blocks(self) -> dict[str, str]:
        tokens = MarkdownIt("commonmark").disable("inline").parse(self.request.description)
        return {token.info.strip(): token.content for token in tokens if token.type == "fence"}

    @property
    def self_reported(self) -> list[str]:
        return self._blocks.get(HISTORY_BLOCK, "").splitlines()[:50]

    def task(self, given: Path | None, baseline: Path | None) -> Task:
        file, name = self.project.handoff_file(given, self.settings)
        versions = [] if os.path.isabs(name) or name.startswith("..") else self._versions(name)
        handoff = self._committed(self.head, name) if name in self.changed else None
        if handoff is None and given:
            handoff = read_handoff(file, name, self.settings)
        handoff = handoff or self._described() or self._archived(name, versions)
        terms = "There is no pin in CI."
        task = Task(handoff, self.settings, list(handoff.items), terms, needs_done=True)
        first = next(
            ((commit, old) for commit in versions if (old := self._committed(commit, name)) and old.required), None
        )
        if baseline:
            task = held_to(task, self._accepted(file_baseline(self.project, baseline, self.settings)))
        elif first and (first[1].source != handoff.source or first[0] != versions[-1]):
            how = f"If these changes were agreed, add the label `{AMENDED_LABEL}` to the pull request."
            original = Baseline(f"its first version ({first[0][:7]})", list(first[1].items), first[1].test_command, how)
            task = held_to(task, self._accepted(original))
        else:
            source = "comes from the description" if handoff.path == DESCRIPTION else "has one version only"
            task = replace(task, terms=f"The terms were not checked: the handoff {source}. {terms}")
        return with_protections(task, self.project.root)

    def _versions(self, name: str) -> list[str]:
        if name in self.changed:
            self._need_history()
        return self.git.versions(self.base.commit or self.head, self.tip, name)

    def _committed(self, commit: str, name: str) -> Handoff | None:
        """From git, not from the disk: a committed link could point at any file of the runner."""
        content = self.git.file_at(commit, name)
        return None if content is None else parse_handoff(decode(content, name), name, self.settings.headings)

    def _described(self) -> Handoff | None:
        text = self.request.description
        if self.request.description_is_cut:
            raise DriftError("GitLab cut the description short, so its handoff may be incomplete. Commit the handoff.")
        if HANDOFF_BLOCK in self._blocks:
            return parse_handoff(self._blocks[HANDOFF_BLOCK], DESCRIPTION, self.settings.headings)
        # A checklist quotes the items, but is no handoff.
        for source in [
            text.partition(TITLE)[0],
            *(self._blocks[info] for info in ("markdown", "md", "") if info in self._blocks),
        ]:
            handoff = parse_handoff(source, DESCRIPTION, self.settings.headings)
            names_rules = any(heading.roles & {"criterion", "constraint", "rejected"} for heading in handoff.headings)
            if handoff.required and (names_rules or handoff.done_paths):
                return handoff
        return None

    def _archived(self, name: str, versions: list[str]) -> Handoff:
        """A handoff that the branch once held: where `drift close` moved it, or empty if it was deleted."""
        if not any((old := self._committed(commit, name)) and old.required for commit in versions):
            raise NoHandoffError(
                f"This pull request has no handoff. Commit {name} in it, or put the handoff in its description: "
                "`drift verify --format markdown --output .agent/pr.md`, then `gh pr create --body-file .agent/pr.md`."
            )
        archives = [path for path in self.changed if path.startswith(".agent/archive/")]
        return (archives and self._committed(self.head, max(archives))) or Handoff(name)

    def _accepted(self, baseline: Baseline) -> Baseline:
        if self.request.queued:
            return replace(baseline, accepted="judged on the pull request; a merge queue shows no labels")
        if AMENDED_LABEL in map(str.lower, self.request.labels):
            return replace(baseline, accepted=f"accepted by the label {AMENDED_LABEL}")
        return baseline
