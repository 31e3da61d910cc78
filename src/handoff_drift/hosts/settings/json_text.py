"""Reads and writes a JSON settings file that the user also edits."""

import json
import re
from pathlib import Path
from typing import Any

from handoff_drift.errors import DriftError
from handoff_drift.hosts.settings.host_setup import UnfitSettings
from handoff_drift.text.files import read_text

Json = dict[str, Any]

_STRING_OR_COMMENT = r'("(?:\\.|[^"\\])*+"?)|//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)'


def parse_settings(text: str | None) -> Json:
    try:
        settings = json.loads((text or "").strip() or "{}", object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise UnfitSettings(f"it is not plain JSON ({error})") from error
    if not isinstance(settings, dict):
        raise UnfitSettings("it is not a JSON object")
    return settings


def dump_settings(settings: Json, like: str | None) -> str:
    """Keeps the indentation of the text `like`."""
    indent = re.search(r"^[ \t]+(?=\")", like or "", re.MULTILINE)
    text = json.dumps(settings, indent=indent[0] if indent else 2, ensure_ascii=False) + "\n"
    # Half a surrogate pair can only be written as the escape that it came from.
    return text.encode(errors="backslashreplace").decode()


def without_comments(text: str) -> str:
    return re.sub(_STRING_OR_COMMENT, r"\1", text)


def has_comments(text: str) -> bool:
    return without_comments(text) != text


def nested(value: Any, *keys: str) -> Any:
    """None where a key is missing, or holds something other than an object."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def setting(paths: list[Path], *keys: str) -> tuple[Any, Path | None]:
    """The value under these nested keys in the first file that has one, and that file."""
    for path in paths:
        try:
            value = nested(parse_settings(without_comments(read_text(path, "settings file"))), *keys)
        except (DriftError, UnfitSettings):
            continue
        if value is not None:
            return value, path
    return None, None


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    if len(dict(pairs)) < len(pairs):
        raise ValueError("a key stands twice, and writing the file back would lose one")
    return dict(pairs)
