"""Programs that only start another one."""

from handoff_drift.shell.command import Command, from_first_operand, program_name
from handoff_drift.shell.programs import found_files

_KEYWORDS = ("if", "then", "elif", "else", "while", "until", "do", "done", "fi", "esac", "{", "}", "!")
# Each wrapper, with its options that take a value.
_WRAPPERS = {
    "sudo": ("-u", "-g"),
    "env": ("-u", "-C"),
    "command": (),
    "exec": (),
    "time": (),
    "timeout": ("-s", "-k"),
    "nohup": (),
    "nice": ("-n",),
    "xargs": ("-n", "-I", "-P", "-L", "-d"),
}
# Each runner, with the word that makes it run what follows.
_RUNNERS = {
    "uv": ("run",),
    "poetry": ("run",),
    "pipenv": ("run",),
    "pipx": ("run",),
    "pdm": ("run",),
    "hatch": ("run",),
    "bundle": ("exec",),
    "npm": ("exec",),
    "pnpm": ("exec", "dlx"),
    "yarn": ("exec", "dlx"),
    "bun": ("x",),
}
# They need no such word: `pnpm prisma migrate`.
_LENIENT_RUNNERS = ("pnpm", "yarn", "bun")
_DIRECT_RUNNERS = ("uvx", "npx", "bunx", "pnpx")
_RUNNER_OPTIONS = (
    *("--from", "--with", "--python", "-p", "--package", "--project", "--directory", "--extra", "--group"),
    *("--filter", "--dir", "--cwd"),
)
_SHELLS = ("sh", "bash", "zsh", "dash")
POWERSHELLS = ("pwsh", "powershell")
_INTERPRETERS = (*_SHELLS, "python", "py", "node", "ruby")
_MOST_WRAPPERS = 20


def unwrapped(words: "list[str]") -> "list[str]":
    """Less the keywords, assignments and wrappers such as `sudo` that lead up to the program."""
    for _ in range(_MOST_WRAPPERS):
        if not words or words[0] in ("for", "case") or words[:2] == ["command", "-v"]:
            return []
        name = program_name(words[0])
        if name in _WRAPPERS:
            words = from_first_operand(words[1:], _WRAPPERS[name])
            if name == "timeout":
                words = words[1:]
        elif name in _KEYWORDS or "=" in words[0]:
            words = words[1:]
        else:
            break
    return words


def run_by_runner(command: Command) -> "list[str]":
    """`pytest -q` of `uv run pytest -q` or `python -m pytest -q`, and `deploy.sh` of `bash deploy.sh`."""
    arguments = command.arguments
    if command.program in _DIRECT_RUNNERS:
        return from_first_operand(arguments, _RUNNER_OPTIONS)
    if command.program.rstrip("0123456789.") in ("python", "py") and "-m" in arguments[:3]:
        return arguments[arguments.index("-m") + 1 :]
    if command.program.rstrip("0123456789.") in _INTERPRETERS and arguments and "." in arguments[0]:
        return arguments
    if command.program in _RUNNERS:
        action, *rest = from_first_operand(arguments, _RUNNER_OPTIONS) or [""]
        if action in _RUNNERS[command.program]:
            return from_first_operand(rest, _RUNNER_OPTIONS)
        if action and command.program in _LENIENT_RUNNERS:
            return [action, *rest]
    return []


def run_by_shell(command: Command) -> "str | None":
    """The script that is given to `eval`, `bash -c` or a shell's input."""
    if command.program == "eval":
        return " ".join(command.arguments)
    if command.program in POWERSHELLS:
        flags = [at for at, word in enumerate(command.arguments) if word.lower() in ("-c", "-command")]
        return " ".join(command.arguments[flags[0] + 1 :]) if flags else None
    if command.program not in _SHELLS:
        return None
    for at, word in enumerate(command.arguments[:-1]):
        if word.startswith("-") and word[1:].isalpha() and "c" in word:
            return command.arguments[at + 1]
    return None if from_first_operand(command.arguments) else command.input


def run_by_find(command: Command) -> "list[list[str]]":
    runs: list[list[str]] = []
    inside = False
    for word in command.arguments if command.program == "find" else ():
        if word in ("-exec", "-execdir", "-ok", "-okdir"):
            inside = True
            runs.append([])
        elif word in ("+", ";"):
            inside = False
        elif inside:
            runs[-1] += (found_files(command) or [word]) if word == "{}" else [word]
    return runs
