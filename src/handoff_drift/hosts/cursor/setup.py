"""Where Cursor keeps its hooks: https://cursor.com/docs/hooks"""

from pathlib import Path
from typing import ClassVar

from handoff_drift.hosts.settings.json_setup import JsonSetup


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
    }
    required: ClassVar = {"version": 1}
    grouped = False
    options: ClassVar = {"timeout": 30}
    advice = "Cursor runs project hooks only in a trusted workspace."

    def user_folder(self) -> Path:
        return Path.home() / ".cursor"


SETUP = CursorSetup()
