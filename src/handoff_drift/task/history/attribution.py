"""Which of the files that differ from the start are the task's, where other commits have come in too."""

from collections.abc import Iterable

from msgspec.structs import replace

from handoff_drift.git.change import Doubt, Files
from handoff_drift.git.changed_files import changed_files
from handoff_drift.git.status import Dirty
from handoff_drift.task.history.commits import History
from handoff_drift.task.history.copies import picked_commits
from handoff_drift.task.history.moved_work import landed_files


class Attribution:
    """Compares each file that the task touched with the newest version of it that is not the task's."""

    def __init__(self, history: History, start: str, dirty: dict[str, Dirty]) -> None:
        self.history = history
        self.git = history.git
        self.start = start
        self.dirty = dirty
        self.fork = self.git.merge_base([start], self.git.heads)
        self.picks = picked_commits(history)
        # A rebase copies the commits from before the start too.
        older = self.git.copies(of=start, within=self.git.heads[0]) if self.fork != start else set()
        self.own = history.own - self.picks - older
        self.pulled = history.pulled - older
        self.landed = landed_files(history)

    def sort_out(self, since_start: Files) -> tuple[str, Files]:
        """The base to report, and the task's changes."""
        base, files = self.start, since_start
        if self.fork and self._left_the_start_behind():
            base, files = self.fork, changed_files(self.git, self.fork, self.dirty)
        arrivals = self._arrivals()
        if not (arrivals or self.pulled):
            return base, files
        own_paths = self._touched(self.own) | self.dirty.keys() | self._landed_in(self.git.heads)
        pulled_paths = self._touched(self.pulled) - own_paths
        for arrival in arrivals:
            brought = self._brought_by(arrival)
            since_arrival = self._changes_since(arrival, brought)
            files = {path: change for path, change in files.items() if path not in brought} | since_arrival
        if arrivals:
            files = {path: change for path, change in files.items() if path in own_paths or path in pulled_paths}
        for path in pulled_paths & files.keys():
            files[path] = replace(files[path], doubt=Doubt.PULLED)
        return next(filter(self._is_a_fair_base, reversed(arrivals)), base), files

    def _left_the_start_behind(self) -> bool:
        """A branch that was cut from an older commit does not undo the newer ones, as a reset does."""
        first_branch = self.history.stays[0].branch
        if self.fork == self.start or self.git.branch == first_branch:
            return False
        holders = self.git.tips({*self.history.sources, first_branch or ""})
        return self.git.merge_base(holders, [self.start]) == self.start

    def _arrivals(self) -> list[str]:
        """The newest commits that came from source branches, and the cherry-picks from them. Oldest first."""
        history = self.history
        covered = history.ancestors(parent for commit in history.upstream for parent in history.parents[commit])
        newest = (history.upstream - covered) | self.picks
        return [commit for commit in reversed(history.parents) if commit in newest]

    def _brought_by(self, arrival: str) -> set[str]:
        """Less the files that the task had changed before: its work stays its own once a source branch has it."""
        if arrival in self.picks:
            brought = self._touched([arrival])
        else:
            brought = set(self.git.tree_diff(self.git.merge_base([arrival], [self.start]), arrival))
        merged = self._touched(self.history.ancestors([arrival]) & (self.own | self.pulled))
        return brought - merged - self._landed_in([arrival])

    def _landed_in(self, tips: list[str]) -> set[str]:
        return {path for commit in self.history.ancestors(tips) for path in self.landed.get(commit, ())}

    def _changes_since(self, arrival: str, paths: set[str]) -> Files:
        is_being_merged = arrival not in self.history.ancestors(self.git.heads[:1])
        changes = changed_files(self.git, arrival, self.dirty)
        return {
            path: change
            for path, change in changes.items()
            if path in paths and not (is_being_merged and change.undone)
        }

    def _is_a_fair_base(self, arrival: str) -> bool:
        """It holds nothing of the task's, and all that the task began with and still has."""
        if arrival in self.picks or self.history.ancestors([arrival]) & self.own or self._landed_in([arrival]):
            return False
        return self.fork != self.start or self.git.is_ancestor(self.start, arrival)

    def _touched(self, commits: Iterable[str]) -> set[str]:
        return self.git.touched({commit: self.history.parents[commit] for commit in commits})
