"""The kinds of ban. The idle hook loads them from its cache, so they are plain classes and their tags plain strings."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

ANY = "*"


class Effect:
    """What is done to a file."""

    CREATE = "create"
    CHANGE = "change"
    DELETE = "delete"
    ALL = (CREATE, CHANGE, DELETE)


class Force:
    """How sure it is that what a ban covers breaks its rule."""

    # Outright: an error in a report, and a question in the hooks.
    FIRM = "firm"
    # It may be allowed, as under "not by hand" or "unless I ask": a warning, and a question.
    GUARDED = "guarded"
    # It depends on what the change is, as under "except for typos": a warning alone.
    RESTRICTED = "restricted"


class Ban:
    def __init__(self, rule: str, line: "int | None", force: str) -> None:
        # The rule in its own words, and its line in the file that holds it.
        self.rule = rule
        self.line = line
        self.force = force

    def to_json(self) -> "dict[str, Any]":
        return {"kind": type(self).__name__, **vars(self)}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ban) and self.to_json() == other.to_json()

    def __repr__(self) -> str:
        return repr(self.to_json())


class PathBan(Ban):
    """Its globs are read as .gitignore's. "Only change `src/`" bans ANY path, and spares `src/`."""

    def __init__(
        self, rule: str, line: "int | None", force: str, globs: "list[str]", spared: "list[str]", effects: "list[str]"
    ) -> None:
        super().__init__(rule, line, force)
        self.globs = globs
        self.spared = spared
        self.effects = effects

    @property
    def is_blanket(self) -> bool:
        """It names no file to keep away from, as "don't change anything yet" names none."""
        return self.globs == [ANY]

    @property
    def stops_all_work(self) -> bool:
        """Or all that lies outside its spared paths."""
        return self.is_blanket and Effect.CHANGE in self.effects

    @property
    def confines(self) -> bool:
        """It says where the work belongs. "No code changes" spares only kinds of file."""
        return self.is_blanket and any("/" in glob for glob in self.spared)

    @property
    def is_standstill(self) -> bool:
        """As "don't change anything yet" and "no code for now" are. No one means that for good."""
        return self.stops_all_work and not self.confines


class CommandBan(Ban):
    """A pattern is a program, then the arguments that a command must have. ANY stands for one word."""

    def __init__(
        self,
        rule: str,
        line: "int | None",
        force: str,
        patterns: "list[list[str]]",
        spared: "list[list[str]]",
        branches: "list[str]",
        only_bare: bool,
    ) -> None:
        super().__init__(rule, line, force)
        self.patterns = patterns
        self.spared = spared
        # It holds only on these branches, if there are any.
        self.branches = branches
        # "Never run `pytest` directly" allows `uv run pytest`.
        self.only_bare = only_bare


class TextBan(Ban):
    """From a `forbid` comment."""

    def __init__(self, rule: str, line: "int | None", force: str, text: str) -> None:
        super().__init__(rule, line, force)
        self.text = text


_KINDS: "dict[str, Any]" = {kind.__name__: kind for kind in (PathBan, CommandBan, TextBan)}


def ban_from_json(stored: "dict[str, Any]") -> Ban:
    fields = dict(stored)
    ban: Ban = _KINDS[fields.pop("kind")](**fields)
    return ban


def stored_bans(bans: "Iterable[Ban]") -> "list[dict[str, Any]]":
    """Whether a change breaks a restriction depends on what the change is, which no hook can tell."""
    return [ban.to_json() for ban in bans if ban.force != Force.RESTRICTED]
