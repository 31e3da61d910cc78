"""Where Copilot CLI keeps its hooks, and what turns them off."""

from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar

from handoff_drift.hosts import config_folder
from handoff_drift.hosts.settings.host_setup import Installation, Obstacle
from handoff_drift.hosts.settings.json_setup import JsonSetup
from handoff_drift.hosts.settings.json_text import setting

_TOOLS = "create|edit|apply_patch|str_replace_editor|bash|powershell"
_PROJECT_SETTINGS = (".github/copilot/settings.local.json", ".github/copilot/settings.json")


class CopilotSetup(JsonSetup):
    name = "copilot"
    title = "Copilot CLI"
    local_file = shared_file = ".github/hooks/drift.json"
    user_file = "hooks/drift.json"
    signs = (".github/copilot", ".github/copilot-instructions.md")
    hooks: ClassVar = {
        "sessionStart": None,
        "userPromptSubmitted": None,
        "preToolUse": _TOOLS,
        # After any tool: it is the first chance to reach the agent once it has compacted.
        "postToolUse": None,
        "postToolUseFailure": _TOOLS,
        "agentStop": None,
    }
    rare_hooks = ("postToolUseFailure",)
    required: ClassVar = {"version": 1}
    grouped = False
    options: ClassVar = {"type": "command", "timeoutSec": 30}
    command_key = "bash"
    windows_command_key = "powershell"
    advice = "Copilot CLI runs a project's hooks only in a folder that you trust. With -p, it does not ask."

    def user_folder(self) -> Path:
        return Path(config_folder(self.name))

    def obstacles(self, installation: Installation) -> Iterator[Obstacle]:
        general = [*(installation.root / name for name in _PROJECT_SETTINGS), self.user_folder() / "settings.json"]
        for paths in (general, installation.files):
            disabled, file = setting(paths, "disableAllHooks")
            if disabled is True:
                yield Obstacle(f"{file} sets disableAllHooks, which turns drift's hooks off")


SETUP = CopilotSetup()
