"""Keeps untrusted text from acting on a terminal or a CI runner."""

import json
import re

# Control characters, bidirectional overrides, and the surrogates that stand for undecodable bytes.
# They are left for `re` to compile on first use, since most hooks import this and print nothing.
_CONTROLS = "\x00-\x08\x0b-\x1f\x7f-\x9f"
_UNPRINTABLE = f"[{_CONTROLS}\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
_COLOUR = r"\x1b\[[0-9;]*[mK]"


def printable(text: str) -> str:
    """Line breaks and tabs stay."""
    return _escaped(re.sub(_COLOUR, "", text))


def one_line(text: str) -> str:
    return _escaped(text).replace("\n", "\\n").replace("\t", "\\t")


def without_controls(text: str) -> str:
    """For text that is to be repeated: the marks that right-to-left scripts use stay."""
    return _escaped(text, f"[{_CONTROLS}]")


def _escaped(text: str, characters: str = _UNPRINTABLE) -> str:
    return re.sub(characters, lambda found: found[0].encode("unicode_escape").decode(), text)


def without_workflow_commands(output: str) -> str:
    """GitHub's runner acts on `::` after any indent, and on `##[` anywhere."""
    return re.sub(r"(?m)^(\s*):(?=:)", r"\1: ", output).replace("##[", "## [")


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def both_ends(message: str, limit: int, joint: str = "\n") -> str:
    """The middle of a very long message was pasted, not typed."""
    half = limit // 2
    return message if len(message) <= limit else f"{message[:half]}{joint}{message[-half:]}"


def as_json(value: object) -> str:
    """Readable in any script. Escapes keep the value the same, and keep terminals and runners from acting on it."""
    text = json.dumps(value, indent=2, ensure_ascii=False).replace("##[", "#\\u0023[")
    return re.sub(_UNPRINTABLE, lambda found: f"\\u{ord(found[0]):04x}", text) + "\n"
