"""What `drift doctor` looks at."""

import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal

from msgspec import Struct

from handoff_drift.agents.marks import LOG
from handoff_drift.agents.messages import ago
from handoff_drift.errors import DriftError
from handoff_drift.hosts import HOSTS, load_host
from handoff_drift.hosts.settings_files import handlers, is_drift_hook
from handoff_drift.setup.install import SCOPES, read_settings, settings_file
from handoff_drift.task.find import read_task
from handoff_drift.task.project import Project
from handoff_drift.text.plural import count


class Diagnosis(Struct, frozen=True):
    state: Literal["ok", "absent", "note", "broken"]
    subject: str
    text: str


def diagnose(project: Project) -> list[Diagnosis]:
    hooks = [found for name in HOSTS for found in _host(project, name)]
    advice = f"none installed; run `drift install HOST` for {', '.join(HOSTS)}"
    outside = [] if project.git else [Diagnosis("note", "git", "not in a git repository, so the hooks do nothing")]
    return [*outside, *_task(project), *(hooks or [Diagnosis("absent", "hooks", advice)]), *_log(project)]


def _task(project: Project) -> list[Diagnosis]:
    try:
        task = read_task(project, may_be_absent=True)
    except DriftError as error:
        return [Diagnosis("broken", "task", str(error))]
    path, items = task.handoff.path, len(task.handoff.required)
    if items:
        handoff = Diagnosis("ok", "handoff", f"{path}, {count(items, 'item')}")
    else:
        handoff = Diagnosis("absent", "handoff", f"{path} is missing or has no item; `drift init` writes the template")
    if task.pin:
        return [handoff, Diagnosis("ok", "pin", f"{task.provenance} The gate is set to {task.settings.gate}.")]
    return [handoff, Diagnosis("absent", "pin", f"{task.provenance} Without `drift pin`, the hooks hold nothing.")]


def _host(project: Project, name: str) -> Iterator[Diagnosis]:
    events = load_host(name).settings("")["hooks"]
    installed = False
    for path in dict.fromkeys(settings_file(project, name, scope) for scope in SCOPES):
        try:
            settings = read_settings(path)[1]
        except DriftError as error:
            yield Diagnosis("broken", name, str(error))
            continue
        own = {
            event: handler["command"]
            for event, entries in settings.get("hooks", {}).items()
            for entry in entries
            for handler in handlers(entry)
            if is_drift_hook(handler)
        }
        installed |= bool(own)
        file = project.name_of(path)
        if settings.get("disableAllHooks") is True:
            yield Diagnosis("note", name, f"{file} sets disableAllHooks, which turns drift's hooks off")
        if own and (missing := events.keys() - own.keys()):
            yield Diagnosis("broken", name, f"{file} lacks {', '.join(sorted(missing))}; run `drift install {name}`")
        yield from (_try_command(project, name, file, command) for command in sorted(set(own.values())))
    if installed and project.worktree:
        for event in events:
            mark = Path(project.worktree.state("fired", f"{name}.{event}"))
            when = ago(datetime.fromtimestamp(mark.stat().st_mtime, UTC)) if mark.exists() else None
            yield Diagnosis(
                "ok" if when else "note", name, f"{event} {f'last fired {when}' if when else 'never fired'}"
            )
        if advice := load_host(name).AFTER_INSTALL:
            yield Diagnosis("note", name, advice)


def _try_command(project: Project, name: str, file: str, command: str) -> Diagnosis:
    """Runs no shell, and no program that the repository itself supplies: its settings are untrusted."""
    try:
        program = shlex.split(command.rpartition(" hook ")[0])
        found = shutil.which(program[0])
        foreign = found and Path(found).absolute().parent != Path(sys.executable).parent
        if found and foreign and Path(found).resolve().is_relative_to(project.root):
            return Diagnosis("note", name, f"hooks in {file}; their command is inside the repository, and was not run")
        version = subprocess.run(
            [*program, "--version"], capture_output=True, timeout=20, stdin=subprocess.DEVNULL
        ).stdout
    except (OSError, ValueError, subprocess.TimeoutExpired):
        version = b""
    if version.startswith(b"drift "):
        return Diagnosis("ok", name, f"hooks in {file}; their command runs")
    return Diagnosis("broken", name, f"the command in {file} does not run: {command}. Run `drift install {name}`.")


def _log(project: Project) -> list[Diagnosis]:
    log = Path(project.worktree.state(LOG)) if project.worktree else None
    lines = log.read_text("utf-8", "replace").splitlines() if log and log.exists() else []
    recent = [line for line in lines if line >= (datetime.now(UTC) - timedelta(days=14)).isoformat()]
    return [Diagnosis("note", "log", line) for line in recent[-5:]]
