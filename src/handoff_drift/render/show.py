"""What was read from a handoff, for `drift show` and `drift pin`."""

from collections.abc import Sequence
from typing import TextIO

from msgspec import Struct
from rich.text import Text

from handoff_drift.bans.describe import protected_paths
from handoff_drift.handoff.handoff import HEADINGS, Handoff, Item
from handoff_drift.render.enforcement import Strength, enforcement
from handoff_drift.render.terminal import Page
from handoff_drift.task.task import Task
from handoff_drift.text.safe import as_json, one_line, shortened
from handoff_drift.words.roles import OTHER

_STYLES = {Strength.ENFORCED: "green", Strength.WARNS: "yellow", Strength.REMINDER: "dim"}
_STRENGTH_WIDTH = max(map(len, Strength)) + 2
_LONGEST_IN_TABLE = 120


class ShownLine(Struct, frozen=True):
    line: int | None
    text: str


def show_json(task: Task) -> str:
    handoff = task.handoff
    return as_json(
        {
            "items": [
                {"kind": item.kind, "line": item.line, "text": item.text, "forbid": item.forbid}
                for item in handoff.items
            ],
            "enforcement": [_enforcement_json(item, task) for item in handoff.required],
            "unread": [{"line": unread.line, "text": unread.text} for unread in handoff.unread],
            "done": [{"path": entry.path, "line": entry.line} for entry in handoff.done_paths],
            "test_command": handoff.test_command,
            "protected": [{"path": path, "line": ban.line} for ban in task.bans for path in protected_paths(ban)],
            "unused_sections": [{"heading": row.text, "line": row.line} for row in _unused(handoff)],
        }
    )


def _enforcement_json(item: Item, task: Task) -> dict[str, object]:
    how = enforcement(item, task)
    return {"line": item.line, "strength": how.strength, "details": how.details, "tests": item.tests}


def show_text(task: Task, stream: TextIO) -> str:
    page, handoff = Page(stream), task.handoff
    page.add(Text(one_line(handoff.path), "bold"))
    add_terms(page, task, in_full=True)
    done = [ShownLine(entry.line, entry.path) for entry in handoff.done_paths]
    add_section(page, "Done", done or [ShownLine(None, "no Done section" if handoff.done is None else "no path yet")])
    add_section(page, "Sections not used", _unused(handoff))
    if not handoff.required:
        page.add()
        page.add("No criterion, constraint or rejected approach was found.")
    return page.text()


def add_terms(page: Page, task: Task, in_full: bool = False) -> None:
    """A table of the rules and how each is enforced. In full, no rule is shortened, and goals and notes are shown."""
    handoff = task.handoff
    for group, heading in HEADINGS.items():
        items = [item for item in handoff.items if item.group is group]
        if not in_full:
            items = [item for item in items if item.required or enforcement(item, task).details]
        if items:
            _add_title(page, heading if items[0].required else f"{heading} (need not be repeated)")
        for item in items:
            _add_item(page, item, task, in_full)
    from_settings = [ShownLine(None, glob) for glob in task.settings.protect]
    add_section(page, "Protected by the `protect` setting", from_settings)
    unread = [ShownLine(unread.line, unread.text) for unread in handoff.unread]
    add_section(page, "Unread: these read as rules, but nothing checks them", unread, style="bold yellow")
    if unread:
        page.add("To make one count, move it under Constraints or the criteria.", _margin(None))
    add_section(
        page, "Test command", [ShownLine(None, handoff.test_command or handoff.test_command_fault or "none found")]
    )


def add_section(page: Page, title: str, rows: Sequence[ShownLine], style: str = "bold") -> None:
    if rows:
        _add_title(page, title, style)
    for row in rows:
        page.add(one_line(row.text), _margin(row.line))


def _add_title(page: Page, title: str, style: str = "bold") -> None:
    page.add()
    page.add(Text(title, style))


def _add_item(page: Page, item: Item, task: Task, in_full: bool) -> None:
    how, lead = enforcement(item, task), _margin(item.line)
    if item.required or how.details:
        lead.append(how.strength.ljust(_STRENGTH_WIDTH), _STYLES[how.strength])
    page.add(one_line(item.text if in_full else shortened(item.text, _LONGEST_IN_TABLE)), lead)
    for detail in how.details:
        page.add(Text(one_line(detail), _STYLES[how.strength]), "→ ".rjust(lead.cell_len + 2))


def _margin(line: int | None) -> Text:
    return Text.assemble((f"{line or '':>4}  ", "dim"))


def _unused(handoff: Handoff) -> list[ShownLine]:
    unused = [heading for heading in handoff.headings if heading.roles <= OTHER and heading.text != handoff.title]
    return [ShownLine(heading.line, heading.text) for heading in unused]
