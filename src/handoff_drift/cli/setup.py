"""`drift install` and `drift uninstall`."""

import difflib
import shutil

from handoff_drift.cli.output import say
from handoff_drift.errors import DriftError
from handoff_drift.hosts import HOSTS, load_setup
from handoff_drift.hosts.claude.setup import SETUP as CLAUDE
from handoff_drift.hosts.settings.host_setup import Audience, HostSetup
from handoff_drift.setup.detect import is_in_use
from handoff_drift.setup.edits import FileEdit
from handoff_drift.setup.install import plan_install, plan_uninstall
from handoff_drift.setup.settings_file import SettingsFile, settings_files
from handoff_drift.task.project import Project

_NOTHING_WRITTEN = "Nothing was written (--dry-run)."
_READY = (
    "Nothing else is needed: from the agent's next start, drift restores what you told it after each compaction, "
    "and steps in before it breaks a rule. `drift doctor` checks the set-up."
)


def run_install(name: str | None, shared: bool, user: bool, status_line: bool, dry_run: bool) -> None:
    project, audience = Project(), _audience(shared, user) or Audience.LOCAL
    if audience is not Audience.USER:
        project.need_git("Installing hooks in a project")
    hosts = [load_setup(name)] if name else _hosts_in_use(project, audience)
    if status_line and CLAUDE not in hosts:
        raise DriftError("Only Claude Code takes a status line. Run `drift install claude --status-line`.")
    files = [SettingsFile(project, host, audience) for host in hosts]
    # One file that cannot be used stops the command before any is written.
    for file in files:
        plan_install(file, with_status_line=False)
    changed = [_install(project, file, status_line and file.host is CLAUDE, dry_run) for file in files]
    if dry_run:
        if any(changed):
            say(_NOTHING_WRITTEN)
        return
    for file in files:
        if file.is_for_committing:
            say(f"{file.name} is for committing, so its hooks need `drift` on each user's PATH.")
    if any(file.is_for_committing for file in files) and not shutil.which("drift"):
        say("`drift` is not on your PATH.")
    say(*(host.advice for host in hosts if host.advice), _READY)


def run_uninstall(name: str | None, shared: bool, user: bool, dry_run: bool) -> None:
    project, audience = Project(), _audience(shared, user)
    audiences = [audience] if audience else [Audience.LOCAL, Audience.SHARED]
    hosts = map(load_setup, [name] if name else HOSTS)
    files = [file for host in hosts for file in settings_files(project, host, audiences)]
    changed = [file for file in files if _carry_out(project, plan_uninstall(file), dry_run)]
    if not changed:
        places = " or ".join(file.name for file in files) if name else "any agent's settings"
        say(f"No hook of drift's is in {places}." if user else f"No hook of drift's is in {places}. See also --user.")
    elif dry_run:
        say(_NOTHING_WRITTEN)
    else:
        say(*(f"Removed drift from {file.name}." for file in changed))


def _audience(shared: bool, user: bool) -> Audience | None:
    if shared and user:
        raise DriftError("--shared and --user name different files. Give one of them.")
    if shared:
        return Audience.SHARED
    return Audience.USER if user else None


def _hosts_in_use(project: Project, audience: Audience) -> list[HostSetup]:
    root = None if audience is Audience.USER else project.root
    hosts = [host for host in map(load_setup, HOSTS) if is_in_use(host, root)]
    if not hosts:
        raise DriftError(f"Found no sign of a coding agent here. Name yours: `drift install {'|'.join(HOSTS)}`.")
    return hosts


def _install(project: Project, file: SettingsFile, wants_status_line: bool, dry_run: bool) -> bool:
    """False if there was nothing to change."""
    other_line = CLAUDE.other_status_line(project.root, file.audience) if wants_status_line else None
    with_status_line = wants_status_line and other_line is None
    changed = _carry_out(project, plan_install(file, with_status_line), dry_run)
    if not changed:
        say(f"The {file.host.title} hooks are in {file.name} already.")
    elif not dry_run and file.text and file.host.launcher(file.text):
        say(f"Updated the {file.host.title} hooks in {file.name}.")
    elif not dry_run:
        say(f"Added the {file.host.title} hooks to {file.name}.")
    if other_line:
        say(f"The status line in {project.name_of(other_line)} stays. To add drift's, pipe its JSON to `drift status`.")
    elif with_status_line and not dry_run:
        say("Its status line shows `drift status`.")
    return changed


def _carry_out(project: Project, planned: list[FileEdit], dry_run: bool) -> bool:
    """False if there was nothing to change."""
    edits = [edit for edit in planned if edit.changes]
    for edit in edits:
        if dry_run:
            _show(project.name_of(edit.path), edit)
        else:
            edit.apply()
    return bool(edits)


def _show(name: str, edit: FileEdit) -> None:
    before, after = (edit.before or "").splitlines(), (edit.after or "").splitlines()
    say(*(line.expandtabs(4) for line in difflib.unified_diff(before, after, name, name, lineterm="")))
