"""Untrusted text as Markdown that shows it and does nothing else."""

import re

from handoff_drift.text.safe import one_line, printable, shortened
from handoff_drift.words.sentences import CODE_SPAN

_LONGEST = 1_000
# GitHub makes mentions, links and emoji of these anywhere but in code.
_ACTIVE = re.compile(r"[@#]\w|://|www\.|\bGH-\d|:[\w+-]+:", re.IGNORECASE)
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
_SPECIAL = re.compile(r"[\\`*\[\]<>&|~$]|(?<![^\W_])_|_(?![^\W_])")
_BLOCK_START = re.compile(r"^(\d*)([-+#=]|(?<=\d)[.)])(?=\s|[-#=]|$)")


def code(text: str) -> str:
    shown = one_line(shortened(text, _LONGEST))
    ticks = "`" * (_longest_run(shown) + 1)
    padding = " " if len(ticks) > 1 or not shown else ""
    return f"{ticks}{padding}{shown}{padding}{ticks}"


def prose(text: str) -> str:
    """Its own code spans stay code, and its bold marks go."""
    text, at = one_line(shortened(text, _LONGEST)), 0
    parts = []
    for span in CODE_SPAN.finditer(text):
        parts += [*_words(text[at : span.start()]), (span[2], True)]
        at = span.end()
    shown = ""
    for part, is_code in [*parts, *_words(text[at:])]:
        # Two spans that touch would read as one run of backticks.
        shown += " " * (is_code and shown.endswith("`")) + code(part) if is_code else _escaped(part)
    return _BLOCK_START.sub(r"\1\\\2", shown.lstrip())


def _words(text: str) -> list[tuple[str, bool]]:
    text = re.sub(r"(?<![\w/*])\*\*(\w[^*]*)\*\*", r"\1", text)
    return [(word, bool(_ACTIVE.search(word))) for word in re.split(r"( )", text) if word]


def _escaped(text: str) -> str:
    return _SPECIAL.sub(lambda found: _ENTITIES.get(found[0], "\\" + found[0]), text)


def fenced(text: str, info: str) -> str:
    ticks = "`" * max(3, _longest_run(text) + 1)
    return f"{ticks}{info}\n{printable(text).rstrip()}\n{ticks}"


def folded(title: str, body: str, opened: bool = False) -> str:
    return f"<details{' open' * opened}>\n<summary>{title}</summary>\n\n{body}\n\n</details>"


def _longest_run(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)
