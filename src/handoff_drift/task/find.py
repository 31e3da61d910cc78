"""Reads the task: what the agent is held to, from the handoff, the pin, the settings and a baseline."""

from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from handoff_drift.errors import DriftError
from handoff_drift.handoff.handoff import Handoff
from handoff_drift.handoff.parse import parse_handoff
from handoff_drift.task.bans import task_bans
from handoff_drift.task.pin.find import is_left_on_another_branch, reread
from handoff_drift.task.pin.pin import Pin
from handoff_drift.task.pin.store import start_file
from handoff_drift.task.project import Project
from handoff_drift.task.settings import Settings
from handoff_drift.task.sources import Sources, find_sources, find_start
from handoff_drift.task.stashed import unstashed_text
from handoff_drift.task.stored import save
from handoff_drift.task.task import Baseline, Task
from handoff_drift.text.files import read_text


def read_task(
    project: Project,
    handoff: Path | None = None,
    baseline: Path | None = None,
    *,
    may_be_absent: bool = False,
    tolerant: bool = False,
) -> Task:
    """`tolerant` lets a pin stand on its own where the handoff or the settings cannot be read."""
    sources = find_sources(project, handoff, tolerant=tolerant)
    settings, table = sources.settings, sources.table
    current = _current_handoff(project, sources, not handoff and (may_be_absent or bool(baseline)), tolerant)
    pin = sources.pin and reread(sources.pin, current)
    start = find_start(project, pin, current)
    provenance = _provenance(pin, sources.other_pins)
    task = Task(current, settings, list(current.items), provenance, pin=pin, start=start, needs_done=bool(pin))
    task = replace(task, is_away=project.is_away and (bool(pin) or sources.is_borrowed))
    if pin:
        how = "For the user: run `drift pin` to accept these changes, if you made or approve them."
        task = held_to(task, Baseline("the pin", pin.items, pin.test_command, how))
        changed = [key for key in table | pin.settings if table.get(key) != pin.settings.get(key)]
        task = replace(task, changed_settings=changed)
    else:
        _tie_start_to_task(project, task)
    if baseline:
        task = replace(held_to(task, file_baseline(project, baseline, settings)), items=task.items)
    return with_bans(task, project.root)


def _current_handoff(project: Project, sources: Sources, may_be_absent: bool, tolerant: bool) -> Handoff:
    pin = sources.pin
    if not sources.file.exists():
        if pin and not project.is_away and is_left_on_another_branch(project, pin):
            return parse_handoff(pin.source, pin.handoff, sources.settings.headings)
        if pin or may_be_absent:
            return Handoff(sources.name)
    if project.git and not sources.is_borrowed and (text := unstashed_text(project.git, sources.name)):
        return parse_handoff(text, sources.name, sources.settings.headings)
    try:
        return sources.read_handoff()
    except DriftError:
        if tolerant and pin:
            return Handoff(sources.name)
        raise


def _tie_start_to_task(project: Project, task: Task) -> None:
    """`drift init` saw only the template. The first rules in the file say which task its start belongs to."""
    start, handoff = task.start, task.handoff
    if start is None or start.items or not handoff.required:
        return
    if project.worktree and not project.is_away:
        with suppress(DriftError):
            save(start_file(project.worktree), replace(start, title=handoff.title, items=handoff.required))


def held_to(task: Task, baseline: Baseline) -> Task:
    if baseline.items == list(task.handoff.items):
        return replace(task, baseline=baseline)
    from handoff_drift.recall.terms import compare_terms

    items, changes = compare_terms(baseline.items, task.handoff.items)
    changes = list(dict.fromkeys([*task.term_changes, *changes]))
    return replace(task, baseline=baseline, term_changes=changes, items=task.items if baseline.accepted else items)


def file_baseline(project: Project, file: Path, settings: Settings) -> Baseline:
    name = project.name_of(file)
    original = parse_handoff(read_text(file, "baseline"), name, settings.headings)
    need_items(original)
    how = f"If you made or approve these changes, make them in {name} too."
    return Baseline(name, list(original.items), original.test_command, how)


def need_items(handoff: Handoff) -> None:
    if not handoff.required:
        found = ", ".join(f'"{heading.text}"' for heading in handoff.headings[:20]) or "none"
        raise DriftError(
            f"{handoff.path} holds no criterion, constraint or rejected approach. Headings found: {found}. "
            'Expected entries under "Goal and acceptance criteria", "Acceptance criteria", "Constraints" or '
            '"Decisions and rejected approaches". Add some (hints in brackets do not count), or name your '
            "headings in the `headings` setting. For a plan or an issue, `drift init --from FILE` drafts a handoff."
        )


def _provenance(pin: Pin | None, others: list[Pin]) -> str:
    if pin:
        return f"The rules were pinned on {pin.at[:10]}."
    if others:
        open_task = f'"{others[-1].title}", pinned from {others[-1].handoff}'
        return f"The rules are unpinned: this handoff holds another task than the open one ({open_task})."
    return "The rules are unpinned: the agent could have edited them."


def with_bans(task: Task, root: Path) -> Task:
    bans = task_bans(task.items, task.settings, str(root), task.handoff.path)
    return replace(task, bans=bans)
