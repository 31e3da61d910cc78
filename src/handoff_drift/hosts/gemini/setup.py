"""Where Gemini CLI keeps its hooks, and what turns them off."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar

from handoff_drift.hosts import config_folder
from handoff_drift.hosts.settings.host_setup import Installation, Obstacle
from handoff_drift.hosts.settings.json_setup import JsonSetup
from handoff_drift.hosts.settings.json_text import setting


class GeminiSetup(JsonSetup):
    name = "gemini"
    title = "Gemini CLI"
    local_file = shared_file = ".gemini/settings.json"
    user_file = "settings.json"
    signs = ("GEMINI.md",)
    hooks: ClassVar = {
        "BeforeAgent": None,
        "BeforeTool": "^(write_file|replace|run_shell_command)$",
        # After any tool: it is the first chance to reach the agent once it has compacted.
        "AfterTool": None,
        "AfterAgent": None,
    }
    allows_comments = True
    # The timeout is in milliseconds.
    options: ClassVar = {"name": "drift", "type": "command", "timeout": 30_000}
    advice = "Gemini CLI runs hooks only in a folder that you trust, and a project's only when started at its root."

    def user_folder(self) -> Path:
        return Path(config_folder(self.name))

    def obstacles(self, installation: Installation) -> Iterator[Obstacle]:
        paths = self.paths(installation.root)
        enabled, file = setting(paths, "hooksConfig", "enabled")
        if enabled is False:
            yield Obstacle(f"{file} sets hooksConfig.enabled to false, which turns drift's hooks off")
        for path in paths:
            disabled, _ = setting([path], "hooksConfig", "disabled")
            if isinstance(disabled, list) and self.options["name"] in disabled:
                yield Obstacle(f"{path} lists drift under hooksConfig.disabled. In Gemini, run `/hooks enable drift`.")
        if installation.only_in_project and installation.cwd != installation.root:
            yield Obstacle(
                f"started in this subfolder, Gemini CLI does not load {self.local_file}. "
                "Start it at the project's root, or run `drift install gemini --user`."
            )
        if self._distrusts(installation.cwd):
            text = "Gemini CLI does not trust this folder, so it runs no hook. Change that with its `/permissions`."
            yield Obstacle(text, unless_fired=tuple(self.hooks))

    def _distrusts(self, folder: Path) -> bool:
        """The nearest folder with a verdict decides. Where none has one, Gemini asks at its start."""
        if setting([self.user_folder() / self.user_file], "security", "folderTrust", "enabled")[0] is False:
            return False
        verdicts, _ = setting([self.user_folder() / "trustedFolders.json"])
        for path in sorted(verdicts or (), key=len, reverse=True):
            covered = os.path.dirname(path) if verdicts[path] == "TRUST_PARENT" else path
            if folder.is_relative_to(os.path.realpath(covered)):
                return bool(verdicts[path] == "DO_NOT_TRUST")
        return False


SETUP = GeminiSetup()
