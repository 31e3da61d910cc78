"""PowerShell's cmdlets, as the POSIX commands that do the same to files."""

import os

from handoff_drift.shell.splitter import Call

_NAMES = {
    "rm": "remove-item ri rm del erase rd rmdir",
    "cp": "copy-item cpi cp copy",
    "mv": "move-item mi mv move",
    "rename": "rename-item rni ren",
    "tee": "set-content add-content ac clear-content clc out-file tee-object tee export-csv",
    "touch": "new-item ni",
    "cd": "set-location sl cd chdir push-location pushd",
    "cat": "get-content gc cat type",
    "ls": "get-childitem gci ls dir get-item gi test-path resolve-path get-location gl get-command",
    "grep": "select-string sls",
    "echo": "write-output write echo",
    # They only shape what passes through them, and the calls in their blocks are read on their own.
    "true": """write-host select-object select where-object where ? foreach-object foreach % sort-object sort
        measure-object format-table ft format-list fl out-string out-null if else elseif try catch""",
}
_PROGRAMS = {name: program for program, names in _NAMES.items() for name in names.split()}
_PATHS = ("-path", "-literalpath", "-filepath")
_TARGETS = ("-destination", "-newname", "-name")
# Any other parameter takes a value.
_SWITCHES = ("-recurse", "-force", "-whatif", "-append", "-nonewline", "-noclobber", "-passthru", "-raw", "-verbose")
_FLAGS = {"-recurse": "-r", "-force": "-f", "-whatif": "--dry-run"}


def as_posix(call: Call) -> Call:
    program = _PROGRAMS.get(call.words[0].lower()) if call.words else None
    if program is None:
        return call
    name, *arguments = call.words
    call.typed_as = [name]
    if program in ("echo", "true", "ls", "grep"):
        call.words = [program, *arguments]
    else:
        call.words = _file_command(program, _Parameters(arguments))
    return call


class _Parameters:
    def __init__(self, arguments: "list[str]") -> None:
        # Each value is a list, as in `a.py, b.py`.
        self.named: dict[str, list[str]] = {}
        self.positional: list[list[str]] = []
        self.flags: list[str] = []
        value: list[str] = []
        goes_on = False
        for word in arguments:
            if word == ",":
                goes_on = True
            elif word.startswith("-") and " " not in word:
                value = self._add_parameter(word)
                goes_on = not value
            else:
                if not goes_on:
                    value = []
                    self.positional.append(value)
                value.append(word.replace("\\", "/"))
                goes_on = False

    def _add_parameter(self, word: str) -> "list[str]":
        """A name may be cut short, as in `-Rec`. Returns the list for its value."""
        written, _, value = word.partition(":")
        known = (name for name in (*_PATHS, *_TARGETS, *_SWITCHES) if name.startswith(written.lower()))
        name = next(known, written.lower())
        if name in _SWITCHES:
            self.flags += [_FLAGS[name]] if name in _FLAGS else []
            return [name]
        self.named[name] = [value] if value else []
        return self.named[name]

    def take(self, names: "tuple[str, ...]") -> "list[str]":
        """The value that has one of the names, or else the next that has none."""
        given = [self.named[name] for name in names if name in self.named]
        if given:
            return given[0]
        return self.positional.pop(0) if self.positional else []


def _file_command(program: str, parameters: _Parameters) -> "list[str]":
    paths = parameters.take(_PATHS)
    if program in ("cp", "mv"):
        paths = paths + parameters.take(_TARGETS)
    elif program == "rename":
        names = parameters.take(_TARGETS)
        renamed = [os.path.join(os.path.dirname(path), name) for path in paths[:1] for name in names]
        program, paths = "mv", paths + renamed
    elif program == "touch":
        kind = parameters.named.get("-itemtype") or parameters.named.get("-type") or [""]
        program = "mkdir" if kind[0].lower().startswith("d") else "touch"
        paths = [os.path.join(*paths[:1], name) for name in parameters.named.get("-name", [])] or paths
    return [program, *parameters.flags, *paths]
