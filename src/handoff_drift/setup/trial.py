"""Tries a hook's command as its host would run it.

A repository's settings are untrusted. So their text never reaches a shell: drift spells the command anew, from the
program's name alone, and runs no program that the repository holds or chose.
"""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from handoff_drift.hosts.settings.launcher import ON_PATH, Launcher
from handoff_drift.setup.install import own_launcher
from handoff_drift.setup.links import lies_in
from handoff_drift.setup.settings_file import SettingsFile

_SECONDS = 30


def is_safe_to_try(file: SettingsFile, launcher: Launcher, root: Path) -> bool:
    own = own_launcher()
    if file.is_tracked and launcher not in (ON_PATH, own):
        return False
    shell = file.host.trial(launcher)[0]
    return not any(_is_supplied(program, root, Path(own.program).parent) for program in (shell, launcher.program))


def version_started(file: SettingsFile, launcher: Launcher) -> str | None:
    """None if the command does not start drift."""
    try:
        # Windows, and a PATH with `.` in it, look for a program in the current folder.
        with tempfile.TemporaryDirectory() as empty:
            command = file.host.trial(launcher)
            run = subprocess.run(command, cwd=empty, stdin=subprocess.DEVNULL, capture_output=True, timeout=_SECONDS)
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return None
    name, _, version = run.stdout.decode(errors="replace").strip().partition(" ")
    return version if name == "drift" else None


def _is_supplied(program: str, root: Path, own_folder: Path) -> bool:
    """drift's own environment may well lie in the project, and is running already."""
    if os.path.dirname(program) and not os.path.isabs(program):
        return True
    found = shutil.which(program)
    if found is None:
        return False
    path = Path(os.path.abspath(found))
    if path.parent == own_folder:
        return False
    return lies_in(root, path.parent) or lies_in(root, path)
