"""The base, handoff, baselines and settings of a pull request. CI knows the pin only from the checklist."""

import re
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from handoff_drift.ci.checklist import AMENDED_LABEL, DESCRIPTION
from handoff_drift.ci.commits import find_commits
from handoff_drift.ci.description import Description
from handoff_drift.ci.event import PullRequest
from handoff_drift.ci.history import BranchHistory
from handoff_drift.errors import DriftError
from handoff_drift.git.change import Base
from handoff_drift.handoff.handoff import Handoff
from handoff_drift.task.find import file_baseline, held_to, with_bans
from handoff_drift.task.project import Project
from handoff_drift.task.settings import Settings, as_settings
from handoff_drift.task.settings_file import read_table
from handoff_drift.task.sources import read_handoff
from handoff_drift.task.task import Baseline, Task
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.text.secrets import without_secrets

_ABSOLUTE = lazy_pattern(r"~?/|[A-Za-z]:[\\/]")
_HOW_TO_ACCEPT = f"If these changes were agreed, a maintainer can add the label `{AMENDED_LABEL}` to the pull request."
_HOW_TO_RENEW = "If they have been pinned since, put a new checklist in the description."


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
        self.description = Description(request.description, request.description_is_cut)
        self.self_reported = self.description.self_reported

    @cached_property
    def settings(self) -> Settings:
        """The target branch's. The checklist may protect more paths, and loosens nothing."""
        settings = as_settings(read_table(lambda name: self.git.file_at(self.commits.target, name)))
        carried = self.description.carried
        if carried is None:
            return settings
        return settings.also_protecting(carried.protect)

    @cached_property
    def history(self) -> BranchHistory:
        return BranchHistory(self.git, self.commits, self.settings.headings)

    def brings(self, file: Path) -> bool:
        """Is the file this pull request's or this job's, rather than absent or left by an earlier task?"""
        name = self.project.name_of(file)
        if name in self.history.changed or self.history.commits_changing(name):
            return True
        return file.is_file() and self.git.file_at(self.commits.base, name) is None

    def handoff(self, given: Path | None) -> Handoff:
        file, name = self.project.handoff_file(given, self.settings)
        if committed := self.history.final(name):
            return committed
        if given and (file.exists() or not self.history.commits_changing(name)):
            return read_handoff(file, name, self.settings)
        if described := self.description.handoff(self.settings.headings):
            return described
        removed = self.history.last(name)
        if removed and (archived := self.history.archive_of(removed)):
            return archived
        if self.request.description_is_cut:
            raise DriftError(f"GitLab cut the description short, so it cannot carry a handoff. Commit {name}.")
        # In a merge queue, it may have moved to the description, which the event leaves out.
        if removed and not self.request.queued:
            return Handoff(name)
        raise NoHandoffError(
            f"This pull request has no handoff. Commit {name} in it, or put the handoff in its description: "
            "`drift verify --format markdown --output .agent/pr.md`, then `gh pr create --body-file .agent/pr.md`."
        )

    def task(self, given: Path | None, baseline_file: Path | None) -> Task:
        handoff = self._relocated(self.handoff(given))
        pin = self._carried_pin(handoff)
        baselines = [self._original(given, baseline_file, handoff), pin]
        task = Task(handoff, self.settings, list(handoff.items), "", needs_done=True)
        task = _held_to_each(task, [replace(one, accepted=self._acceptance()) for one in baselines if one])
        if pin and not self._acceptance():
            task = replace(task, carried_command=pin.test_command)
        if self.description.carried and handoff.path == DESCRIPTION:
            task = replace(task, carried_books=self.description.carried.books)
        task = replace(task, provenance=self._provenance(task, pin))
        return with_bans(task, self.project.root)

    @property
    def approved(self) -> list[str]:
        """What the developer allowed when a hook asked counts here only once a maintainer has accepted it."""
        carried = self.description.carried
        return carried.approved if carried and self.request.has_label(AMENDED_LABEL) else []

    def _original(self, given: Path | None, baseline_file: Path | None, handoff: Handoff) -> Baseline | None:
        if baseline_file:
            return file_baseline(self.project, baseline_file, self.settings)
        _, name = self.project.handoff_file(given, self.settings)
        if (first := self.history.first(name, handoff)) is None:
            return None
        title = f"its first version ({first.commit[:7]})"
        return Baseline(title, list(first.handoff.items), first.handoff.test_command, _HOW_TO_ACCEPT)

    def _carried_pin(self, handoff: Handoff) -> Baseline | None:
        carried = self.description.carried
        if carried is None or carried.pinned is None:
            return None
        items = carried.items if carried.pinned.items is None else carried.pinned.items
        pin = Baseline("the checklist's pin", items, carried.pinned.test_command, f"{_HOW_TO_ACCEPT} {_HOW_TO_RENEW}")
        return _with_secrets_of(handoff, pin)

    def _provenance(self, task: Task, pin: Baseline | None) -> str:
        if pin:
            return "Held to the pin that the description carries."
        no_pin = "The description carries no pin."
        if self.request.description_is_cut:
            no_pin = "GitLab cut the description short, so no pin was read from it."
        if task.baseline:
            return no_pin
        source = "comes from the description" if task.handoff.path == DESCRIPTION else "has one version only"
        return f"The rules were not compared: the handoff {source}. {no_pin}"

    def _relocated(self, handoff: Handoff) -> Handoff:
        """An absolute path in Done starts with the developer's root, not the job's."""
        done = handoff.done or ()
        if not any(_ABSOLUTE.match(entry.path) for entry in done):
            return handoff
        known = {*self.git.tracked(), *self.history.changed}
        return replace(handoff, done=tuple(replace(entry, path=_known_tail(entry.path, known)) for entry in done))

    def _acceptance(self) -> str | None:
        if self.request.queued:
            return "judged on the pull request; a merge queue shows no labels"
        return f"accepted by the label {AMENDED_LABEL}" if self.request.has_label(AMENDED_LABEL) else None


def _with_secrets_of(handoff: Handoff, pin: Baseline) -> Baseline:
    """The checklist leaves out what looks like a secret. That is no difference from a committed handoff."""
    texts = [handoff.test_command or "", *(text for item in handoff.items for text in (item.text, *item.tests))]
    whole = {without_secrets(text): text for text in texts}
    items = [
        replace(item, text=whole.get(item.text, item.text), tests=tuple(whole.get(test, test) for test in item.tests))
        for item in pin.items
    ]
    return replace(pin, items=items, test_command=pin.test_command and whole.get(pin.test_command, pin.test_command))


def _held_to_each(task: Task, baselines: list[Baseline]) -> Task:
    """A rule of any baseline holds, and a change that several of them show is reported once."""
    each = [held_to(task, baseline) for baseline in baselines]
    if len(each) < 2:
        return each[0] if each else task
    items = {(item.text, item.forbid, item.tests): item for held in each for item in held.items}
    changes = {
        (change.old and change.old.text, change.new and change.new.text): change
        for held in each
        for change in held.term_changes
    }
    name = " and ".join(baseline.name for baseline in baselines)
    baseline = replace(baselines[-1], name=name)
    return replace(task, baseline=baseline, items=list(items.values()), term_changes=list(changes.values()))


def _known_tail(path: str, known: set[str]) -> str:
    """The longest."""
    if not _ABSOLUTE.match(path):
        return path
    parts = re.split(r"[\\/]", path)
    tails = ("/".join(parts[at:]) for at in range(len(parts)))
    return next((tail for tail in tails if tail in known), path)
