"""Tells drift's own entries in a host's settings file from everything else there."""

import json
import re
from typing import Any

HOST_FILES = (".claude/settings.json", ".claude/settings.local.json", ".codex/hooks.json", ".cursor/hooks.json")

_OWN_COMMAND = re.compile(
    r"""(?:'(?:[^']|'"'"')*|"[^"]*|\S*)(?<![\w-])"""
    r"""(?:drift(?:\.exe)?['"]?|(?:python|pypy)[\w.]*['"]? -P -m handoff_drift) hook \w+(?: \|\| exit 0)?"""
)


def is_drift_hook(handler: object) -> bool:
    return isinstance(handler, dict) and bool(_OWN_COMMAND.fullmatch(str(handler.get("command"))))


def handlers(entry: object) -> list[Any]:
    """Claude Code and Codex group their handlers; Cursor lists them bare."""
    inner = entry.get("hooks") if isinstance(entry, dict) else None
    return inner if isinstance(inner, list) else [entry]


def remove_drift_hooks(settings: dict[str, Any]) -> dict[str, Any]:
    """A copy without drift's handlers, and without the groups and events that held nothing else."""
    events = {}
    for event, entries in settings.get("hooks", {}).items():
        kept = []
        for entry in entries:
            others = [handler for handler in handlers(entry) if not is_drift_hook(handler)]
            if others == handlers(entry):
                kept.append(entry)
            elif others:
                kept.append({**entry, "hooks": others})
        if kept or not entries:
            events[event] = kept
    if events or not settings.get("hooks"):
        return {**settings, "hooks": events} if "hooks" in settings else settings
    return {key: value for key, value in settings.items() if key != "hooks"}


def without_drift_hooks(content: bytes) -> bytes:
    """A form of the file that is the same before and after `drift install`."""
    try:
        rest = remove_drift_hooks(json.loads(content.strip() or b"{}"))
        hooks = {event: entries for event, entries in rest.get("hooks", {}).items() if entries}
        return json.dumps({**rest, "hooks": hooks, "version": None}, sort_keys=True).encode()
    except (ValueError, AttributeError, TypeError, RecursionError):
        return content
