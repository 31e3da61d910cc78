"""Lays out a reply that is JSON as Markdown. `claude -p --output-format json` saves an answer so."""

import json
from collections.abc import Iterator

from handoff_drift.outline.screen.labels import named_roles
from handoff_drift.text.patterns import lazy_pattern

_ESCAPED_LIST = lazy_pattern(r"\\n(?:[-*•]|\d\.) ")
_FENCED = lazy_pattern(r"(?ms)^```json[ \t]*\n(.*?)^```")


def unfold_json(reply: str) -> str:
    """The whole reply may be JSON, or a fenced part of it."""
    reply = _unfolded(reply)
    if "\n" not in reply.strip() and _ESCAPED_LIST.search(reply):
        # A string as a log or a debugger prints it.
        reply = reply.replace("\\n", "\n")
    return _FENCED.sub(lambda fence: _unfolded(fence[1]) + "\n", reply)


def _unfolded(text: str) -> str:
    try:
        value = _parsed(text)
        if not isinstance(value, tuple | list):
            return text
        fields = list(_text_fields(value))
        if any("\n" in inner for _, inner in fields):
            return "\n\n".join(_answers(fields))
        return "\n".join(_lines(value))
    except (ValueError, RecursionError):
        return text


def _parsed(text: str) -> object:
    """An object as a tuple of pairs, since a dictionary would lose a key that is given twice."""
    try:
        return json.loads(text, object_pairs_hook=tuple)
    except ValueError:
        # `codex exec --json` prints an object on each line.
        return [json.loads(line, object_pairs_hook=tuple) for line in text.strip().split("\n")]


def _text_fields(value: object, key: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, list):
        for inner in value:
            yield from _text_fields(inner, key)
    elif isinstance(value, tuple):
        for name, inner in value:
            yield from _text_fields(inner, name)


def _answers(fields: list[tuple[str, str]]) -> Iterator[str]:
    """Of a client's envelope. Its ids and types are not the agent's words."""
    for key, text in fields:
        if named_roles(key):
            yield f"{key}:\n{text}"
        elif len(text.split()) > 1:
            yield text


def _lines(value: object) -> Iterator[str]:
    if isinstance(value, tuple):
        yield from _object_lines(value)
    elif isinstance(value, list) and value and all(map(_is_record, value)):
        keys = [key for key, _ in value[0]]
        yield from map(_row, [keys, ["---"] * len(keys), *([cell for _, cell in record] for record in value)])
    elif isinstance(value, list):
        for inner in value:
            yield from _lines(inner)
    else:
        yield f"- {value}"


def _object_lines(pairs: tuple[tuple[str, object], ...]) -> Iterator[str]:
    for key, inner in pairs:
        if isinstance(inner, tuple | list):
            yield from ["", f"{key}:", *_lines(inner)]
        else:
            yield f"\n{key}: {inner}"


def _is_record(value: object) -> bool:
    if not isinstance(value, tuple):
        return False
    return not any(isinstance(cell, tuple | list) for _, cell in value)


def _row(cells: list[object]) -> str:
    return "| " + " | ".join(str(cell).replace("|", "\\|") for cell in cells) + " |"
