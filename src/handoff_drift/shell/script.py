"""Reads a shell script into commands. The idle hook imports this package, so it imports nothing but `os`."""

import os

from handoff_drift.shell.command import Command, operands
from handoff_drift.shell.git_commands import branch_entered, note_git_effects
from handoff_drift.shell.launchers import POWERSHELLS, run_by_find, run_by_runner, run_by_shell, unwrapped
from handoff_drift.shell.posix import PosixSplitter
from handoff_drift.shell.programs import VIEWERS, note_effects
from handoff_drift.shell.splitter import SUBSHELL_END, SUBSHELL_START, Call

_DEEPEST = 3
_LONGEST_VIEW = 500
_LONGEST_PATH = 4096
_MOST_VALUES = 50
_VIEW_STARTS = (*VIEWERS, "cd ", "Get-Content", "gc ", "type ")
_FOLDER_CHANGES = ("cd", "pushd")


class Script:
    def __init__(self, commands: "list[Command]") -> None:
        self.commands = commands

    @property
    def changed(self) -> "list[str]":
        """The files that it plainly writes, deletes or restores."""
        return [path for command in self.commands for path in command.changed]

    @property
    def writes_unnamed(self) -> bool:
        return any(command.writes_unnamed for command in self.commands)

    @property
    def only_reads(self) -> bool:
        return all(command.only_reads for command in self.commands)

    @property
    def irreversible(self) -> bool:
        return any(command.irreversible for command in self.commands)

    @property
    def drift_commands(self) -> "set[str]":
        """Such as `pin`, for each that it really runs."""
        return {name for command in self.commands if (name := _drift_command(command))}

    @property
    def recitation(self) -> "str | None":
        """The text given to `drift recite`, if the script does nothing else but change folder."""
        steps = [command for command in self.commands if command.program not in _FOLDER_CHANGES]
        if not steps or _drift_command(steps[-1]) != "recite" or self.changed or self.writes_unnamed:
            return None
        only_feeds = all(_printed(command) is not None for command in steps[:-1])
        return steps[-1].input if only_feeds else None


def read_script(text: str, powershell: bool = False) -> Script:
    reader = _ScriptReader()
    reader.read(_split(text, powershell), depth=0)
    return Script(reader.commands)


def files_viewed(text: str, powershell: bool = False) -> "tuple[str, ...]":
    """The files that a short script opens by showing. Transcripts ask this of every command, so most are not read."""
    if len(text) > _LONGEST_VIEW or not text.startswith(_VIEW_STARTS):
        return ()
    return tuple(path for command in read_script(text, powershell).commands for path in command.read)


def _split(text: str, powershell: bool) -> "list[Call]":
    if not powershell:
        return PosixSplitter(text).split()
    # Most hosts never send it, and the idle hook pays for each module.
    from handoff_drift.shell.powershell import PowerShellSplitter

    return PowerShellSplitter(text).split()


class _ScriptReader:
    """Follows the folder, the branch and the variables from call to call."""

    def __init__(self) -> None:
        self.commands: list[Command] = []
        self.folder = ""
        self.branch: str | None = None
        # What the script has assigned, or has a loop go through.
        self.variables: dict[str, list[str]] = {}

    def read(self, calls: "list[Call]", depth: int) -> None:
        outer_folders = []
        for call in calls:
            if call is SUBSHELL_START:
                outer_folders.append(self.folder)
            elif call is SUBSHELL_END:
                self.folder = outer_folders.pop()
            else:
                self._read_call(call, depth)

    def _read_call(self, call: Call, depth: int) -> None:
        if self.variables:
            call.words, call.outputs = self._expanded(call.words), self._expanded(call.outputs)
        words = unwrapped(call.words)
        if not words:
            self._note_variables(call.words)
        if not words and not call.outputs:
            return
        command = Command(words or ["true"], self.folder)
        command.wrappers = call.typed_as + call.words[: len(call.words) - len(words)]
        command.branch = self.branch
        command.input = call.input
        if call.piped and call.input is None and self.commands:
            command.input = _printed(self.commands[-1])
        _understand(command, call.outputs)
        self.commands.append(command)
        if command.program in _FOLDER_CHANGES:
            self.folder = _joined(self.folder, next(iter(operands(command.arguments)), "~"))
        elif command.program == "git":
            self.branch = branch_entered(command) or self.branch
        elif depth < _DEEPEST:
            self._read_started(command, depth + 1)

    def _note_variables(self, words: "list[str]") -> None:
        if words[:1] == ["for"] and words[2:3] == ["in"]:
            self.variables[words[1]] = words[3:][:_MOST_VALUES]
        elif len(words) == 1 and "=" in words[0]:
            name, _, value = words[0].partition("=")
            self.variables[name] = [value[:_LONGEST_PATH]]

    def _expanded(self, words: "list[str]") -> "list[str]":
        """Only a variable that is a whole word, or a path's first part."""
        expanded = []
        for word in words:
            start, slash, rest = word.partition("/")
            values = self.variables.get(start[1:].strip("{}")) if start.startswith("$") else None
            expanded += [value + slash + rest for value in values] if values else [word]
        return expanded

    def _read_started(self, command: Command, depth: int) -> None:
        if (script := run_by_shell(command)) is not None:
            command.only_reads = not command.changed
            self.read([SUBSHELL_START, *_split(script, command.program in POWERSHELLS), SUBSHELL_END], depth)
        self.read([Call(*words) for words in run_by_find(command)], depth)


def _understand(command: Command, outputs: "list[str]") -> None:
    if command.program == "git":
        note_git_effects(command)
    else:
        note_effects(command)
    command.written = _located(command, command.written + outputs)
    command.deleted = _located(command, command.deleted)
    command.restored = _located(command, command.restored)
    command.read = [_joined(command.folder, path) for path in command.read if "$" not in path]
    if command.changed or command.writes_unnamed:
        command.only_reads = False
    runner = command
    for _ in range(_DEEPEST):
        if not (words := run_by_runner(runner)):
            break
        runner.inner = Command(words, command.folder)
        runner = runner.inner


def _located(command: Command, paths: "list[str]") -> "list[str]":
    """A variable alone may be any file. One that starts a path, as in `$TMPDIR/out`, most likely leads elsewhere."""
    found = []
    for path in paths:
        located = _joined(command.folder, path)
        if path == "{}" or (path.startswith("$") and "/" not in path):
            command.writes_unnamed = True
        elif located.startswith("$"):
            command.only_reads = False
        elif not located.startswith("/dev/"):
            found.append(located)
    return found


def _joined(folder: str, path: str) -> str:
    for variable, meaning in (("${PWD}", "."), ("$PWD", "."), ("${HOME}", "~"), ("$HOME", "~")):
        path = path.replace(variable, meaning)
    if path.startswith("$"):
        return path
    if path == "~" or path.startswith("~/"):
        return os.path.expanduser(path)
    # A system refuses a longer path, and a folder that only grew would cost time in every later call.
    return os.path.join(folder[:_LONGEST_PATH], path)


def _printed(command: Command) -> "str | None":
    """Its output, where the script itself holds the text."""
    if command.program == "cat" and not command.arguments:
        return command.input
    if command.program == "echo":
        return " ".join(command.arguments)
    return None


def _drift_command(command: Command) -> "str | None":
    started = command.innermost
    if started.program not in ("drift", "handoff_drift") or {"--help", "--dry-run"} & set(started.arguments):
        return None
    return next(iter(started.arguments), None)
