"""One host's settings file, as it is on disk."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from handoff_drift.errors import DriftError
from handoff_drift.hosts.settings.host_setup import Audience, HostSetup, UnfitSettings
from handoff_drift.hosts.settings.launcher import Launcher
from handoff_drift.setup.edits import FileEdit
from handoff_drift.setup.links import lies_in
from handoff_drift.task.project import Project
from handoff_drift.text.files import mentions_drift, read_bytes, read_text


class SettingsFile:
    def __init__(self, project: Project, host: HostSetup, audience: Audience) -> None:
        self.host = host
        self.audience = audience
        self.path = host.path(project.root, audience)
        self.name = project.name_of(self.path)
        # The user's file is no part of the project, even where their home is a repository. Nor is one in a folder
        # that is a link to elsewhere.
        is_in_project = audience is not Audience.USER and lies_in(project.root, self.path.parent)
        self.git = project.git if is_in_project else None
        self._project = project

    @cached_property
    def text(self) -> str | None:
        return read_text(self.path, "settings file") if self.path.exists() else None

    @cached_property
    def is_tracked(self) -> bool:
        return bool(self.git and self.git.tracked(self.name))

    @cached_property
    def mentions_drift(self) -> bool:
        """Known also of a file that cannot be parsed."""
        return mentions_drift(self._bytes)

    @cached_property
    def _bytes(self) -> bytes:
        return read_bytes(self.path, "settings file", "Check its permissions.") if self.path.is_file() else b""

    def edit(self, after: str | None) -> FileEdit:
        return FileEdit(self.path, self.text, after, newline="\r\n" if b"\r\n" in self._bytes else "\n")

    @property
    def is_for_committing(self) -> bool:
        return self.audience is Audience.SHARED or self.is_tracked

    @property
    def is_led_outside(self) -> bool:
        """By a link that is committed, so that the repository would choose which of the user's files drift writes."""
        root, git = self._project.root, self._project.git
        if self.audience is Audience.USER or git is None or lies_in(root, self.path):
            return False
        inside = self.path.relative_to(root)
        links = [step.as_posix() for step in (inside, *inside.parents) if (root / step).is_symlink()]
        return bool(git.tracked(links[-1]))

    def launcher(self) -> Launcher | None:
        """What drift's hooks in this file start; None if it has none."""
        with self.named_in_errors():
            return self.host.launcher(self.text or "")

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
