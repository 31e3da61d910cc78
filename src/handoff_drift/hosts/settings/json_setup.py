"""Hosts that list their hooks under `hooks` in a JSON file. Everything in it that is not drift's stays as it is."""

import copy
import json
import shutil
from typing import Any, ClassVar

from msgspec import Struct

from handoff_drift.hosts.settings.host_setup import ON_WINDOWS, HostSetup, UnfitSettings
from handoff_drift.hosts.settings.json_text import Json, dump_settings, has_comments, parse_settings, without_comments
from handoff_drift.hosts.settings.launcher import Launcher, launcher_in

# What follows the program in a hook's command, in every spelling that drift has written.
_HOOK_ENDING = r"hook \w+(?:; exit 0| \|\| exit 0| \|\| echo '[^']*')?"


class OwnHandler(Struct, frozen=True):
    """One of drift's handlers, and where it stands."""

    event: str
    # In the event's list: the handler's group, or the handler itself.
    entry: Json
    entry_index: int
    handler: Json
    handler_index: int


class JsonSetup(HostSetup):
    # Top-level keys that the host demands.
    required: ClassVar[Json] = {}
    # Whether an event lists groups of handlers, or the handlers themselves.
    grouped = True
    allows_comments = False
    # A handler's keys besides its command. The user may change their values.
    options: ClassVar[Json] = {"type": "command", "timeout": 30}
    # Where a handler holds its command, on other systems and on Windows.
    command_key = windows_command_key = "command"

    def command(self, launcher: Launcher, arguments: str, on_windows: bool) -> str:
        """Hosts refuse a tool when a hook fails, as it would once drift is gone; hence `exit 0`.

        PowerShell 5.1 cannot parse `||`: https://github.com/topoteretes/cognee-integrations/issues/407
        """
        return f"{launcher.for_any_shell(arguments)}; exit 0"

    def shell(self) -> list[str]:
        """What the host runs a hook's command in. It takes the command as its last argument."""
        if not ON_WINDOWS:
            return ["bash", "-c"]
        # PowerShell 7 where it is installed, else the 5.1 that Windows comes with.
        return [shutil.which("pwsh") or "powershell", "-NoProfile", "-NonInteractive", "-Command"]

    def trial(self, launcher: Launcher) -> list[str]:
        return [*self.shell(), self.command(launcher, "--version", ON_WINDOWS)]

    def launcher(self, text: str) -> Launcher | None:
        own = self.own_handlers(self.parse(text))
        return self._launcher(own[0].handler) if own else None

    def with_drift(self, text: str | None, launcher: Launcher) -> str:
        settings = self.parse(text)
        updated = copy.deepcopy(settings)
        self.add_to(updated, launcher)
        return text if text and updated == settings else self.dump(updated, text)

    def without_drift(self, text: str, keep_file: bool) -> str | None:
        settings = self.parse(text)
        rest = self.removed_from(settings)
        if rest == settings:
            return text
        if rest.keys() - self.required.keys() or has_comments(text):
            return self.dump(rest, text)
        if not keep_file:
            return None
        return self.dump({**rest, "hooks": {}} if self.required else rest, text)

    def essence(self, content: bytes) -> bytes:
        try:
            rest = self.removed_from(json.loads(content.strip() or b"{}"))
            hooks = {event: entries for event, entries in rest.get("hooks", {}).items() if entries}
            return json.dumps({**rest, "hooks": hooks, "version": None}, sort_keys=True).encode()
        except (ValueError, AttributeError, TypeError, RecursionError):
            return content

    def parse(self, text: str | None) -> Json:
        settings = parse_settings(without_comments(text) if text and self.allows_comments else text)
        events = settings.get("hooks", {})
        if not isinstance(events, dict) or not all(isinstance(events.get(name, []), list) for name in self.hooks):
            raise UnfitSettings("`hooks` must be an object that holds a list for each event")
        return settings

    def dump(self, settings: Json, before: str | None) -> str:
        if before and has_comments(before):
            raise UnfitSettings("it has comments, which writing it back would lose")
        return dump_settings(settings, before)

    def own_handlers(self, settings: Json) -> list[OwnHandler]:
        return [
            OwnHandler(event, entry, entry_index, handler, handler_index)
            for event, entries in _event_lists(settings).items()
            for entry_index, entry in enumerate(entries)
            for handler_index, handler in enumerate(_handlers_of(entry))
            if self._launcher(handler)
        ]

    def add_to(self, settings: Json, launcher: Launcher) -> None:
        """Changes drift's entries where they stand, and appends new ones: Codex trusts handlers by position."""
        for key, value in {**self.required, "hooks": {}}.items():
            settings.setdefault(key, value)
        commands = self._commands(launcher)
        found = set()
        for own in self.own_handlers(settings):
            own.handler.update(commands)
            matcher = self.hooks.get(own.event)
            if len(_handlers_of(own.entry)) == 1:
                _set_matcher(own.entry, matcher)
            elif (own.entry.get("matcher") or None) != matcher:
                # The group's matcher is also another hook's, so drift's moves out.
                own.entry["hooks"].remove(own.handler)
                continue
            found.add(own.event)
        for event, matcher in self.hooks.items():
            if event not in found:
                handler = self.options | commands
                entry = {"hooks": [handler]} if self.grouped else handler
                settings["hooks"].setdefault(event, []).append({"matcher": matcher, **entry} if matcher else entry)

    def removed_from(self, settings: Json) -> Json:
        """A copy without drift's handlers, and without the groups and events that held nothing else."""
        events = dict(settings.get("hooks", {}))
        for event, entries in _event_lists(settings).items():
            kept = []
            for entry in entries:
                others = [handler for handler in _handlers_of(entry) if not self._launcher(handler)]
                if others == _handlers_of(entry):
                    kept.append(entry)
                elif others:
                    kept.append({**entry, "hooks": others})
            if kept or not entries:
                events[event] = kept
            else:
                del events[event]
        if events:
            return {**settings, "hooks": events}
        if settings.get("hooks"):
            return {key: value for key, value in settings.items() if key != "hooks"}
        return dict(settings)

    def _commands(self, launcher: Launcher) -> Json:
        arguments = f"hook {self.name}"
        if self.command_key == self.windows_command_key:
            return {self.command_key: self.command(launcher, arguments, ON_WINDOWS)}
        return {
            self.command_key: self.command(launcher, arguments, on_windows=False),
            self.windows_command_key: self.command(launcher, arguments, on_windows=True),
        }

    def _launcher(self, handler: object) -> Launcher | None:
        return launcher_in(handler.get(self.command_key), _HOOK_ENDING) if isinstance(handler, dict) else None


def _event_lists(settings: Json) -> dict[str, list[Any]]:
    """Older Gemini settings also keep switches under `hooks`."""
    return {event: entries for event, entries in settings.get("hooks", {}).items() if isinstance(entries, list)}


def _handlers_of(entry: object) -> list[Any]:
    inner = entry.get("hooks") if isinstance(entry, dict) else None
    return inner if isinstance(inner, list) else [entry]


def _set_matcher(entry: Json, matcher: str | None) -> None:
    if matcher:
        entry["matcher"] = matcher
    else:
        entry.pop("matcher", None)
