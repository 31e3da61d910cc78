"""What `drift install`, `uninstall` and `doctor` need to know about a host."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterator
from enum import Enum, auto
from pathlib import Path
from typing import ClassVar

from msgspec import Struct

from handoff_drift.hosts.settings.launcher import Launcher

ON_WINDOWS = os.name == "nt"


class Audience(Enum):
    """Whom a settings file is for. Where files disagree, hosts prefer the earlier one."""

    # This user in this project.
    LOCAL = auto()
    # Everyone who clones the project.
    SHARED = auto()
    # This user in every project.
    USER = auto()


class UnfitSettings(Exception):
    """A settings file that drift cannot read, or cannot write back without loss. The message says why."""


class Installation(Struct, frozen=True):
    """Where a host's hooks were found."""

    root: Path
    # The same, unless the project is a linked worktree.
    main_checkout: Path
    # The folder in which the host would be started.
    cwd: Path
    files: list[Path]

    @property
    def only_in_project(self) -> bool:
        return all(file.is_relative_to(self.root) for file in self.files)


class Obstacle(Struct, frozen=True):
    """Something outside drift's own entries that keeps installed hooks from firing."""

    text: str
    # Where drift can only infer the obstacle: any of these hooks disproves it by firing after the last install.
    unless_fired: tuple[str, ...] = ()


class HostSetup(ABC):
    # As on the command line. It is also the name of the host's own program.
    name: str
    title: str
    # From the project's root.
    local_file: str
    shared_file: str
    # From the user's folder.
    user_file: str
    # Files and folders, besides those above, that show that a project is worked on with this host.
    signs: tuple[str, ...]
    # The host's names for the events that drift listens to, each with the tools that it is limited to, if any.
    hooks: ClassVar[dict[str, str | None]]
    # Those that may never fire in a healthy set-up.
    rare_hooks: tuple[str, ...] = ()
    # What the user must still do, or should know.
    advice = ""

    @abstractmethod
    def user_folder(self) -> Path: ...

    @abstractmethod
    def with_drift(self, text: str | None, launcher: Launcher) -> str:
        """The settings file with today's hooks in it; `text` itself if it has them. None stands for no file."""

    @abstractmethod
    def without_drift(self, text: str, keep_file: bool) -> str | None:
        """None if nothing else is in the file and it need not be kept."""

    @abstractmethod
    def essence(self, content: bytes) -> bytes:
        """A form of the file that is the same before and after `drift install`. Pins store its digest."""

    @abstractmethod
    def launcher(self, text: str) -> Launcher | None:
        """What drift's hooks in this file start; None if it has none."""

    @abstractmethod
    def trial(self, launcher: Launcher) -> list[str]:
        """A command that starts `drift --version` the way this host starts a hook."""

    def obstacles(self, installation: Installation) -> Iterator[Obstacle]:
        yield from ()

    def path(self, root: Path, audience: Audience) -> Path:
        if audience is Audience.USER:
            return self.user_folder() / self.user_file
        return root / (self.local_file if audience is Audience.LOCAL else self.shared_file)

    def paths(self, root: Path) -> list[Path]:
        return list(dict.fromkeys(self.path(root, audience) for audience in Audience))
