"""Where Codex keeps its hooks. Changing a handler revokes the user's trust in it, so change one only for a need."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar

from handoff_drift.hosts.settings.host_setup import ON_WINDOWS, Installation, Obstacle, folder_from
from handoff_drift.hosts.settings.json_setup import JsonSetup
from handoff_drift.hosts.settings.launcher import Launcher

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
        return folder_from("CODEX_HOME", Path.home() / ".codex")

    def command(self, launcher: Launcher, arguments: str, on_windows: bool) -> str:
        if on_windows:
            return super().command(launcher, arguments, on_windows)
        return f"{launcher.for_sh(arguments)} || exit 0"

    def shell(self) -> list[str]:
        return super().shell() if ON_WINDOWS else [os.environ.get("SHELL") or "sh", "-c"]

    def obstacles(self, installation: Installation) -> Iterator[Obstacle]:
        yield from ()


SETUP = CodexSetup()
