"""A command as drift understands it, and the parts of its arguments."""


class Command:
    """What a command plainly does. A program that writes on its own account, such as a script, shows no files."""

    def __init__(self, words: "list[str]", folder: str = "") -> None:
        # As it was typed, and as a name: no folder, no `.exe` or `@version`, in lower case.
        self.executable = words[0]
        self.program = program_name(words[0])
        self.arguments = words[1:]
        # What led up to it, such as `sudo`.
        self.wrappers: list[str] = []
        # Where it runs. Like the paths below, it is absolute or starts where the script does.
        self.folder = folder
        # The branch that the script switched to before it, if any.
        self.branch: str | None = None
        self.input: str | None = None
        # What it starts, if it is a runner such as `uv run`, `npx` or `python -m`.
        self.inner: Command | None = None
        self.read: list[str] = []
        # Created or changed: only the disk can tell which.
        self.written: list[str] = []
        # For a copy or a move: the name that the file gets, should what is written turn out to be a folder.
        self.copied_name = ""
        self.deleted: list[str] = []
        # Put back as git has them.
        self.restored: list[str] = []
        # It changes files that it does not name, as `git apply` does.
        self.writes_unnamed = False
        self.only_reads = False
        self.irreversible = False

    @property
    def changed(self) -> "list[str]":
        return [*self.written, *self.deleted, *self.restored]

    @property
    def innermost(self) -> "Command":
        return self.inner.innermost if self.inner else self


def program_name(executable: str) -> str:
    name = executable.replace("\\", "/").rpartition("/")[2].partition("@")[0].lower()
    return name.removesuffix(".exe").removesuffix(".cmd")


def operands(arguments: "list[str]", valued: "tuple[str, ...]" = ()) -> "list[str]":
    """The arguments that are no options. Each option in `valued` takes the next word with it."""
    found: list[str] = []
    is_value = False
    for at, word in enumerate(arguments):
        if word == "--":
            return found + arguments[at + 1 :]
        if word and word[0] != "-" and not is_value:
            found.append(word)
        is_value = word in valued and not is_value
    return found


def options(arguments: "list[str]") -> "set[str]":
    """The options without their values. `-rf` counts as `-r` and `-f` too."""
    found = set()
    for word in arguments:
        if word == "--":
            break
        if word.startswith("-"):
            found.add(word.partition("=")[0])
            if word[1:].isalpha():
                found.update(f"-{letter}" for letter in word[1:])
    return found


def from_first_operand(arguments: "list[str]", valued: "tuple[str, ...]" = ()) -> "list[str]":
    """What is left when the leading options are gone."""
    at = 0
    while at < len(arguments) and arguments[at].startswith("-"):
        at += 2 if arguments[at] in valued else 1
    return arguments[at:]
