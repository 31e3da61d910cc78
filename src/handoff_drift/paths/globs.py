"""Folders and globs. pathspec is imported only when there is a wildcard to match."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from handoff_drift.paths.match import is_glob

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_BRACES = re.compile(r"\{([^{}]*,[^{}]*)\}")
_MOST_EXPANSIONS = 200


def glob_spec(globs: Iterable[str]) -> "GitIgnoreSpec":
    """Globs as .gitignore reads them, plus braces."""
    from pathspec import GitIgnoreSpec

    expanded = (glob for braced in globs for glob in expand_braces(braced))
    return GitIgnoreSpec.from_lines(glob.removeprefix(".") if glob.startswith("./") else glob for glob in expanded)


def glob_regex(glob: str) -> str:
    """As in git, `legacy/*` covers the folders in `legacy` with all that they hold."""
    patterns: list[Any] = list(glob_spec([glob + "*" if glob.endswith("/*") else glob]).patterns)
    return str(patterns[0].regex.pattern) if patterns and patterns[0].include else "(?!)"


def written_regex(path: str, anywhere: bool) -> str:
    """For a path from a handoff, where `[id]` is a name. It covers what lies inside, too."""
    if is_glob(path):
        return glob_regex(re.sub(r"[\[\]!#\\]", r"\\\g<0>", re.sub(r"\*{3,}", "**", path)))
    return f"^{'(?:.*/)?' if anywhere else ''}{re.escape(path.rstrip('/'))}(?:/|$)"


def expand_braces(path: str) -> list[str]:
    done: list[str] = []
    pending = [path]
    while pending and len(done) + len(pending) < _MOST_EXPANSIONS:
        current = pending.pop(0)
        if found := _BRACES.search(current):
            pending += [
                current[: found.start()] + part.strip() + current[found.end() :] for part in found[1].split(",")
            ]
        else:
            done.append(current)
    return done + pending
