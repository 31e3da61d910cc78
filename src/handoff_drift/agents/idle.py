"""Decides, without importing any library, that a hook call has nothing to do."""

import json
import os

from handoff_drift.agents.guard import load_guard
from handoff_drift.agents.marks import Marks, put, take
from handoff_drift.hosts.events import Event


def is_idle(marks: Marks, event: Event) -> bool:
    """Also leaves the marks that a later `stop` or compaction goes by."""
    if event.kind != "compacted" and event.kind != "resumed":
        take(marks.just_compacted)
    if event.kind in ("new", "compacting", "compacted"):
        return False
    if event.kind == "tool":
        return _tool_is_idle(marks, event)
    if event.kind == "stop" and any(map(os.path.exists, (marks.turn_edited, marks.turn_shell, marks.turn_compacted))):
        return False
    gate = _gate(marks)
    return gate is None or (event.kind == "after tool" and gate.get("briefed") is True)


def _tool_is_idle(marks: Marks, event: Event) -> bool:
    if not event.edits and event.command is None:
        return True
    guard = load_guard(marks.worktree)
    if guard.broken_rule(marks.worktree, event) or guard.user_command(event):
        return False
    gate = _gate(marks)
    if gate is not None and not gate.get("briefed"):
        return False
    # The twin of a doubled call may have ended the gate already, and both must answer alike.
    if "recite" in (event.command or "") and (gate is not None or os.path.exists(marks.answers)):
        return False
    if gate and gate.get("holding") and files_at_stake(marks, event):
        return False
    note_tool(marks, event)
    return True


def _gate(marks: Marks) -> "dict[str, object] | None":
    """The state of a recitation that is due. Empty if it is damaged, for the loop to deal with."""
    try:
        with open(marks.gate, "rb") as file:
            gate = json.load(file)
    except FileNotFoundError:
        return None
    except ValueError:
        return {}
    return gate if isinstance(gate, dict) else {}


def files_at_stake(marks: Marks, event: Event) -> "list[str]":
    """The files in the worktree that a tool call plainly writes."""
    written = [edit.path for edit in event.edits]
    if not written:
        from handoff_drift.shell.script import read_script

        script = read_script(event.command or "")
        written = script.changed + (["?"] if script.writes_unnamed else [])
    paths = (marks.worktree.relative(path or "?", event.cwd) for path in written)
    return [path for path in paths if path]


def note_tool(marks: Marks, event: Event) -> None:
    """For a call that goes ahead."""
    if os.path.exists(marks.turn_edited):
        return
    if event.command is not None and not os.path.exists(marks.turn_shell):
        from handoff_drift.shell.script import read_script

        if not read_script(event.command).only_reads:
            put(marks.turn_shell)
    if any(not path.startswith(".agent/") for path in files_at_stake(marks, event)):
        put(marks.turn_edited)
