"""Lays out a reply that is JSON as Markdown. `claude -p --output-format json` saves an answer so."""

import json
from collections.abc import Iterator


def unfold_json(reply: str) -> str:
    try:
        # An object as a tuple of pairs, since a dictionary would lose a key that is given twice.
        value = json.loads(reply, object_pairs_hook=tuple)
        return "\n".join(_lines(value)) if isinstance(value, tuple | list) else reply
    except (ValueError, RecursionError):
        return reply


def _lines(value: object) -> Iterator[str]:
    if isinstance(value, tuple):
        for key, inner in value:
            if isinstance(inner, tuple | list):
                yield from ["", f"{key}:", *_lines(inner)]
            else:
                yield f"\n{inner}" if "\n" in str(inner) else f"\n{key}: {inner}"
    elif isinstance(value, list) and value and all(map(_is_record, value)):
        keys = [key for key, _ in value[0]]
        yield from map(_row, [keys, ["---"] * len(keys), *([cell for _, cell in record] for record in value)])
    elif isinstance(value, list):
        for inner in value:
            yield from _lines(inner)
    else:
        yield f"- {value}"


def _is_record(value: object) -> bool:
    return isinstance(value, tuple) and not any(isinstance(v, tuple | list) or "\n" in str(v) for _, v in value)


def _row(cells: list[object]) -> str:
    return "| " + " | ".join(str(cell).replace("|", "\\|") for cell in cells) + " |"
