"""What `drift install` does when it is given no host."""

import shutil
from pathlib import Path

from handoff_drift.hosts.settings.host_setup import Audience, HostSetup
from handoff_drift.setup.settings_file import SettingsFile
from handoff_drift.task.project import Project


def is_in_use(host: HostSetup, root: Path | None) -> bool:
    """With no root, only the user's own signs count."""
    in_project = root is not None and any((root / sign).exists() for sign in (host.local_file, *host.signs))
    return in_project or host.user_folder().is_dir() or shutil.which(host.name) is not None


def usual_file(project: Project, host: HostSetup) -> SettingsFile:
    """Hooks in the user's own file serve this project already, and a second copy would only run twice."""
    local, users = SettingsFile(project, host, Audience.LOCAL), SettingsFile(project, host, Audience.USER)
    return users if users.mentions_drift and users.launcher() and not local.launcher() else local
