"""Finds the paths that a glob covers, without trying every path for every glob."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, partial

from handoff_drift.paths.globs import expand_braces
from handoff_drift.paths.match import Glob
from handoff_drift.text.patterns import lazy_pattern

# macOS spells file names with combining accents, and people type them whole.
same_form = partial(unicodedata.normalize, "NFC")
_WILDCARD = lazy_pattern(r"[*?]|\[.+\]")
# Trying this many paths is quicker than narrowing them down further.
_FEW = 20


class GlobSearch:
    def __init__(self, paths: Iterable[str]) -> None:
        self._paths = list(paths)

    def matching(self, text: str) -> list[str]:
        glob = Glob(same_form(text))
        paths = (self._paths[at] for at in sorted(self._candidates(glob)))
        return [path for path in paths if glob.covers(same_form(path))]

    def _candidates(self, glob: Glob) -> set[int]:
        """The paths that hold the glob's whole names, and the pieces of its other names."""
        whole = [self._with_name.get(part, set()) for part in glob.parts if not _WILDCARD.search(part)]
        fewest = min(whole, key=len, default=self._all)
        if len(fewest) <= _FEW:
            return fewest
        texts = [text for part in glob.parts if _WILDCARD.search(part) for text in _WILDCARD.split(f"/{part}/")]
        pieces = [self._with_piece.get(piece, set()) for text in texts for piece in _pieces(text)]
        return set.intersection(*sorted([fewest, *whole, *pieces], key=len))

    @cached_property
    def _all(self) -> set[int]:
        return set(range(len(self._paths)))

    @cached_property
    def _with_name(self) -> dict[str, set[int]]:
        found = defaultdict(set)
        for at, path in enumerate(self._paths):
            for name in same_form(path).split("/"):
                found[name].add(at)
        return found

    @cached_property
    def _with_piece(self) -> dict[str, set[int]]:
        found: dict[str, set[int]] = defaultdict(set)
        for name, places in self._with_name.items():
            for piece in _pieces(f"/{name}/"):
                found[piece] |= places
        return found


def _pieces(text: str) -> list[str]:
    """Each run of three characters."""
    return [text[at : at + 3] for at in range(len(text) - 2)]


def selected_by(lines: Sequence[str], paths: Iterable[str]) -> set[str]:
    """The paths that a list of globs selects, as in .gitignore: `!` takes paths out again. Braces work too."""
    search = GlobSearch(paths)
    selected: set[str] = set()
    for line in lines:
        for glob in expand_braces(line.removeprefix("!")):
            if line.startswith("!"):
                selected.difference_update(search.matching(glob))
            else:
                selected.update(search.matching(glob))
    return selected
