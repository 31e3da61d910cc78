"""The commands in a code block, and how several become one."""

import re

from handoff_drift.handoff.test_command.programs import changes_the_shell, runs_tests

QUOTED = r"""'[^']*'|"(?:[^"\\]|\\.)*+"|\\."""
_LAYOUT = rf"(?s)(?P<wrap>[ \t]\\\n(?:> )?\s*)|{QUOTED}|(?P<comment>(?<!\S)#[^\n]*)"
# With one of these, a line would mean something else between two `&&`.
_STRUCTURE = r"""[;'"\\\n]|\|\||<<|(?<![&<>|])&(?![&>])|[&|]$|^(?:if|for|while|until|case|function)\b"""
# No program has such a name. Any other line is run: output that is taken for a command fails, and hides nothing.
_RESULT = r"\d+ (?:tests? )?(?:pass|fail|skip|err)|[=✓✗] ?[=\w]|-{3}"
_PROMPT = "$ "


class UnclearCommandError(Exception):
    pass


def fence_lines(code: str) -> list[str]:
    """Its commands, less comments, prompts and output. A line that is wrapped with a backslash counts as one."""
    lines = _lines(code)
    if typed := [line.removeprefix(_PROMPT) for line in lines if line.startswith(_PROMPT)]:
        return typed
    return [line for line in lines if not re.match(_RESULT, line)]


def whole_fence(code: str) -> str:
    lines = fence_lines(code)
    if all(map(_is_plain, lines)) and "<<" not in code:
        _refuse_unprompted(code)
        return " && ".join(lines)
    if not any(line.startswith(_PROMPT) for line in _lines(code)):
        return code.strip()
    if len(lines) == len(_lines(code)):
        return "\n".join(lines)
    raise UnclearCommandError("its code block mixes a script with output")


def in_turn(commands: list[str]) -> str:
    """Each starts at the root, and the first failure ends them."""
    if len(commands) == 1:
        return commands[0]
    if all(map(_is_plain, commands)):
        return " && ".join(f"({command})" if changes_the_shell(command) else command for command in commands)
    return "\n".join(f"(\n{command}\n)" if changes_the_shell(command) else command for command in commands)


def _lines(code: str) -> list[str]:
    def tidied(found: re.Match[str]) -> str:
        if found["comment"]:
            return ""
        return " " if found["wrap"] else found[0]

    return [line.strip() for line in re.sub(_LAYOUT, tidied, code).split("\n") if line.strip()]


def _is_plain(line: str) -> bool:
    bare = re.sub(QUOTED, "x", line)
    is_balanced = bare.count("(") == bare.count(")") and bare.count("{") == bare.count("}")
    return is_balanced and not re.search(_STRUCTURE, bare) and not re.search(r"(?<!\S)#", bare)


def _refuse_unprompted(code: str) -> None:
    lines = _lines(code)
    others = [line for line in lines if not line.startswith(_PROMPT)]
    if len(others) < len(lines) and (doubtful := next(filter(runs_tests, others), None)):
        raise UnclearCommandError(f"`{doubtful}` has no `$` before it, so it may be a command or output")
