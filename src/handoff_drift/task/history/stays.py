"""HEAD's reflog since the start, as one stay on a branch after another."""

from collections.abc import Collection

from msgspec import Struct

from handoff_drift.git.reflog import Move
from handoff_drift.text.patterns import lazy_pattern

_CHECKOUT = lazy_pattern(r"checkout: moving from \S+ to (\S+)")
_RENAMED = lazy_pattern(r"[Bb]ranch: renamed refs/heads/(\S+) to refs/heads/(\S+)")
_REBASE_BEGAN = lazy_pattern(r"[^:]*\(start\): ")
_REBASE_ENDED = lazy_pattern(r"[^:]*\(finish\): returning to refs/heads/(\S+)")
_MADE = lazy_pattern(
    r"commit|cherry-pick(?!: fast-forward)|revert|am\b|[^:]*\((?:pick|continue|squash|fixup|reword|edit)\)"
)
_MERGED = lazy_pattern(r"merge (\S+): |commit \(merge\): Merge (?:remote-tracking )?branch '(\S+)'")


class Stay(Struct):
    # A commit's name, on a detached HEAD.
    branch: str | None
    moves: list[Move]

    @property
    def made(self) -> list[str]:
        """The commits that were made during it."""
        return [move.commit for move in self.moves if _MADE.match(move.message)]


class Itinerary(Struct, frozen=True):
    # The stays in which the task was worked on.
    work: list[Stay]
    # An errand leaves a branch of the task, and ends by going back to it or by merging it into a source branch.
    errands: list[Stay]


def merged_name(move: Move) -> str | None:
    """What `git merge` was given, if this was a merge."""
    merged = _MERGED.match(move.message)
    return (merged[1] or merged[2]) if merged else None


def is_cherry_pick(move: Move) -> bool:
    return move.message.startswith(("cherry-pick", "commit (cherry-pick)"))


def split_into_stays(moves: list[Move], first_branch: str | None) -> list[Stay]:
    stays = [Stay(first_branch, [])]
    for move in moves:
        if checkout := _CHECKOUT.fullmatch(move.message):
            stays.append(Stay(checkout[1], []))
        elif renamed := _RENAMED.fullmatch(move.message):
            for stay in (stay for stay in stays if stay.branch == renamed[1]):
                stay.branch = renamed[2]
        elif (ended := _REBASE_ENDED.fullmatch(move.message)) and ended[1] != stays[-1].branch:
            # `git rebase main task` changes the branch with no checkout.
            earlier = stays[-1].moves
            began = max((at for at, old in enumerate(earlier) if _REBASE_BEGAN.match(old.message)), default=0)
            stays[-1].moves = earlier[:began]
            stays.append(Stay(ended[1], earlier[began:]))
        stays[-1].moves.append(move)
    return stays


def itinerary(stays: list[Stay], sources: Collection[str]) -> Itinerary:
    work: list[Stay] = []
    errands: list[Stay] = []
    has_come_home = False
    for stay in stays:
        task_branches = [old.branch for old in work if old.branch and old.branch not in sources]
        merges = [at for at, move in enumerate(stay.moves) if merged_name(move) in task_branches]
        if stay.branch in task_branches:
            while work[-1].branch != stay.branch:
                errands.append(work.pop())
        elif stay.branch in sources and merges:
            has_come_home = True
            errands.append(Stay(stay.branch, stay.moves[: merges[0]]))
            stay = Stay(stay.branch, stay.moves[merges[0] :])
        work.append(stay)
    # What looked like an errand was work, if the task has since gone on there.
    kept = {stay.branch for stay in work if stay.branch not in sources}
    if not has_come_home:
        kept.add(stays[-1].branch)
    work += [stay for stay in errands if stay.branch in kept]
    return Itinerary(work, [stay for stay in errands if stay.branch not in kept])
