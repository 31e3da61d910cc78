"""Which agents a project or its user plainly has."""

import shutil
from pathlib import Path

from handoff_drift.hosts.settings.host_setup import HostSetup


def is_in_use(host: HostSetup, root: Path | None) -> bool:
    """With no root, only the user's own signs count."""
    in_project = root is not None and any((root / sign).exists() for sign in (host.local_file, *host.signs))
    return in_project or host.user_folder().is_dir() or shutil.which(host.name) is not None
