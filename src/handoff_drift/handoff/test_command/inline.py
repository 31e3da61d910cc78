"""The commands in a line of prose that follows a label."""

import re

from handoff_drift.handoff.test_command.fences import QUOTED, UnclearCommandError
from handoff_drift.handoff.test_command.programs import is_known, is_unmarked_command, is_warned_of, looks_like_command
from handoff_drift.words.placeholders import is_placeholder
from handoff_drift.words.sentences import CODE_SPAN

_THEN = r"(?:and|then|also|plus|run|followed by|i|oraz|potem|и|затем|потом)\b"
# What may stand between two commands that are both meant: an aside in brackets, then marks and joining words.
_JOINT = re.compile(rf"\s*(?:\([^()]*\))?(?:[\s,;+&]|<br ?/?>|{_THEN})*", re.IGNORECASE)
# Code that goes on outside the backticks.
_SPILL = re.compile(r"[\w$/=]|\s*(?:&&|\|\|?|\d?>|--?[a-zA-Z])")
# A variable or a folder, left outside the backticks.
_SETTING = re.compile(r"\w[=/]")
# The next piece of code says where or how to run this one.
_CONDITION = r"(?i)[\s,(]*(?:run )?(?:it )?(?:in|inside|from|under|with|after)(?: the)?\s*"
_REMARK = rf"{QUOTED}|(?P<remark>\s(?:[—–→]|-+>\s|-\s|(?:passes|fails|gives)\b|\(\w[^()]*\)\.?$)|(?<=\w)\.$)"


def inline_commands(text: str) -> list[str]:
    """A remark may follow them, but no other command."""
    spans = list(CODE_SPAN.finditer(text))
    if not spans:
        return [] if is_placeholder(text) else [_unmarked(text)]
    lead = text[: spans[0].start()]
    if is_known(lead) or _SETTING.search(lead):
        raise UnclearCommandError("only a part of it is in backticks")
    commands: list[str] = []
    end, follows_command = 0, False
    for span in spans:
        code, gap = span[2].strip(), text[end : span.start()]
        is_first = not end and _opens(code, gap)
        if is_first or (follows_command and _JOINT.fullmatch(gap) and _is_more_than_a_name(code)):
            commands.append(code)
            follows_command = True
        else:
            _refuse_if_meant(code, gap, follows_command)
            follows_command = False
        end = span.end()
    if follows_command:
        _refuse_spill(text[end:])
    return commands


def _opens(code: str, lead: str) -> bool:
    return bool(_JOINT.fullmatch(lead)) or (looks_like_command(code) and not is_warned_of(lead))


def _is_more_than_a_name(code: str) -> bool:
    return " " in code or is_known(code)


def _refuse_if_meant(code: str, gap: str, follows_command: bool) -> None:
    if follows_command:
        _refuse_spill(gap)
        if re.fullmatch(_CONDITION, gap):
            raise UnclearCommandError(f"`{code}` says where or how to run it, but is no part of it")
    if looks_like_command(code) and not is_warned_of(gap):
        raise UnclearCommandError(f"`{code}` may or may not be a part of it")


def _refuse_spill(after: str) -> None:
    joint = _JOINT.match(after)
    if _SPILL.match(after) or (joint and is_unmarked_command(after[joint.end() :])):
        raise UnclearCommandError("only a part of it is in backticks")


def _unmarked(text: str) -> str:
    command = without_remark(text)
    words = text.removeprefix(command).replace("(", " ").split()
    phrases = (" ".join(words[at : at + 3]) for at in range(len(words)))
    if {"&&", "|", ";"}.intersection(words) or any(map(is_unmarked_command, phrases)):
        raise UnclearCommandError("it has no backticks to show where it ends")
    return command


def without_remark(text: str) -> str:
    """For a command with no backticks, as in "cargo test — 2 fail"."""
    remark = next((found for found in re.finditer(_REMARK, text) if found["remark"]), None)
    return text[: remark.start() if remark else None].strip()
