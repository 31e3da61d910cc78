"""Matches paths against a glob in time that no glob can blow up. The idle hook uses this, so it compiles nothing."""

ANY_FOLDERS = "**"


class Glob:
    """A line of a .gitignore: it covers the paths that it matches, and all that lies inside them.

    With no slash before its end it matches at any depth, and with a slash at its end it matches only folders.
    """

    def __init__(self, text: str) -> None:
        self.parts = [part for part in _unescaped(text).split("/") if part not in ("", ".")]
        if self.parts and "/" not in text.rstrip("/"):
            self.parts.insert(0, ANY_FOLDERS)
        if self.parts and self.parts[-1] == ANY_FOLDERS:
            self.parts.append("*")
        if self.parts and text.endswith("/"):
            self.parts.append("*")

    def covers(self, path: str) -> bool:
        """The path is from the root, with forward slashes."""
        names = path.split("/")
        # How many of the names the parts so far can have used up.
        reached = [0] if self.parts else []
        for part in self.parts:
            if part == ANY_FOLDERS:
                reached = list(range(reached[0], len(names) + 1))
            else:
                reached = [at + 1 for at in reached if at < len(names) and _fits(part, names[at])]
            if not reached:
                break
        return bool(reached)


def written_glob(path: str, anywhere: bool = False) -> str:
    """The glob for a path as people write it, where only `*` and `?` are wildcards and `[id]` is a name.

    A path with no wildcard starts at the root, unless it may be `anywhere`.
    """
    glob = path.replace("[", "[[]")
    if is_glob(path):
        return glob
    # A submodule is a folder that git shows as a file.
    glob = glob.rstrip("/")
    return f"{ANY_FOLDERS}/{glob}" if anywhere else f"/{glob}"


def is_glob(path: str) -> bool:
    return "*" in path or "?" in path


def _unescaped(text: str) -> str:
    if "\\" not in text:
        return text
    first, *escaped = text.split("\\")
    return first + "".join(f"[{rest[0]}]{rest[1:]}" if rest.startswith(("*", "?", "[")) else rest for rest in escaped)


def _fits(part: str, name: str) -> bool:
    if "?" in part or "[" in part:
        # Its patterns never backtrack, but each costs a compilation.
        from fnmatch import fnmatchcase

        return fnmatchcase(name, part.replace("[^", "[!"))
    if "*" not in part:
        return part == name
    first, *middle, last = part.split("*")
    start, end = len(first), len(name) - len(last)
    if start > end or not name.startswith(first) or not name.endswith(last):
        return False
    for piece in middle:
        found = name.find(piece, start, end)
        if found < 0:
            return False
        start = found + len(piece)
    return True
