"""Where a task lives, and where work on it goes on. The idle hook imports this, so it starts no git."""

import os

from handoff_drift.git.worktree import Worktree, absolute, find_worktree, names_in

# In a task's home, from `drift init` or the first `drift pin` until `drift close`. Its time is the task's beginning.
BEGAN = "began"
DRIFT_TOML, PYPROJECT = ".drift.toml", "pyproject.toml"
SETTINGS_FILES = (DRIFT_TOML, PYPROJECT)


class Place:
    def __init__(self, home: Worktree, worktree: Worktree) -> None:
        # Holds the task's pin and record, and a handoff that git ignores.
        self.home = home
        # The checkout at hand: the home, or another worktree of its repository.
        self.worktree = worktree
        # By folder. One command may name thousands of files.
        self._located: dict[str, Place | None] = {}

    @property
    def is_away(self) -> bool:
        return self.worktree.git_dir != self.home.git_dir

    @property
    def joined(self) -> str:
        """The file that says where the worktree stood when the task came to it."""
        return self.worktree.state("joined", os.path.basename(self.home.git_dir) + ".json")

    def locate(self, path: str, start: str = "") -> "tuple[Worktree, str] | None":
        """The task's checkout that holds a file, and the file's path in it. None for a file that is not the task's."""
        folder = os.path.dirname(absolute(path, start))
        if folder not in self._located:
            self._located[folder] = find_place(folder, came_from=self.home.root)
        there = self._located[folder]
        if there is None or there.home.git_dir != self.home.git_dir:
            return None
        relative = there.worktree.relative(path, start)
        return (there.worktree, relative) if relative else None

    def stamp(self, handoff: str) -> str:
        """Changes when the pin, the handoff or the settings that apply here may have."""
        files = [self.home.state("pins", name) for name in pin_names(self.home)]
        files += [os.path.join(self.worktree.git_dir, name) for name in ("HEAD", "reftable/tables.list")]
        for root in dict.fromkeys((self.worktree.root, self.home.root)):
            files += [os.path.join(root, name) for name in (handoff, *SETTINGS_FILES) if name]
        stats = [os.stat(file) for file in files if os.path.exists(file)]
        return " ".join(f"{stat.st_ino}:{stat.st_size}:{stat.st_mtime_ns}" for stat in stats)


def find_place(start: str, came_from: str = "") -> "Place | None":
    """`came_from` is where a conversation began. Its task goes wherever it goes, but to a checkout with its own."""
    here = _place_of(start)
    if not came_from or (here and came_from == here.home.root):
        return here
    origin = _place_of(came_from)
    if here is None or origin is None:
        return here or origin
    if here.worktree.common_dir == origin.home.common_dir:
        has_own_task = not here.is_away and began(here.home) is not None
        stays_with_its_task = has_own_task or (began(origin.home) is None and began(here.home) is not None)
        return here if stays_with_its_task else Place(origin.home, here.worktree)
    return here if _has_task(here.home) and not _has_task(origin.home) else origin


def likeliest_project(folders: "list[str]") -> str:
    """The first with an open task, else with a handoff, else in git."""

    def signs(folder: str) -> "tuple[bool, ...]":
        place = _place_of(folder)
        return (began(place.home) is not None, _has_task(place.home)) if place else ()

    return max(folders, key=signs)


def place_of_worktree(worktree: Worktree) -> Place:
    return Place(_home_of(worktree), worktree)


def places_away(home: Worktree) -> "list[Place]":
    """The other worktrees that the home's open task has made or joined."""
    if began(home) is None:
        return []
    places = (Place(home, other) for other in home.others())
    return [place for place in places if _home_of(place.worktree).git_dir == home.git_dir]


def pin_names(home: Worktree) -> "list[str]":
    return [name for name in names_in(home.state("pins")) if name.endswith(".json")]


def record_path(worktree: Worktree, pin_id: "str | None") -> str:
    return worktree.state("records", f"{pin_id or 'unpinned'}.json")


def began(home: Worktree) -> "float | None":
    """When the task that lives in this worktree began. None if it has none that `init` or `pin` opened."""
    files = [home.state(BEGAN), *(home.state("pins", name) for name in pin_names(home))]
    return min((time for file in files if (time := written_at(file)) is not None), default=None)


def _place_of(start: str) -> "Place | None":
    """An agent that has gone into a submodule or a nested clone still works on the task around it."""
    nearest = None
    worktree = find_worktree(start)
    while worktree:
        place = place_of_worktree(worktree)
        if _has_task(place.home):
            return place
        nearest = nearest or place
        parent = os.path.dirname(worktree.root)
        if worktree.is_linked or parent == worktree.root:
            break
        worktree = find_worktree(parent)
    return nearest


def _has_task(home: Worktree) -> bool:
    return began(home) is not None or os.path.isdir(os.path.join(home.root, ".agent"))


def _home_of(worktree: Worktree) -> Worktree:
    """A worktree with no task of its own belongs to the task that joined it, or that was open when it was made."""
    if pin_names(worktree):
        return worktree
    others = worktree.others()
    opened = [(other, time) for other in others if (time := began(other)) is not None]
    for other, time in opened:
        if (written_at(Place(other, worktree).joined) or 0) >= time:
            return other
    made = written_at(os.path.join(worktree.git_dir, "commondir")) or 0
    # `drift init` there does not end a pin's hold: whether its handoff holds another task does.
    has_own_start = began(worktree) is not None
    candidates = [other for other, time in opened if time <= made and (pin_names(other) or not has_own_start)]
    around = [other for other in others if worktree.root.startswith(os.path.join(other.root, ""))]
    around.sort(key=lambda other: len(other.root), reverse=True)
    # Of several tasks, it is the one in whose folder it lies.
    candidates = [other for other in around if other in candidates] + candidates
    # With a handoff alone, nothing says when the task began; a worktree inside its folder is taken for the task's.
    candidates += [other for other in around if began(other) is None and not has_own_start]
    return candidates[0] if candidates else worktree


def written_at(file: str) -> "float | None":
    try:
        return os.stat(file).st_mtime
    except OSError:
        return None
