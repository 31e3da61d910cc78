"""Where Claude Code keeps its hooks and its status line."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar

from handoff_drift.git.windows_bash import git_for_windows_bash
from handoff_drift.hosts import config_folder
from handoff_drift.hosts.settings.host_setup import ON_WINDOWS, Audience, Installation, Obstacle
from handoff_drift.hosts.settings.json_setup import JsonSetup
from handoff_drift.hosts.settings.json_text import Json, setting
from handoff_drift.hosts.settings.launcher import Launcher, launcher_in

_TOOLS = "Edit|Write|MultiEdit|NotebookEdit|Bash|PowerShell"
_STATUS_LINE = "statusLine"


class ClaudeSetup(JsonSetup):
    name = "claude"
    title = "Claude Code"
    local_file = ".claude/settings.local.json"
    shared_file = ".claude/settings.json"
    user_file = "settings.json"
    signs = (".claude", "CLAUDE.md")
    hooks: ClassVar = {
        "PreCompact": None,
        "SessionStart": None,
        "PostCompact": None,
        "PreToolUse": _TOOLS,
        "Stop": None,
        "UserPromptSubmit": None,
        "PostToolUse": f"{_TOOLS}|AskUserQuestion|ExitPlanMode",
        "PostToolUseFailure": _TOOLS,
        "PostToolBatch": None,
        "SubagentStart": None,
        "SubagentStop": None,
    }
    rare_hooks = ("PostToolUseFailure", "SubagentStart", "SubagentStop")

    def user_folder(self) -> Path:
        return Path(config_folder(self.name))

    def shell(self) -> list[str]:
        if not ON_WINDOWS:
            return ["sh", "-c"]
        bash = os.environ.get("CLAUDE_CODE_GIT_BASH_PATH") or git_for_windows_bash()
        return [bash, "-c"] if bash else super().shell()

    def obstacles(self, installation: Installation) -> Iterator[Obstacle]:
        disabled, file = setting(self.paths(installation.root), "disableAllHooks")
        if disabled is True:
            yield Obstacle(f"{file} sets disableAllHooks, which turns drift's hooks off")
        only_shared = installation.files == [self.path(installation.root, Audience.SHARED)]
        if only_shared and installation.cwd != installation.root:
            yield Obstacle(
                f"started in this subfolder, Claude Code does not load {self.shared_file}. "
                "Start it at the project's root, or run `drift install claude`."
            )

    def add_to(self, settings: Json, launcher: Launcher) -> None:
        super().add_to(settings, launcher)
        if _is_drifts(settings.get(_STATUS_LINE)):
            settings[_STATUS_LINE] |= _status_line(launcher)

    def removed_from(self, settings: Json) -> Json:
        rest = super().removed_from(settings)
        if _is_drifts(rest.get(_STATUS_LINE)):
            del rest[_STATUS_LINE]
        return rest

    def with_status_line(self, text: str, launcher: Launcher) -> str:
        settings = self.parse(text)
        if settings.get(_STATUS_LINE):
            return text
        return self.dump(settings | {_STATUS_LINE: _status_line(launcher)}, text)

    def other_status_line(self, root: Path, audience: Audience) -> Path | None:
        """The file whose status line drift's would replace, hide, or be hidden by."""
        paths = [self.path(root, audience)] if audience is Audience.USER else self.paths(root)
        for path in paths:
            line, _ = setting([path], _STATUS_LINE)
            if line and not _is_drifts(line):
                return path
        return None


def _status_line(launcher: Launcher) -> Json:
    return {"type": "command", "command": launcher.for_any_shell("status")}


def _is_drifts(status_line: object) -> bool:
    return isinstance(status_line, dict) and launcher_in(status_line.get("command"), "status") is not None


SETUP = ClaudeSetup()
