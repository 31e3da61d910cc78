"""Reads JSON for the idle hook, with the scanner that `json` itself uses.

Importing `json` brings in `re` and `enum` and compiles six patterns, which takes as long as all the rest of the hook.
"""

from _json import make_scanner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _AsJsonDoes:
    strict = True
    parse_float = parse_constant = float
    parse_int = int

    def __getattr__(self, name: str) -> None:
        """No hook is set, whichever ones this Python asks for: 3.15 added `array_hook`."""


def parse_json(text: str) -> "Any":
    """Raises ValueError if it is no JSON."""
    text = text.strip()
    try:
        value, end = make_scanner(_AsJsonDoes())(text, 0)  # type: ignore[arg-type]
    except (StopIteration, SystemError) as error:
        # Before Python 3.12 the scanner cannot raise its own error unless `json` is loaded.
        raise ValueError("it is not JSON") from error
    if end < len(text):
        raise ValueError("there is more after the JSON")
    return value


def read_json(path: str) -> "Any":
    with open(path, "rb") as file:
        return parse_json(file.read().decode())
