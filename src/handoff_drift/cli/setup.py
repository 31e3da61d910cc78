"""`drift install` and `drift uninstall`."""

import difflib
import shutil
from collections.abc import Iterator

from handoff_drift.cli.output import say
from handoff_drift.errors import DriftError
from handoff_drift.hosts import HOSTS, load_setup
from handoff_drift.hosts.claude.setup import SETUP as CLAUDE
from handoff_drift.hosts.settings.host_setup import Audience, HostSetup
from handoff_drift.setup.detect import is_in_use, usual_file
from handoff_drift.setup.edits import FileEdit
from handoff_drift.setup.install import plan_install, plan_uninstall, plan_upgrade
from handoff_drift.setup.settings_file import SettingsFile, settings_files
from handoff_drift.task.project import Project

_NOTHING_WRITTEN = "Nothing was written (--dry-run)."
_READY = (
    "From its next start, the agent gets your own words back after each compaction,",
    "and drift steps in before it breaks a rule. `drift doctor` checks the set-up.",
)


def run_install(name: str | None, shared: bool, user: bool, status_line: bool, dry_run: bool) -> None:
    project, named_audience = Project(), _audience(shared, user)
    audience = named_audience or Audience.LOCAL
    if audience is not Audience.USER:
        project.need_git("Installing hooks in a project")
    hosts = [load_setup(name)] if name else _hosts_in_use(project, audience)
    if status_line and CLAUDE not in hosts:
        raise DriftError("Only Claude Code takes a status line. Run `drift install claude --status-line`.")
    if name or named_audience:
        files = [SettingsFile(project, host, audience) for host in hosts]
    else:
        files = [usual_file(project, host) for host in hosts]
    # One file that cannot be used stops the command before any is written.
    for file in files:
        plan_install(file, with_status_line=False)
    changed = False
    for file in files:
        changed |= _install(project, file, status_line and file.host is CLAUDE, dry_run)
        if named_audience is None:
            changed |= _upgrade_elsewhere(project, file, dry_run)
    if not dry_run:
        say(*_next_steps(files))
    elif changed:
        say(_NOTHING_WRITTEN)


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
    elif not dry_run and file.launcher():
        say(f"Updated the {file.host.title} hooks in {file.name}.")
    elif not dry_run:
        say(f"Added the {file.host.title} hooks to {file.name}.")
    if other_line:
        say(f"The status line in {project.name_of(other_line)} stays. To add drift's, pipe its JSON to `drift status`.")
    elif with_status_line and not dry_run:
        say("Its status line shows `drift status`.")
    return changed


def _upgrade_elsewhere(project: Project, installed: SettingsFile, dry_run: bool) -> bool:
    """False if there was nothing to change."""
    others = [file for file in settings_files(project, installed.host, list(Audience)) if file.path != installed.path]
    upgraded = [file for file in others if _carry_out(project, plan_upgrade(file), dry_run)]
    if not dry_run:
        say(*(f"Updated the {file.host.title} hooks in {file.name} too." for file in upgraded))
    return bool(upgraded)


def _next_steps(files: list[SettingsFile]) -> Iterator[str]:
    if committed := [file.name for file in files if file.is_for_committing]:
        yield f"For committing, so each user needs `drift` on their PATH: {', '.join(committed)}."
        if not shutil.which("drift"):
            yield "It is not on yours."
    yield from (file.host.advice for file in files if file.host.advice)
    yield from _READY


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
