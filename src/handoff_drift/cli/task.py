"""`drift pin` and `drift close`."""

import sys
from pathlib import Path

from rich.text import Text

from handoff_drift.cli.output import say, write
from handoff_drift.render.show import add_terms
from handoff_drift.render.terminal import Page
from handoff_drift.task.close import close_task
from handoff_drift.task.pinning import pin_task
from handoff_drift.task.project import Project
from handoff_drift.text.plural import count
from handoff_drift.text.safe import one_line


def run_pin(handoff: Path | None, base: str | None) -> None:
    pinned = pin_task(Project(), handoff, base)
    pin, page = pinned.pin, Page(sys.stdout)
    verb = "Pinned" if pinned.amendments is None else "Pinned again:"
    items = count(len(pinned.task.required), "rule")
    page.add(
        Text(one_line(f"{verb} {items} from {pin.handoff}. They hold on every branch until `drift close`."), "bold")
    )
    start = pin.commit[:7] if pin.commit else "the empty repository"
    page.add(one_line(f"The task starts at {start} ({pin.why})."))
    if pin.dirty:
        names = ", ".join(list(pin.dirty)[:10]) + (", …" if len(pin.dirty) > 10 else "")
        page.add(one_line(f"{count(len(pin.dirty), 'file')} already dirty, counted only if changed again: {names}"))
    if pin.settings:
        page.add(one_line("Settings: " + ", ".join(f"{key} = {value!r}" for key, value in pin.settings.items())))
    if pin.closed_before:
        page.add(f"These rules were closed before, on {pin.closed_before[:10]}. Reports will say so.")
    add_terms(page, pinned.task)
    if pinned.amendments is not None:
        page.add()
        page.add(Text("Later reports show these as amended:" if pinned.amendments else "Nothing changed.", "bold"))
    for amendment in pinned.amendments or ():
        page.add(one_line(amendment.line), "  - ")
    write(page.text())


def run_close(handoff: Path | None) -> None:
    closing = close_task(Project(), handoff)
    say(f"Closed the task{f': {closing.title}' if closing.title else '.'}")
    say(*(f"Archived as {path}" for path in closing.archived))
    if closing.left_in_place:
        say(f"Left {closing.left_in_place} where it is: drift moves only its own handoff.")
    if closing.damaged_pins:
        say(f"Set aside {count(closing.damaged_pins, 'damaged pin')}.")
    if closing.still_pinned:
        say(f"Still pinned: {'; '.join(closing.still_pinned)}.")
