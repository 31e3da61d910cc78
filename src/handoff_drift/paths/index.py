"""Finds the files that a written path stands for, without trying every file for every path."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import partial

from handoff_drift.paths.globs import is_glob, written_regex

# macOS spells file names with combining accents, and people type them whole.
_same_form = partial(unicodedata.normalize, "NFC")
_NOT_LITERAL = re.compile(r"[*?\[\]\\\s]|^\.?$")


def lists_nothing(path: str) -> bool:
    return not path.strip("*?./")


class PathIndex:
    def __init__(self, paths: Iterable[str], namesakes: Iterable[str] = ()) -> None:
        """`namesakes` are other files, which make a short name ambiguous."""
        self._exact: dict[str, list[str]] = defaultdict(list)
        self._lower: dict[str, str] = {}
        self._inside: dict[str, list[str]] = defaultdict(list)
        self._ending: dict[str, list[str]] = defaultdict(list)
        self._with_part: dict[str, list[str]] = defaultdict(list)
        self._all = list(paths)
        for path in self._all:
            normal = _same_form(path)
            self._exact[normal].append(path)
            self._lower[normal.lower()] = path
            parts = normal.split("/")
            for part in set(parts):
                self._with_part[part].append(path)
            for depth in range(1, len(parts)):
                self._inside["/".join(parts[:depth])].append(path)
                self._ending["/".join(parts[depth:])].append(path)
        others = [_same_form(path).split("/") for path in set(namesakes).difference(self._all)]
        self._taken = {"/".join(parts[depth:]) for parts in others for depth in range(len(parts))}

    def covered_by(self, written: str) -> list[str]:
        """A file, a folder, a glob, a short name, or a path inside a submodule."""
        path = _same_form(written).rstrip("/")
        if lists_nothing(path):
            return []
        if found := self._exact.get(path, []) + self._inside.get(path, []):
            return found
        if is_glob(path):
            return self.matching(path, written_regex(path, anywhere=False))
        if fitting := self.ending_in(written):
            return fitting if len(fitting) == 1 and path not in self._taken else []
        if path.startswith("@"):
            # An agent's way to mention a file, or a bundler's alias for the source folder.
            return self.covered_by(written.lstrip("@/"))
        folders = (path[: slash.start()] for slash in re.finditer("/", path))
        return [found for folder in folders if folder not in self._inside for found in self._exact.get(folder, ())]

    def matching(self, pattern: str, regex: str) -> list[str]:
        """The files that a pattern's regex finds. Only those with its rarest literal part are tried."""
        literal = [part for part in _same_form(pattern).split("/") if not _NOT_LITERAL.search(part)]
        candidates = min((self._with_part.get(part, []) for part in literal), key=len, default=self._all)
        if not candidates:
            return []
        search = re.compile(_same_form(regex), re.DOTALL).search
        return [path for path in candidates if search(_same_form(path))]

    def ending_in(self, short: str) -> list[str]:
        return self._ending.get(_same_form(short), [])

    def spelling_of(self, path: str) -> str | None:
        """The file whose name differs only in letter case."""
        return self._lower.get(_same_form(path).lower())
