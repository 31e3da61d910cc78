"""Where Codex keeps its hooks. Changing a handler revokes the user's trust in it, so change one only for a need."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from handoff_drift.errors import DriftError
from handoff_drift.hosts import config_folder
from handoff_drift.hosts.codex.trust import read_config, trusts_folder, trusts_handler
from handoff_drift.hosts.settings.host_setup import ON_WINDOWS, Installation, Obstacle, UnfitSettings
from handoff_drift.hosts.settings.json_setup import JsonSetup
from handoff_drift.hosts.settings.json_text import Json, nested
from handoff_drift.hosts.settings.launcher import Launcher
from handoff_drift.text.files import read_text

_TOOLS = "apply_patch|Bash"


class CodexSetup(JsonSetup):
    name = "codex"
    title = "Codex"
    local_file = shared_file = ".codex/hooks.json"
    user_file = "hooks.json"
    signs = (".codex",)
    hooks: ClassVar = {
        "PreCompact": None,
        "SessionStart": None,
        "PostCompact": None,
        "PreToolUse": _TOOLS,
        "Stop": None,
        "UserPromptSubmit": None,
        "PostToolUse": f"{_TOOLS}|request_user_input",
        "SubagentStart": None,
    }
    rare_hooks = ("SubagentStart",)
    windows_command_key = "commandWindows"
    advice = (
        "Codex skips new and changed hooks, without a word, until you trust them: start `codex` here and approve them. "
        "Untracked hooks do not run in linked worktrees; for those, use --shared and commit the file, or --user."
    )

    def user_folder(self) -> Path:
        return Path(config_folder(self.name))

    def command(self, launcher: Launcher, arguments: str, on_windows: bool) -> str:
        if on_windows:
            return super().command(launcher, arguments, on_windows)
        return f"{launcher.for_sh(arguments)} || exit 0"

    def shell(self) -> list[str]:
        return super().shell() if ON_WINDOWS else [os.environ.get("SHELL") or "sh", "-c"]

    def obstacles(self, installation: Installation) -> Iterator[Obstacle]:
        config = read_config(self.user_folder() / "config.toml")
        switch = nested(read_config(installation.root / ".codex/config.toml"), "features", "hooks")
        if switch is None:
            switch = nested(config, "features", "hooks")
        if switch is False:
            yield Obstacle("Codex's config.toml sets features.hooks to false, which turns drift's hooks off")
        files = self._loaded_files(installation)
        for path, settings in files.items():
            if unknown := sorted(settings.keys() - {"hooks", "description"}):
                yield Obstacle(f"Codex ignores all of {path}, because of its key {unknown[0]!r}. Remove that key.")
        if not files:
            main = installation.main_checkout
            yield Obstacle(f"in a linked worktree, Codex takes its hooks from {main}. Run `drift install codex` there.")
        elif untrusted := self._untrusted_events(config, installation, files):
            which = "drift's hooks" if len(untrusted) == len(self.hooks) else ", ".join(untrusted)
            text = f"Codex skips {which}, without a word, until you trust them. Start `codex` here and approve them."
            yield Obstacle(text, unless_fired=untrusted)

    def _untrusted_events(self, config: Json, installation: Installation, files: dict[Path, Json]) -> tuple[str, ...]:
        folders = (installation.cwd, installation.root, installation.main_checkout)
        trusts_project = any(trusts_folder(config, folder) for folder in folders)
        trusted = set()
        for path, settings in files.items():
            if trusts_project or path.parent == self.user_folder():
                trusted |= {own.event for own in self.own_handlers(settings) if trusts_handler(config, path, own)}
        return tuple(event for event in self.hooks if event not in trusted)

    def _loaded_files(self, installation: Installation) -> dict[Path, Json]:
        """Those with drift's hooks. A linked worktree's own file only makes Codex read the main checkout's."""
        files = {}
        for installed in installation.files:
            is_projects = installed == installation.root / self.local_file
            path = installation.main_checkout / self.local_file if is_projects else installed
            with suppress(DriftError, UnfitSettings):
                settings = self.parse(read_text(path, "settings file"))
                if self.own_handlers(settings):
                    files[path] = settings
        return files


SETUP = CodexSetup()
