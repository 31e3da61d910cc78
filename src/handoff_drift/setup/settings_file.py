"""One host's settings file, as it is on disk."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from handoff_drift.errors import DriftError
from handoff_drift.hosts.settings.host_setup import Audience, HostSetup, UnfitSettings
from handoff_drift.hosts.settings.launcher import Launcher
from handoff_drift.task.project import Project
from handoff_drift.text.files import read_text


class SettingsFile:
    def __init__(self, project: Project, host: HostSetup, audience: Audience) -> None:
        self.host = host
        self.audience = audience
        self.path = host.path(project.root, audience)
        self.name = project.name_of(self.path)
        # A user's own file is no part of the project, even where their home is a repository.
        self.git = None if audience is Audience.USER else project.git

    @cached_property
    def text(self) -> str | None:
        return read_text(self.path, "settings file") if self.path.exists() else None

    @cached_property
    def is_tracked(self) -> bool:
        return bool(self.git and self.git.tracked(self.name))

    @property
    def is_for_committing(self) -> bool:
        return self.audience is Audience.SHARED or self.is_tracked

    def is_up_to_date(self, launcher: Launcher) -> bool:
        try:
            return self.host.with_drift(self.text, launcher) == self.text
        except UnfitSettings:
            return False

    @contextmanager
    def named_in_errors(self) -> Iterator[None]:
        try:
            yield
        except UnfitSettings as error:
            advice = "It was left as it is. Mend it and try again."
            raise DriftError(f"Cannot use {self.path}: {error}. {advice}") from error


def settings_files(project: Project, host: HostSetup, audiences: list[Audience]) -> list[SettingsFile]:
    """Most hosts have one file for two audiences. It counts as the first one's."""
    by_path: dict[Path, SettingsFile] = {}
    for audience in audiences:
        file = SettingsFile(project, host, audience)
        by_path.setdefault(file.path, file)
    return list(by_path.values())
