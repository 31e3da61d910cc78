"""Settings from .drift.toml, or [tool.drift] in pyproject.toml."""

import os
from collections.abc import Callable
from pathlib import Path

from handoff_drift.errors import DriftError
from handoff_drift.task.place import DRIFT_TOML, PYPROJECT
from handoff_drift.task.settings import SettingsTable, mistakes
from handoff_drift.text.files import decode, mentions_drift, read_bytes

Reader = Callable[[str], bytes | None]


def from_folder(root: Path) -> Reader:
    def read(name: str) -> bytes | None:
        file = root / name
        # Whatever has the name of drift's own file is meant to hold settings, be it a link that leads nowhere.
        is_there = os.path.lexists(file) if name == DRIFT_TOML else file.is_file()
        return read_bytes(file, "settings file", "Mend or remove it.") if is_there else None

    return read


def read_table(read: Reader) -> SettingsTable:
    name, table = _find_table(read)
    if found := mistakes(table):
        raise DriftError(f"{name}: {'; '.join(found)}.")
    return table


def _find_table(read: Reader) -> tuple[str, SettingsTable]:
    if (content := read(DRIFT_TOML)) is not None:
        return DRIFT_TOML, _parse(content, DRIFT_TOML)
    content = read(PYPROJECT)
    # A project file that does not mention drift is none of its business, broken or not.
    if content is None or not mentions_drift(content):
        return "", {}
    tools = _parse(content, PYPROJECT).get("tool")
    table = tools.get("drift", {}) if isinstance(tools, dict) else {}
    if not isinstance(table, dict):
        raise DriftError("pyproject.toml: tool.drift is not a table. Write it as [tool.drift].")
    return "pyproject.toml [tool.drift]", table


def _parse(content: bytes, name: str) -> SettingsTable:
    import tomllib

    try:
        return tomllib.loads(decode(content, name))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise DriftError(f"{name} is not valid TOML: {error}. Mend that line.") from error
