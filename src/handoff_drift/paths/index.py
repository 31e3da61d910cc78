"""Finds the files that a written path stands for, without trying every file for every path."""

import re
from collections import defaultdict
from collections.abc import Iterable

from handoff_drift.paths.match import is_glob, written_glob
from handoff_drift.paths.search import GlobSearch, same_form


def lists_nothing(path: str) -> bool:
    return not path.strip("*?./")


class PathIndex:
    def __init__(self, paths: Iterable[str], namesakes: Iterable[str] = ()) -> None:
        """`namesakes` are other files, which make a short name ambiguous."""
        self._exact: dict[str, list[str]] = defaultdict(list)
        self._lower: dict[str, str] = {}
        self._inside: dict[str, list[str]] = defaultdict(list)
        self._ending: dict[str, list[str]] = defaultdict(list)
        self._all = list(paths)
        self._search = GlobSearch(self._all)
        for path in self._all:
            normal = same_form(path)
            self._exact[normal].append(path)
            self._lower[normal.lower()] = path
            parts = normal.split("/")
            for depth in range(1, len(parts)):
                self._inside["/".join(parts[:depth])].append(path)
                self._ending["/".join(parts[depth:])].append(path)
        others = [same_form(path).split("/") for path in set(namesakes).difference(self._all)]
        self._taken = {"/".join(parts[depth:]) for parts in others for depth in range(len(parts))}

    def covered_by(self, written: str) -> list[str]:
        """A file, a folder, a glob, a short name, or a path inside a submodule."""
        path = same_form(written).rstrip("/")
        if lists_nothing(path):
            return []
        if found := self._exact.get(path, []) + self._inside.get(path, []):
            return found
        if is_glob(path):
            return self.matching(written_glob(path))
        if fitting := self.ending_in(written):
            return fitting if len(fitting) == 1 and path not in self._taken else []
        if path.startswith("@"):
            # An agent's way to mention a file, or a bundler's alias for the source folder.
            return self.covered_by(written.lstrip("@/"))
        folders = (path[: slash.start()] for slash in re.finditer("/", path))
        return [found for folder in folders if folder not in self._inside for found in self._exact.get(folder, ())]

    def matching(self, glob: str) -> list[str]:
        return self._search.matching(glob)

    def ending_in(self, short: str) -> list[str]:
        return self._ending.get(same_form(short), [])

    def spelling_of(self, path: str) -> str | None:
        """The file whose name differs only in letter case."""
        return self._lower.get(same_form(path).lower())
