"""Sorts the commits since the start: the task's own, those of its source branches, and others that were pulled."""

from collections.abc import Iterable
from functools import cached_property

from handoff_drift.git.reflog import Move, read_reflog
from handoff_drift.git.repository import Git
from handoff_drift.task.history.sources import source_branches, tips_with_no_ref
from handoff_drift.task.history.stays import Itinerary, Stay, itinerary, merged_name, split_into_stays
from handoff_drift.task.pin.pin import Start
from handoff_drift.text.patterns import lazy_pattern

_ARRIVAL = lazy_pattern(r"pull|merge |checkout: |commit \(merge\)|reset: moving to .*[/@]|[^:]*\(start\): ")
_ONTO = lazy_pattern(r"(?:reset: moving to|rebase[^:]*\(start\): checkout) (\S+)")
_FETCHED = ("FETCH_HEAD", "@{u}", "@{upstream}")
_PLAIN_COMMIT = ("commit: ", "commit (initial): ")


class History:
    def __init__(self, git: Git, start: Start) -> None:
        self.git = git
        self.start = start
        log = read_reflog(git)
        marks = [move.mark for move in log]
        # There is no mark where the task began before the log did.
        self.is_whole = start.reflog_mark in marks or (bool(log) and not start.reflog_mark)
        if start.reflog_mark in marks:
            self.moves = log[marks.index(start.reflog_mark) + 1 :]
        else:
            self.moves = [move for move in log if move.time >= int(start.time) - 1]
        self._head_at_start = start.reflog_mark.partition(" ")[0]
        self.stays = split_into_stays(self.moves, start.branch)

    @cached_property
    def is_straight(self) -> bool:
        """HEAD got here from the start by plain commits alone, so all of them are the task's."""
        if self.git.heads == [self.start.commit] or self.start.commit is None or self.git.head is None:
            return True
        at = self._head_at_start
        for move in self.moves:
            if move.commit != at and not move.message.startswith(_PLAIN_COMMIT):
                return False
            at = move.commit
        return self.is_whole and self.git.heads == [at] and self._head_at_start == self.start.commit

    @cached_property
    def parents(self) -> dict[str, list[str]]:
        """Of each commit since the start, newest first."""
        return self.git.parents("--topo-order", *self.git.heads, f"^{self.start.commit}")

    def ancestors(self, tips: Iterable[str]) -> set[str]:
        """The tips too, as far as they lie after the start."""
        found, pending = set(), list(tips)
        while pending:
            commit = pending.pop()
            if commit in self.parents and commit not in found:
                found.add(commit)
                pending += self.parents[commit]
        return found

    @cached_property
    def sources(self) -> set[str]:
        return source_branches(self.git, self.start, self.stays)

    @cached_property
    def source_tips(self) -> list[str]:
        """Less the branch that is checked out, though the task may have found older work on it."""
        tips = self.git.tips(self.sources) + tips_with_no_ref(self.git, self.sources, self.moves, self.parents)
        visits = [stay for stay in self.stays[1:] if stay.branch == self.git.branch and stay.moves]
        if visits and self.git.branch in self.start.branches and self.git.branch != self.stays[0].branch:
            tips.append(visits[0].moves[0].commit)
        if self.moves and not self.moves[0].message:
            # The entry that `git worktree add` writes.
            tips.append(self.moves[0].commit)
        return tips

    @cached_property
    def held(self) -> set[str]:
        """The commits that a source branch holds."""
        if not self.parents or set(self.source_tips) <= {self.start.commit}:
            return set()
        not_held = self.git.parents(*self.git.heads, *(f"^{tip}" for tip in [self.start.commit, *self.source_tips]))
        return self.parents.keys() - not_held.keys()

    @cached_property
    def work(self) -> list[Stay]:
        return self._itinerary.work

    @cached_property
    def made(self) -> list[str]:
        """The commits that the task made, whether or not HEAD still holds them."""
        return [commit for stay in self.work for commit in stay.made]

    @cached_property
    def places(self) -> dict[str, int]:
        """Where each commit first stands in the reflog. Times are in whole seconds; within one, this is the order."""
        return {move.commit: at for at, move in reversed(list(enumerate(self.moves)))}

    @cached_property
    def own(self) -> set[str]:
        """What the reflog shows the task to have made, and all that nothing shows to be someone else's."""
        claimed = set(self.made)
        # A pin that came after the work had begun starts before it.
        claimed |= self.ancestors([self._head_at_start])
        claimed |= self._taken_from_new_branches({move for stay in self.work for move in stay.moves})
        others = self.held | self._made_for_sources
        if self.is_whole:
            others |= self._arrived - {commit for stay in self._itinerary.errands for commit in stay.made}
        else:
            others = self._others_by_committer(others)
        return (claimed & self.parents.keys()) | (self.parents.keys() - others)

    @cached_property
    def upstream(self) -> set[str]:
        if not self.is_whole:
            return self.parents.keys() - self.own
        return (self.held | self.ancestors(self._made_for_sources)) - self.own

    @cached_property
    def pulled(self) -> set[str]:
        return self.parents.keys() - self.own - self.upstream

    @cached_property
    def _itinerary(self) -> Itinerary:
        return itinerary(self.stays, self.sources)

    @cached_property
    def _made_for_sources(self) -> set[str]:
        """In this clone, but on an errand to a source branch."""
        return {commit for stay in self._itinerary.errands if stay.branch in self.sources for commit in stay.made}

    @cached_property
    def _arrived(self) -> set[str]:
        """What a pull, a merge, a rebase or a checkout put under HEAD."""
        arrivals = [move.commit for move in self.moves if _ARRIVAL.match(move.message)]
        return self.ancestors([*arrivals, *self.git.heads[1:]])

    def _taken_from_new_branches(self, work: set[Move]) -> set[str]:
        """A local branch that was made during the task, as a subagent's is, holds the task's work."""
        found: set[str] = set()
        before = self.start.commit or ""
        for move in self.moves:
            name = merged_name(move) or _moved_onto(move)
            if name and move in work and self._brings_commits(move, before) and self._is_new_branch(name):
                older = [before, *self._sources_before(move)]
                found.update(self.git.parents(move.commit, *(f"^{tip}" for tip in older)))
            before = move.commit
        return found

    def _brings_commits(self, move: Move, before: str) -> bool:
        return move.commit in self.parents and move.commit not in self.ancestors([before])

    def _is_new_branch(self, name: str) -> bool:
        is_known = name in self.sources or name in self.start.branches or name in _FETCHED
        return not is_known and not self.git.full_name(name).startswith(("refs/remotes/", "refs/tags/"))

    def _sources_before(self, merge: Move) -> list[str]:
        """Where the source branches stood then. In the same second, a push or a merge is taken to have come after."""
        tips = []
        for ref in self.git.refs_named(self.sources):
            log = read_reflog(self.git, ref)
            earlier = [move for move in log if (move.time, _spreads_work(move)) <= (merge.time, False)]
            tips += [move.commit for move in earlier[-1:]]
        return tips

    def _others_by_committer(self, held: set[str]) -> set[str]:
        """With no reflog, where the task's commits may lie on a source branch, they are those that this user made."""
        since_start = (*self.git.heads, f"^{self.start.commit}")
        if self.git.branch in self.sources or held == self.parents.keys():
            return self.parents.keys() - self.git.committed_by_me(*since_start)
        if self.start.branch in self.sources:
            return held - self.git.committed_by_me("--first-parent", *since_start)
        return held


def _moved_onto(move: Move) -> str | None:
    """What a reset or a rebase was given."""
    onto = _ONTO.fullmatch(move.message)
    return onto[1] if onto else None


def _spreads_work(move: Move) -> bool:
    return move.message.startswith(("update by push", "merge "))
