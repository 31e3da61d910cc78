"""Lays out a reply that is JSON as Markdown. `claude -p --output-format json` saves an answer so."""

import json
import re
from collections.abc import Iterator

_FENCED = re.compile(r"(?ms)^```json[ \t]*\n(.*?)^```")


def unfold_json(reply: str) -> str:
    """The whole reply may be JSON, or a fenced part of it."""
    return _FENCED.sub(lambda fence: _unfolded(fence[1]) + "\n", _unfolded(reply))


def _unfolded(text: str) -> str:
    try:
        # An object as a tuple of pairs, since a dictionary would lose a key that is given twice.
        value = json.loads(text, object_pairs_hook=tuple)
        return "\n".join(_lines(value)) if isinstance(value, tuple | list) else text
    except (ValueError, RecursionError):
        return text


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
    is_envelope = any(_is_whole_text(inner) for _, inner in pairs)
    for key, inner in pairs:
        if _is_whole_text(inner):
            yield f"\n{inner}"
        elif is_envelope and not _holds_prose(inner):
            # Ids, counts and costs around the answer are the client's, not the agent's.
            continue
        elif isinstance(inner, tuple | list):
            yield from ["", f"{key}:", *_lines(inner)]
        else:
            yield f"\n{key}: {inner}"


def _is_whole_text(value: object) -> bool:
    return isinstance(value, str) and "\n" in value


def _holds_prose(value: object) -> bool:
    if isinstance(value, tuple | list):
        return any(map(_holds_prose, value))
    return isinstance(value, str) and " " in value


def _is_record(value: object) -> bool:
    if not isinstance(value, tuple):
        return False
    return not any(isinstance(cell, tuple | list) or _is_whole_text(cell) for _, cell in value)


def _row(cells: list[object]) -> str:
    return "| " + " | ".join(str(cell).replace("|", "\\|") for cell in cells) + " |"
