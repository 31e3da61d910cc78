"""The one way to find the task: its pin, its settings and its handoff."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from handoff_drift.errors import DriftError
from handoff_drift.handoff.handoff import Handoff
from handoff_drift.handoff.parse import parse_handoff
from handoff_drift.task.bans import task_bans
from handoff_drift.task.pin.find import find_pin
from handoff_drift.task.pin.pin import Pin
from handoff_drift.task.project import Project
from handoff_drift.task.protections import protections
from handoff_drift.task.settings import Settings, SettingsTable, as_settings
from handoff_drift.task.settings_file import from_folder, read_table
from handoff_drift.task.task import Baseline, Task
from handoff_drift.text.files import read_text

NO_HANDOFF = "Run `drift init` to write one, or name it with --handoff."


class Sources(Struct, frozen=True):
    """The pin, the settings and the handoff file that apply. Every command and hook gets them from `find_sources`."""

    pin: Pin | None
    # The open tasks that do not apply here.
    other_pins: list[Pin]
    # The settings as the project has them now, and those in force, which a pin may hold to older values.
    table: SettingsTable
    settings: Settings
    file: Path
    # The handoff's name in reports.
    name: str

    def read_handoff(self) -> Handoff:
        return read_handoff(self.file, self.name, self.settings)


def find_sources(
    project: Project, given: Path | None = None, *, tolerant: bool = False, pinning: bool = False
) -> Sources:
    """`tolerant` lets a pin stand alone where the settings cannot be read. `pinning` takes them as they are now."""
    pin, others = find_pin(project.git) if project.git else (None, [])
    try:
        table = read_table(from_folder(project.root))
    except DriftError:
        if not (tolerant and pin):
            raise
        table = pin.settings
    settings, pinned_name = as_settings(table), pin.handoff if pin else None
    if pin and not pinning:
        pinned = as_settings(pin.settings)
        # A later `protect` only tightens the terms, so it needs no new pin.
        settings = replace(pinned, protect=list(dict.fromkeys(pinned.protect + settings.protect)))
    elif pin and table.get("handoff") != pin.settings.get("handoff"):
        pinned_name = None
    return Sources(pin, others, table, settings, *project.handoff_file(given, settings, pinned_name))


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
    pin, settings, table = sources.pin, sources.settings, sources.table
    may_be_gone = (pin and sources.name == pin.handoff) or (not handoff and (baseline or may_be_absent))
    current = Handoff(sources.name)
    if sources.file.exists() or not may_be_gone:
        try:
            current = sources.read_handoff()
        except DriftError:
            if not (tolerant and pin):
                raise
    provenance = _provenance(pin, sources.other_pins)
    task = Task(current, settings, list(current.items), provenance, pin=pin, needs_done=bool(pin))
    if pin:
        how = "For the user: run `drift pin` to accept these changes, if you made or approve them."
        task = held_to(task, Baseline("the pin", pin.items, pin.test_command, how))
        changed = [key for key in table | pin.settings if table.get(key) != pin.settings.get(key)]
        task = replace(task, changed_settings=changed)
    if baseline:
        task = replace(held_to(task, file_baseline(project, baseline, settings)), items=task.items)
    return with_protections(task, project.root)


def read_handoff(file: Path, name: str, settings: Settings) -> Handoff:
    return parse_handoff(read_text(file, "handoff", NO_HANDOFF), name, settings.headings)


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
            "headings in the `headings` setting."
        )


def _provenance(pin: Pin | None, others: list[Pin]) -> str:
    if pin:
        return f"Terms pinned on {pin.at[:10]}."
    if others:
        branches = ", ".join(other.branch or "a detached HEAD" for other in others)
        return f"The terms are unpinned here: the pin belongs to another branch ({branches}) and does not apply."
    return "The terms are unpinned: the agent could have edited them."


def with_protections(task: Task, root: Path) -> Task:
    bans = task_bans(task.items, task.settings, str(root), task.handoff.path)
    return replace(task, bans=bans, protections=protections(bans))
