"""The paths of Done, as git spells them."""

import os

from handoff_drift.git.worktree import Worktree, find_worktree
from handoff_drift.handoff.handoff import OWN_FOLDER, DonePath, Handoff
from handoff_drift.paths.globs import expand_braces
from handoff_drift.paths.match import is_glob
from handoff_drift.paths.written import from_root


def is_own(path: str) -> bool:
    return path.partition("/")[0] == OWN_FOLDER


def listings(handoff: Handoff, root: str) -> list[DonePath]:
    found = []
    for entry in handoff.done or ():
        written = _within_its_checkout(entry.path, root) if os.path.isabs(entry.path) else entry.path
        literal = "{" not in written or os.path.lexists(os.path.join(root, written))
        for name in [written] if literal else expand_braces(written):
            path = from_root(name, root, handoff.path)
            found.append(DonePath(path, entry.line, entry.certain and not _is_no_path(path, root)))
    return found


def _within_its_checkout(path: str, root: str) -> str:
    """It may lie in another worktree, or be reached through a link, as /tmp is on macOS."""
    own, holder = find_worktree(root), find_worktree(os.path.dirname(path))
    if own is None or holder is None or holder.common_dir != own.common_dir:
        return path
    relative = holder.relative(path)
    return f"/{relative}" if relative else path


def _is_no_path(path: str, root: str) -> bool:
    """`feature/cancel` and `application/json` look like paths, but the project has no such folder."""
    top, _, rest = path.partition("/")
    plain = rest and not path.endswith("/") and "." not in path and not is_glob(path)
    return bool(plain) and not os.path.lexists(os.path.join(root, top))


def by_changed_names(listed: list[DonePath], worktree: Worktree, changed: set[str]) -> list[DonePath]:
    """A file that was edited through a link, or in another letter case, is listed under the name that git shows."""
    found = []
    for entry in listed:
        names = [name for name in _names_of(entry.path, worktree, changed) if name in changed or name.endswith("/")]
        found += [DonePath(name, entry.line, entry.certain) for name in dict.fromkeys(names)] or [entry]
    return found


def _names_of(path: str, worktree: Worktree, changed: set[str]) -> list[str]:
    file = os.path.join(worktree.root, path)
    if is_glob(path) or "\0" in path or not os.path.exists(file):
        return []
    if os.path.isdir(file):
        real = worktree.relative(os.path.realpath(file))
        return [f"{real}/"] if real and real != path.rstrip("/") and path.rstrip("/") not in changed else []
    hard_links = []
    if os.stat(file).st_nlink > 1:
        others = (os.path.join(worktree.root, other) for other in sorted(changed))
        hard_links = [other for other in others if os.path.exists(other) and os.path.samefile(file, other)]
    return [path, *filter(None, (worktree.relative(other) for other in [os.path.realpath(file), *hard_links]))]
