"""What was read from a handoff, for `drift show` and `drift pin`."""

from collections.abc import Sequence
from typing import TextIO

from rich.text import Text

from handoff_drift.handoff.handoff import HEADINGS
from handoff_drift.render.terminal import Page
from handoff_drift.task.task import Task
from handoff_drift.text.safe import as_json, one_line


def show_json(task: Task) -> str:
    handoff = task.handoff
    return as_json(
        {
            "items": [
                {"kind": item.kind, "line": item.line, "text": item.text, "forbid": item.forbid}
                for item in handoff.items
            ],
            "done": [{"path": entry.path, "line": entry.line} for entry in handoff.done_paths],
            "test_command": handoff.test_command,
            "protected": [{"path": rule.pattern, "line": rule.line} for rule in task.protections],
            "unused_sections": [{"heading": text, "line": line} for line, text in _unused(task)],
        }
    )


def show_text(task: Task, stream: TextIO) -> str:
    page = Page(stream)
    page.add(Text(one_line(task.handoff.path), "bold"))
    add_terms(page, task)
    handoff = task.handoff
    done = [(entry.line, entry.path) for entry in handoff.done_paths]
    _add_section(page, "Done", done or [(None, "no Done section" if handoff.done is None else "no path yet")])
    _add_section(page, "Sections not used", _unused(task))
    if not handoff.required:
        page.add()
        page.add("No criterion, constraint or rejected approach was found.")
    return page.text()


def add_terms(page: Page, task: Task) -> None:
    for group, heading in HEADINGS.items():
        items = [item for item in task.handoff.items if item.group == group]
        rows = [(item.line, item.text + "".join(f" [forbids: {text}]" for text in item.forbid)) for item in items]
        _add_section(page, heading + (" (need not be repeated)" if items and not items[0].required else ""), rows)
    _add_section(page, "Protected paths", [(rule.line, rule.pattern) for rule in task.protections])
    _add_section(
        page, "Test command", [(None, task.handoff.test_command or task.handoff.test_command_fault or "none found")]
    )


def _unused(task: Task) -> list[tuple[int | None, str]]:
    headings = task.handoff.headings
    return [(head.line, head.text) for head in headings if not head.roles and head.text != task.handoff.title]


def _add_section(page: Page, title: str, rows: Sequence[tuple[int | None, str]]) -> None:
    if rows:
        page.add()
        page.add(Text(title, "bold"))
    for line, text in rows:
        page.add(one_line(text), Text(f"{line or '':>4}  ", "dim"))
