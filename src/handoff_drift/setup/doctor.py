"""What `drift doctor` looks at."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

from handoff_drift.agents.faults import LOG
from handoff_drift.errors import DriftError
from handoff_drift.hosts import HOSTS, load_setup
from handoff_drift.setup.diagnosis import Diagnosis, Health
from handoff_drift.setup.host_health import diagnose_host
from handoff_drift.task.find import read_task
from handoff_drift.task.project import Project
from handoff_drift.text.plural import count

_RECENT = timedelta(days=14)
_FAULTS_SHOWN = 5


def diagnose(project: Project) -> list[Diagnosis]:
    return [*_hooks(project), *_task(project), *_faults(project)]


def _hooks(project: Project) -> list[Diagnosis]:
    found = [diagnosis for name in HOSTS for diagnosis in diagnose_host(project, load_setup(name))]
    if found:
        return found
    if project.git is None:
        return [Diagnosis(Health.ABSENT, "hooks", "none installed, and they need a git repository")]
    return [Diagnosis(Health.ABSENT, "hooks", "none installed; run `drift install`")]


def _task(project: Project) -> list[Diagnosis]:
    try:
        task = read_task(project, may_be_absent=True)
    except DriftError as error:
        return [Diagnosis(Health.BROKEN, "task", str(error))]
    path, rules = task.handoff.path, len(task.handoff.required)
    if rules:
        handoff = Diagnosis(Health.OK, "handoff", f"{path}, {count(rules, 'rule')}")
    else:
        text = f"{path} is missing or has no rule. The hooks work without one; for a long task, see `drift init`."
        handoff = Diagnosis(Health.ABSENT, "handoff", text)
    if task.pin:
        return [handoff, Diagnosis(Health.OK, "pin", task.provenance)]
    if rules:
        text = f"{task.provenance} With `drift pin`, edits wait for a recitation after each compaction."
        return [handoff, Diagnosis(Health.ABSENT, "pin", text)]
    return [handoff]


def _faults(project: Project) -> list[Diagnosis]:
    log = Path(project.worktree.state(LOG)) if project.worktree else None
    if log is None or not log.exists():
        return []
    # Each line starts with its time, in a form that sorts.
    oldest = (datetime.now(UTC) - _RECENT).isoformat()
    recent = [line for line in log.read_text("utf-8", "replace").splitlines() if line >= oldest]
    return [Diagnosis(Health.NOTE, "log", line) for line in recent[-_FAULTS_SHOWN:]]
