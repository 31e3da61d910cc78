"""The commands in a line of prose that follows a label."""

import re

from handoff_drift.handoff.test_command.fences import QUOTED, UnclearCommandError
from handoff_drift.handoff.test_command.programs import (
    is_known,
    is_unmarked_command,
    is_warned_of,
    looks_like_command,
    runs_tests,
)
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.placeholders import is_placeholder
from handoff_drift.words.sentences import CODE_SPAN

_THEN = r"(?:and|then|also|plus|run|followed by|i|oraz|potem|и|затем|потом)\b"
# What may stand between two commands that are both meant: an aside in brackets, then marks and joining words.
_JOINT = lazy_pattern(rf"\s*(?:\([^()]*\))?(?:[\s,;+&]|<br ?/?>|{_THEN})*", re.IGNORECASE)
# Code that goes on outside the backticks.
_SPILL = lazy_pattern(r"[\w$/=]|\s*(?:&&|\|\|?|\d?>|--?[a-zA-Z])")
# A variable or a folder, left outside the backticks.
_SETTING = lazy_pattern(r"\w[=/]")
_OWN_LABEL = r"(?<![\w(])(?!Then|Also|And)[A-Z][\w ]{0,20}:[\s*]*$"
# The next piece of code says where or how to run this one.
_CONDITION = r"(?i)[\s,(]*(?:run )?(?:it )?(?:in|inside|from|under|with|after)(?: the)?\s*"
_REMARK = rf"{QUOTED}|(?P<remark>\s(?:[—–→]|-+>\s|-\s|(?:passes|fails|gives)\b|\(\w[^()]*\)\.?$)|(?<=\w)\.$)"


def inline_commands(text: str, source: str) -> list[str]:
    """A remark may follow them, but no other command. `source` is the whole handoff."""
    spans = list(CODE_SPAN.finditer(text))
    if not spans:
        return [] if is_placeholder(text) else [_unmarked(text, source)]
    lead = text[: spans[0].start()]
    if is_known(lead) or _SETTING.search(lead):
        raise UnclearCommandError("only a part of it is in backticks")
    ends = [0, *(span.end() for span in spans)]
    starts = [*(span.start() for span in spans), len(text)]
    gaps = [text[end:start] for end, start in zip(ends, starts, strict=True)]
    commands: list[str] = []
    follows_command = False
    for at, span in enumerate(spans):
        code, before, after = span[2].strip().removeprefix("$ "), gaps[at], gaps[at + 1]
        is_first = at == 0 and _opens(code, before)
        is_next = follows_command and _JOINT.fullmatch(before) and not _is_only_named(code, after)
        if is_first or is_next:
            commands.append(_as_typed(code, source))
        else:
            _refuse_if_meant(code, before, follows_command)
        follows_command = bool(is_first or is_next)
    if follows_command:
        _refuse_spill(gaps[-1])
    return commands


def _as_typed(code: str, source: str) -> str:
    """The outline has made each run of white space one space. Only a wrapped line may lose it."""
    if code in source:
        return code
    found = re.search(r"\s+".join(map(re.escape, code.split())), source)
    return re.sub(r"[ \t]*\\?\n\s*", " ", found[0]) if found else code


def _opens(code: str, lead: str) -> bool:
    return bool(_JOINT.fullmatch(lead)) or (looks_like_command(code) and not is_warned_of(lead))


def _is_only_named(code: str, after: str) -> bool:
    """As a test is in "`pytest`, `test_login` fails"."""
    return " " not in code and not is_known(code) and not _JOINT.fullmatch(after.rstrip(". "))


def _refuse_if_meant(code: str, gap: str, follows_command: bool) -> None:
    if follows_command:
        _refuse_spill(gap)
        if re.fullmatch(_CONDITION, gap):
            raise UnclearCommandError(f"`{code}` says where or how to run it, but is no part of it")
    # Under a label of its own, as in "Build: `make`", only another run of tests is in doubt.
    is_command = runs_tests(code) if re.search(_OWN_LABEL, gap) else looks_like_command(code)
    is_alternative = follows_command and gap.strip(" ,(").lower() == "or"
    if is_alternative or (is_command and not is_warned_of(gap)):
        raise UnclearCommandError(f"`{code}` may or may not be a part of it")


def _refuse_spill(after: str) -> None:
    joint = _JOINT.match(after)
    if _SPILL.match(after) or (joint and is_unmarked_command(after[joint.end() :])):
        raise UnclearCommandError("only a part of it is in backticks")


def _unmarked(text: str, source: str) -> str:
    command = without_remark(text)
    # Markdown joins a paragraph's lines, which would make the second an argument of the first.
    if command not in source:
        raise UnclearCommandError("it runs over several lines, outside a code block")
    words = text.removeprefix(command).replace("(", " ").split()
    phrases = (" ".join(words[at : at + 3]) for at in range(len(words)))
    if {"&&", "|", ";"}.intersection(words) or any(map(is_unmarked_command, phrases)):
        raise UnclearCommandError("it has no backticks to show where it ends")
    return command


def without_remark(text: str) -> str:
    """For a command with no backticks, as in "cargo test — 2 fail"."""
    remark = next((found for found in re.finditer(_REMARK, text) if found["remark"]), None)
    return text[: remark.start() if remark else None].strip()
