"""The one way to find the task: the pin, the settings, the handoff and the start that apply here."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from handoff_drift.errors import DriftError
from handoff_drift.git.reflog import read_reflog
from handoff_drift.handoff.handoff import Handoff
from handoff_drift.handoff.parse import parse_handoff
from handoff_drift.task.identity import is_same_task
from handoff_drift.task.pin.find import choose_pin
from handoff_drift.task.pin.pin import Pin, Start
from handoff_drift.task.pin.store import load_pins, load_start, start_file
from handoff_drift.task.place import SETTINGS_FILES, Place
from handoff_drift.task.project import Project
from handoff_drift.task.settings import Settings, SettingsTable, as_settings
from handoff_drift.task.settings_file import from_folder, read_table
from handoff_drift.text.files import decode, read_text

NO_HANDOFF = "Run `drift init` to write one, or name it with --handoff."


class Sources(Struct, frozen=True):
    pin: Pin | None
    # The open tasks that do not apply here.
    other_pins: list[Pin]
    # The settings as the project has them now, and those in force, which a pin may hold to older values.
    table: SettingsTable
    settings: Settings
    file: Path
    # The handoff's name in reports.
    name: str
    # The file is the home's, as this worktree has none of its own.
    is_borrowed: bool = False
    # The handoff, if finding the pin has read it already.
    handoff: Handoff | None = None

    def read_handoff(self) -> Handoff:
        return self.handoff or read_handoff(self.file, self.name, self.settings)


def find_sources(
    project: Project, given: Path | None = None, *, tolerant: bool = False, pinning: bool = False
) -> Sources:
    """`tolerant` lets a pin stand alone where the settings cannot be read. `pinning` takes them as they are now."""
    pins = {pin.id: pin for pin in load_pins(project.home)} if project.home else {}
    try:
        table = _settings_table(project, is_pinned=bool(pins))
    except DriftError:
        if not (tolerant and pins):
            raise
        table = pins[max(pins)].settings

    @cache
    def under(pin_id: str) -> Sources:
        sources = _under_pin(project, given, pins[pin_id], table, pinning)
        with suppress(DriftError):
            return replace(sources, handoff=sources.read_handoff())
        return sources

    pin = choose_pin(project, list(pins.values()), lambda pin: under(pin.id).handoff or Handoff(under(pin.id).name))
    others = [other for other in pins.values() if other is not pin]
    if pin:
        return replace(under(pin.id), other_pins=others)
    if pins and project.is_away:
        table = _settings_table(project, is_pinned=False)
    settings = as_settings(table)
    return _at_hand(project, given, Sources(None, others, table, settings, *project.handoff_file(given, settings)))


def read_handoff(file: Path, name: str, settings: Settings) -> Handoff:
    return parse_handoff(read_text(file, "handoff", NO_HANDOFF), name, settings.headings)


def find_start(project: Project, pin: Pin | None, handoff: Handoff) -> Start | None:
    """The pin's, or that of the `drift init` which wrote this handoff."""
    place = project.place
    if place is None:
        return None
    if pin is None and (own := _start_of(handoff, start_file(place.worktree))):
        return own
    start = pin or _start_of(handoff, start_file(place.home))
    if start is None or not place.is_away:
        return start
    return load_start(place.joined) or _in_new_worktree(place, start)


def _start_of(handoff: Handoff, file: str) -> Start | None:
    """A handoff that was overwritten with the next task's does not inherit it."""
    start = load_start(file)
    if start is None or start.handoff != handoff.path:
        return None
    is_stale = start.items and handoff.required and not is_same_task(start.items, start.title, handoff)
    return None if is_stale else start


def _in_new_worktree(place: Place, start: Start) -> Start:
    """The home's dirty files and reflog are not there. Some of its ignored files may have been copied."""
    root = place.worktree.root
    ignored = {path: known for path, known in start.ignored.items() if os.path.lexists(os.path.join(root, path))}
    return replace(start, dirty={}, dirty_lines=[], reflog_mark="", ignored=ignored)


def _settings_table(project: Project, is_pinned: bool) -> SettingsTable:
    """A settings file that git does not track is only in the task's home."""
    for name in SETTINGS_FILES:
        project.refuse_link_out(name)
    own = {} if is_pinned and project.is_away else read_table(from_folder(project.root))
    if own or not (project.home and project.is_away):
        return own
    return _settings_table(Project(Place(project.home, project.home)), is_pinned)


def _under_pin(project: Project, given: Path | None, pin: Pin, table: SettingsTable, pinning: bool) -> Sources:
    settings, name = as_settings(table), pin.handoff
    if not pinning:
        # A later `protect` only tightens the terms, so it needs no new pin.
        settings = as_settings(pin.settings).also_protecting(settings.protect)
    is_moved = pinning and table.get("handoff") != pin.settings.get("handoff")
    file, name = project.handoff_file(given, settings, None if is_moved else name)
    return _at_hand(project, given, Sources(pin, [], table, settings, file, name))


def _at_hand(project: Project, given: Path | None, sources: Sources) -> Sources:
    """A worktree uses its home's handoff until rules are written to one of its own."""
    if given or project.home is None or not project.is_away:
        return sources
    at_home = Path(project.home.root, sources.name)
    if not at_home.is_file() and sources.file.exists():
        return sources
    with suppress(DriftError):
        own = sources.read_handoff()
        if own.required and not (sources.pin and _is_as_checked_out(project, own)):
            return replace(sources, handoff=own)
    return replace(sources, file=at_home, is_borrowed=True)


def _is_as_checked_out(project: Project, handoff: Handoff) -> bool:
    git = project.need_git("A worktree")
    first = next((move.commit for move in read_reflog(git)), git.head)
    committed = git.file_at(first, handoff.path) if first else None
    return committed is not None and decode(committed, handoff.path) == handoff.source
