"""`drift status`. A status line runs it all the time, so like a hook it imports no library."""

import os
import select
import sys

from handoff_drift.agents.faults import log_fault
from handoff_drift.agents.status import HookStatus, hook_status
from handoff_drift.hosts.events import text
from handoff_drift.task.place import find_place
from handoff_drift.text.host_output import write_to_host
from handoff_drift.text.plural import count
from handoff_drift.text.quick_json import parse_json
from handoff_drift.text.safe import one_line, shortened

TYPE_CHECKING = False
if TYPE_CHECKING:
    from handoff_drift.hosts.events import Payload

_UNREADABLE = "cannot read the task; run `drift doctor`"
_LONGEST_TITLE = 40
_LONGEST_INPUT = 1_000_000
_INPUT_PATIENCE_SECONDS = 0.5


def run_status() -> None:
    host = _host_input()
    project = text(_part(host, "workspace"), "project_dir")
    try:
        place = find_place(text(host, "cwd") or project or ".", came_from=project)
        parts = _describe(hook_status(place, text(host, "session_id"))) if place else ["not in a git repository"]
    except Exception as error:
        # As in a hook, whatever goes wrong is for `drift doctor` to show.
        log_fault(None, "status", error)
        parts = [_UNREADABLE]
    if (percent := _context_use(_part(host, "context_window"))) is not None:
        parts.append(f"context {percent}%")
    write_to_host(one_line(f"drift: {' | '.join(parts)}") + "\n")


def _describe(status: HookStatus) -> "list[str]":
    if status.fault:
        return [_UNREADABLE]
    compactions = count(status.compactions, "compaction")
    if status.task is None:
        return ["no task", compactions]
    task = status.task
    pinned = "pinned" if task.pin_id else "not pinned"
    parts = [
        shortened(task.title or task.handoff, _LONGEST_TITLE),
        f"{count(task.rules, 'rule')}, {pinned}",
        compactions,
    ]
    if status.last_recitation:
        parts.append(f"last recitation: {status.last_recitation}")
    if status.is_holding:
        parts.append("edits held")
    return parts


def _context_use(window: "Payload") -> "int | None":
    """In per cent. A host gives none before the first request, or just after a compaction."""
    percent = window.get("used_percentage")
    if isinstance(percent, int | float) and 0 <= percent <= 100:
        return round(percent)
    return None


def _host_input() -> "Payload":
    """The JSON that a host gives its status line. Empty where there is none, or it is something else."""
    if sys.stdin is None or sys.stdin.isatty():
        return {}
    # A script may leave its input open and never write to it. Windows cannot wait on a pipe in this way.
    if os.name == "posix" and not select.select([sys.stdin], [], [], _INPUT_PATIENCE_SECONDS)[0]:
        return {}
    try:
        given = parse_json(sys.stdin.buffer.read(_LONGEST_INPUT).decode("utf-8-sig"))
    except (ValueError, RecursionError):
        return {}
    return given if isinstance(given, dict) else {}


def _part(payload: "Payload", key: str) -> "Payload":
    value = payload.get(key)
    return value if isinstance(value, dict) else {}
