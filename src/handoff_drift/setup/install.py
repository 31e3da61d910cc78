"""Plans the edits that add drift's hooks to a settings file, bring them up to date, or take them out."""

import sys
from pathlib import Path

from msgspec.structs import replace

from handoff_drift.errors import DriftError
from handoff_drift.hosts.claude.setup import SETUP as CLAUDE
from handoff_drift.hosts.settings.host_setup import Audience, UnfitSettings
from handoff_drift.hosts.settings.launcher import AS_MODULE, ON_PATH, Launcher
from handoff_drift.setup.edits import FileEdit
from handoff_drift.setup.exclusions import ExclusionNote, exclude, include
from handoff_drift.setup.settings_file import SettingsFile


def plan_install(file: SettingsFile, with_status_line: bool) -> list[FileEdit]:
    if file.is_led_outside:
        raise DriftError(f"A committed link leads {file.path} out of the project. Remove it, or use --user.")
    launcher = ON_PATH if file.is_for_committing else own_launcher()
    with file.named_in_errors():
        after = file.host.with_drift(file.text, launcher)
        if with_status_line:
            after = CLAUDE.with_status_line(after, launcher)
    edit = file.edit(after)
    if not file.git or file.is_tracked:
        return [edit]
    if file.audience is Audience.SHARED:
        return [include(file.git, file.name, *ExclusionNote), edit]
    note = ExclusionNote.MADE if file.text is None else ExclusionNote.FOUND
    # The exclusion comes first, so that git never sees the file.
    return [exclude(file.git, file.name, note), edit]


def plan_upgrade(file: SettingsFile) -> list[FileEdit]:
    """For a file that the user did not name: the hooks that it has are brought up to date, and none is added."""
    try:
        launcher = None if file.is_led_outside else file.launcher()
        return [file.edit(file.host.with_drift(file.text, launcher))] if launcher else []
    except (DriftError, UnfitSettings):
        # `drift doctor` reports it.
        return []


def plan_uninstall(file: SettingsFile) -> list[FileEdit]:
    if not file.mentions_drift or file.text is None:
        return []
    with file.named_in_errors():
        after = file.host.without_drift(file.text, keep_file=file.path.is_symlink() or file.is_tracked)
    edit = replace(file.edit(after), removes_empty_folders=file.git is not None)
    if not file.git or not edit.changes:
        return [edit]
    if after is None:
        return [edit, include(file.git, file.name, *ExclusionNote)]
    # Personal settings that the host has since put in a file of drift's making stay out of git.
    return [edit, include(file.git, file.name, ExclusionNote.FOUND)]


def own_launcher() -> Launcher:
    """This very drift, wherever the host's PATH leads."""
    script = Path(sys.argv[0]).absolute()
    if script.stem != "drift":
        return Launcher(Path(sys.executable).as_posix(), AS_MODULE)
    # On Windows, pip's script leaves its own extension out of `argv`.
    executable = script.with_suffix(".exe")
    return Launcher((executable if executable.is_file() else script).as_posix())
