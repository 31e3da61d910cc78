"""Whether one host's hooks are installed, up to date, able to start drift, and firing."""

import time
from collections.abc import Iterator
from pathlib import Path

from handoff_drift import __version__
from handoff_drift.agents.faults import fired_mark
from handoff_drift.errors import DriftError
from handoff_drift.hosts.settings.host_setup import Audience, HostSetup, Installation
from handoff_drift.hosts.settings.launcher import ON_PATH, Launcher
from handoff_drift.setup.diagnosis import Diagnosis, Health
from handoff_drift.setup.settings_file import SettingsFile, settings_files
from handoff_drift.setup.trial import is_safe_to_try, version_started
from handoff_drift.task.project import Project
from handoff_drift.text.ages import ago

_OPTIONS = {Audience.LOCAL: "", Audience.SHARED: " --shared", Audience.USER: " --user"}


def diagnose_host(project: Project, host: HostSetup) -> Iterator[Diagnosis]:
    installed: dict[SettingsFile, Launcher] = {}
    for file in settings_files(project, host, list(Audience)):
        try:
            if launcher := file.launcher():
                installed[file] = launcher
        except DriftError as error:
            # The user's settings for a host that drift was never installed in are none of its business.
            if file.audience is not Audience.USER or file.mentions_drift:
                yield Diagnosis(Health.BROKEN, host.name, str(error))
    if not installed:
        return
    fired = _fired(project, host)
    obstacles = _obstacles(project, host, [file.path for file in installed], fired)
    yield from (Diagnosis(Health.BROKEN, host.name, text) for text in obstacles)
    for file, launcher in installed.items():
        health, text = _examine(project, file, launcher)
        if health is not Health.OK or not obstacles:
            yield Diagnosis(health, host.name, text)
    if not obstacles:
        yield from _activity(host, fired)


def _examine(project: Project, file: SettingsFile, launcher: Launcher) -> tuple[Health, str]:
    install = f"Run `drift install {file.host.name}{_OPTIONS[_audience(file, launcher)]}`."
    if not file.is_up_to_date(launcher):
        return Health.BROKEN, f"the hooks in {file.name} are out of date, and an upgrade is due. {install}"
    if not is_safe_to_try(file, launcher, project.root):
        return Health.NOTE, f"hooks in {file.name}; the repository supplies their program, so it was not run"
    version = version_started(file, launcher)
    if version == __version__:
        return Health.OK, f"hooks in {file.name}; their command runs"
    remedy = "Put this `drift` on your PATH." if launcher == ON_PATH else install
    if version:
        return Health.BROKEN, f"the command in {file.name} runs drift {version}, not this {__version__}. {remedy}"
    return Health.BROKEN, f"the command in {file.name} does not run {launcher.program}. {remedy}"


def _audience(file: SettingsFile, launcher: Launcher) -> Audience:
    """Where one file serves two audiences, its command shows which was meant."""
    return Audience.SHARED if file.audience is Audience.LOCAL and launcher == ON_PATH else file.audience


def _fired(project: Project, host: HostSetup) -> dict[str, float]:
    """When each hook last fired in this worktree."""
    if project.worktree is None:
        return {}
    marks = {event: Path(fired_mark(project.worktree, host.name, event)) for event in host.hooks}
    return {event: mark.stat().st_mtime for event, mark in marks.items() if mark.exists()}


def _obstacles(project: Project, host: HostSetup, files: list[Path], fired: dict[str, float]) -> list[str]:
    if project.worktree is None:
        return ["this folder is in no git repository, so the hooks do nothing here. Run `git init`."]
    last_install = max(file.stat().st_mtime for file in files)
    working = {event for event, when in fired.items() if when > last_install}
    main_checkout = Path(project.worktree.common_dir).parent if project.worktree.is_linked else project.root
    installation = Installation(project.root, main_checkout, Path.cwd().resolve(), files)
    return [
        obstacle.text for obstacle in host.obstacles(installation) if not working.intersection(obstacle.unless_fired)
    ]


def _activity(host: HostSetup, fired: dict[str, float]) -> Iterator[Diagnosis]:
    if not fired:
        yield Diagnosis(Health.NOTE, host.name, f"its hooks have never fired here. {host.advice}".strip())
        return
    for event in host.hooks:
        if event in fired:
            yield Diagnosis(Health.OK, host.name, f"{event} last fired {ago(time.time() - fired[event])}")
        elif event not in host.rare_hooks:
            yield Diagnosis(Health.NOTE, host.name, f"{event} never fired")
