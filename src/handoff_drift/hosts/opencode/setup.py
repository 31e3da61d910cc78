"""OpenCode has no hook settings. It loads plugins, so drift writes one, and the whole file is drift's."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar

from handoff_drift.hosts import config_folder
from handoff_drift.hosts.opencode.hooks import KINDS
from handoff_drift.hosts.settings.host_setup import HostSetup, Installation, Obstacle, UnfitSettings
from handoff_drift.hosts.settings.launcher import Launcher, launcher_of

_LAUNCHER_LINE = re.compile(r"^const DRIFT = (\[.*\])$", re.MULTILINE)


class OpenCodeSetup(HostSetup):
    name = "opencode"
    title = "OpenCode"
    local_file = shared_file = ".opencode/plugins/drift.js"
    user_file = "plugins/drift.js"
    signs = (".opencode", "opencode.json", "opencode.jsonc")
    hooks: ClassVar = dict.fromkeys(KINDS)

    def user_folder(self) -> Path:
        return Path(config_folder(self.name))

    def with_drift(self, text: str | None, launcher: Launcher) -> str:
        if text and not self.launcher(text):
            raise UnfitSettings("it is a plugin that drift did not write")
        plugin = Path(__file__).with_name("plugin.js").read_text("utf-8")
        line = f"const DRIFT = {json.dumps([launcher.program, *launcher.options])}"
        return _LAUNCHER_LINE.sub(lambda _: line, plugin)

    def without_drift(self, text: str, keep_file: bool) -> str | None:
        return None if self.launcher(text) else text

    def essence(self, content: bytes) -> bytes:
        text = content.decode(errors="replace").replace("\r\n", "\n")
        launcher = self.launcher(text)
        is_untouched = launcher is not None and text == self.with_drift(text, launcher)
        return b"" if is_untouched else content

    def launcher(self, text: str) -> Launcher | None:
        line = _LAUNCHER_LINE.search(text)
        try:
            return launcher_of(list(map(str, json.loads(line[1])))) if line else None
        except (ValueError, RecursionError):
            return None

    def trial(self, launcher: Launcher) -> list[str]:
        return [launcher.program, *launcher.options, "--version"]

    def obstacles(self, installation: Installation) -> Iterator[Obstacle]:
        if _is_set("OPENCODE_PURE"):
            yield Obstacle("OPENCODE_PURE is set, so OpenCode loads no plugin")
        if installation.only_in_project and _is_set("OPENCODE_DISABLE_PROJECT_CONFIG"):
            yield Obstacle("OPENCODE_DISABLE_PROJECT_CONFIG is set. Run `drift install opencode --user`.")


def _is_set(variable: str) -> bool:
    return os.environ.get(variable, "").lower() in ("1", "true")


SETUP = OpenCodeSetup()
