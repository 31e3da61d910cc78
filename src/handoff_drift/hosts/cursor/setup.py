"""Where Cursor keeps its hooks: https://cursor.com/docs/hooks"""

from pathlib import Path
from typing import ClassVar

from handoff_drift.hosts.cursor.hooks import SILENCE
from handoff_drift.hosts.settings.json_setup import JsonSetup
from handoff_drift.hosts.settings.launcher import ON_PATH, Launcher


class CursorSetup(JsonSetup):
    name = "cursor"
    title = "Cursor"
    local_file = shared_file = ".cursor/hooks.json"
    user_file = "hooks.json"
    signs = (".cursor", ".cursorrules")
    hooks: ClassVar = {
        "sessionStart": None,
        "preCompact": None,
        "preToolUse": "Write|Delete|Shell",
        "postToolUse": None,
        "afterAgentResponse": None,
        "stop": None,
        "beforeSubmitPrompt": None,
    }
    required: ClassVar = {"version": 1}
    grouped = False
    options: ClassVar = {"timeout": 30}
    advice = "Cursor runs project hooks only in a trusted workspace."

    def user_folder(self) -> Path:
        return Path.home() / ".cursor"

    def command(self, launcher: Launcher, arguments: str, on_windows: bool) -> str:
        """Not `exit 0`: Cursor lets a tool run when a hook fails, but not when it succeeds without an answer."""
        line = launcher.for_any_shell(arguments)
        if on_windows or launcher == ON_PATH:
            # PowerShell 5.1 may have to read it.
            return line
        # Status 2 is the one failure that refuses.
        return f"{line} || echo '{SILENCE}'"


SETUP = CursorSetup()
