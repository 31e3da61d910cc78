import json
import re

# Control characters, bidirectional overrides, and the surrogates that stand for undecodable bytes.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_COLOUR = re.compile(r"\x1b\[[0-9;]*[mK]")


def printable(text: str) -> str:
    """Line breaks and tabs stay."""
    return UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), _COLOUR.sub("", text))


def one_line(text: str) -> str:
    shown = UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)
    return shown.replace("\n", "\\n").replace("\t", "\\t")


def without_workflow_commands(output: str) -> str:
    """GitHub's runner acts on `::` after any indent, and on `##[` anywhere."""
    return re.sub(r"(?m)^(\s*):(?=:)", r"\1: ", output).replace("##[", "## [")


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def as_json(value: object) -> str:
    """Readable in any script. Escapes keep the value the same, and keep terminals and runners from acting on it."""
    text = json.dumps(value, indent=2, ensure_ascii=False).replace("##[", "#\\u0023[")
    return UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text) + "\n"
