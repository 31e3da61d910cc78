"""Reads which hooks the user has approved in Codex. Approving them stays the user's act."""

import hashlib
import json
import os
import re
import tomllib
from contextlib import suppress
from pathlib import Path

from handoff_drift.hosts.settings.host_setup import ON_WINDOWS
from handoff_drift.hosts.settings.json_setup import OwnHandler
from handoff_drift.hosts.settings.json_text import Json, nested

_DEFAULT_TIMEOUT = 600


def read_config(path: Path) -> Json:
    with suppress(OSError, ValueError):
        return tomllib.loads(path.read_text("utf-8-sig"))
    return {}


def trusts_folder(config: Json, folder: Path) -> bool:
    return bool(nested(_under_path(config.get("projects"), str(folder)), "trust_level") == "trusted")


def trusts_handler(config: Json, file: Path, own: OwnHandler) -> bool:
    event = re.sub(r"(?<!^)(?=[A-Z])", "_", own.event).lower()
    state = _under_path(nested(config, "hooks", "state"), f"{file}:{event}:{own.entry_index}:{own.handler_index}")
    return nested(state, "trusted_hash") == _digest(event, own) and nested(state, "enabled") is not False


def _digest(event: str, own: OwnHandler) -> str:
    """As Codex 0.177.4 computes it. A test compares the two."""
    handler = {"type": "command", "timeout": _DEFAULT_TIMEOUT, "async": False} | own.handler
    windows_command = handler.pop("commandWindows", None)
    if ON_WINDOWS and windows_command:
        handler["command"] = windows_command
    identity = {**own.entry, "event_name": event, "hooks": [handler]}
    text = json.dumps(identity, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return "sha256:" + hashlib.sha256(text.encode(errors="replace")).hexdigest()


def _under_path(table: object, path: str) -> object:
    entries = table.items() if isinstance(table, dict) else ()
    return next((value for key, value in entries if os.path.normcase(key) == os.path.normcase(path)), None)
