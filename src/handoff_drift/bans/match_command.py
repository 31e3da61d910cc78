"""Whether a command is one that a ban names. Words inside an argument are no command."""

from handoff_drift.bans.ban import ANY, Ban, CommandBan, TextBan
from handoff_drift.shell.command import Command, operands, options, program_name

_PACKAGE_MANAGERS = ("npm", "pnpm", "yarn", "bun")
_SAME_PROGRAM = {"pip3": "pip", "python3": "python"}
_SAME_WORD = {"i": "install", "t": "test"}
_SAME_OPTION = {"--force": "-f", "--recursive": "-r", "-R": "-r", "--global": "-g"}
_SAME_GIT_OPTION = {"add": {"--all": "-A"}, "commit": {"--no-verify": "-n", "--all": "-a"}}
_TRIALS = {"--help", "--version", "--dry-run", "--abort"}
# After these, a banned command only looks: `git stash list`.
_LOOKS = ("list", "show", "ls")
# Options whose value says nothing of what the command does.
_VALUED = {"git": ("-m", "-am", "--message", "-b"), "pip": ("-r", "-e", "-c"), "uv": ("-r", "-e")}


def banned_part(ban: Ban, command: Command, branch: "str | None") -> "str | None":
    if isinstance(ban, TextBan):
        return ban.text if _says(command, ban.text) else None
    if not isinstance(ban, CommandBan) or _only_spells_text(command):
        return None
    started: Command | None = command
    while started:
        if any(_is_spared(pattern, started) for pattern in ban.spared):
            return None
        for pattern in ban.patterns:
            if _fits(pattern, started) and _is_on(ban.branches, started, branch):
                return " ".join(word for word in pattern if word != ANY)
        started = None if ban.only_bare else started.inner
    return None


def _only_spells_text(command: Command) -> bool:
    """`"$(cat <<EOF` is how a commit message is given. A ban on `cat` is about files."""
    return command.program == "cat" and command.only_reads and not command.arguments and command.input is not None


def _is_spared(pattern: "list[str]", command: Command) -> bool:
    """By the very name, since the rule may be "use `python3`, not `python`"."""
    return f"/{command.executable}".endswith(f"/{pattern[0].removeprefix('./')}") and _fits(pattern, command)


def _says(command: Command, text: str) -> bool:
    """The text stands in the command itself: not in a search for it, and not in a quoted sentence."""
    words = [*command.wrappers, command.executable, *command.arguments]
    line = " ".join(word for word in words if " " not in word)
    if command.only_reads and not line.startswith(text):
        return False
    before, found, after = line.partition(text)
    return bool(found) and not _joins(before[-1:], text[0]) and not _joins(text[-1], after[:1])


def _joins(left: str, right: str) -> bool:
    return left.isalnum() and right.isalnum()


def _fits(pattern: "list[str]", command: Command) -> bool:
    program = pattern[0]
    # A wrapper, or a setting such as `HUSKY=0`.
    if program in command.wrappers:
        return len(pattern) == 1 or _fits(pattern[1:], command)
    if not _is_program(program, command):
        return False
    wanted, given = _spelled(pattern[1:], command), _spelled(command.arguments, command)
    wanted_options, given_options = _options(wanted, command), _options(given, command)
    if not wanted_options <= given_options or (given_options - wanted_options) & _TRIALS:
        return False
    return _has_operands(operands(wanted), given)


def _is_program(name: str, command: Command) -> bool:
    if name == ANY:
        return not command.only_reads
    if name.startswith("/"):
        return name == command.executable
    name = program_name(name)
    return _SAME_PROGRAM.get(name, name) == _SAME_PROGRAM.get(command.program, command.program)


def _spelled(arguments: "list[str]", command: Command) -> "list[str]":
    """One spelling of each command: `npm run test` is `npm test`, and `npm i` is `npm install`."""
    valued = _VALUED.get(_SAME_PROGRAM.get(command.program, command.program), ())
    kept = [word for before, word in zip(["", *arguments], arguments, strict=False) if before not in valued]
    if command.program not in _PACKAGE_MANAGERS:
        return kept
    if "run" in kept[:-1]:
        kept.remove("run")
    return [_SAME_WORD.get(word, word) for word in kept]


def _options(arguments: "list[str]", command: Command) -> "set[str]":
    """A cluster such as `-rf` counts by its letters alone."""
    same = _SAME_OPTION
    if command.program == "git" and command.arguments:
        same = same | _SAME_GIT_OPTION.get(command.arguments[0], {})
    return {same.get(option, option) for option in options(arguments) if len(option) == 2 or not option[1:].isalpha()}


def _has_operands(wanted: "list[str]", arguments: "list[str]") -> bool:
    """They come first, and in order. A word after an option may be that option's value, so it may be passed over."""
    pending = wanted[::-1]
    follows_option = False
    for word in arguments:
        if word.startswith("-"):
            follows_option = word != "--"
            continue
        if not pending:
            return word not in _LOOKS
        if _is_operand(pending[-1], word):
            pending.pop()
        elif not follows_option:
            return False
        follows_option = False
    return not pending


def _is_operand(wanted: str, word: str) -> bool:
    if ANY in wanted:
        start, _, end = wanted.partition(ANY)
        return word.startswith(start) and word.endswith(end)
    return wanted.removeprefix("./").rstrip("/") == word.removeprefix("./").rstrip("/")


def _is_on(branches: "list[str]", command: Command, checked_out: "str | None") -> bool:
    """A push goes to the branches that it names. Anything else works on the one that is checked out."""
    if not branches or command.program != "git":
        return True
    if command.arguments[:1] == ["push"] and {"--all", "--mirror"} & options(command.arguments):
        return True
    current = command.branch or checked_out
    targets = operands(command.arguments, ("-o",))[2:] if command.arguments[:1] == ["push"] else []
    names = [target.rpartition(":")[2].lstrip("+").removeprefix("refs/heads/") for target in targets]
    return any((current if name == "HEAD" else name) in branches for name in names or ["HEAD"])
