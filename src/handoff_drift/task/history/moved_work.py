"""The task's work that HEAD does not hold as the task committed it: it was squashed, or lies on another branch."""

from collections import defaultdict
from collections.abc import Iterator

from handoff_drift.git.change import FileChange
from handoff_drift.git.changed_files import committed_changes
from handoff_drift.git.repository import FileWrite
from handoff_drift.task.history.commits import History
from handoff_drift.task.history.stays import is_cherry_pick


def landed_files(history: History) -> dict[str, set[str]]:
    """Each commit of a source branch that is a squash or a rebase of the task's work, with the task's files in it."""
    git = history.git
    picks = {move.commit for move in history.moves if is_cherry_pick(move)}
    made = [commit for commit in history.made if commit not in picks]
    if not (made and history.upstream):
        return {}
    ours = list(git.writes("--no-walk", "--ignore-missing", *made, paths=()))
    paths = {written.path for written in ours}
    theirs = defaultdict(list)
    for written in git.writes(*git.heads, f"^{history.start.commit}", paths=sorted(paths)):
        if written.commit in history.upstream and written.path in paths:
            theirs[written.commit].append(written)
    landed = {}
    for commit, writes in theirs.items():
        earlier = [written for written in ours if _when(history, written) < _when(history, writes[0])]
        if earlier and _repeats(history, writes, earlier):
            landed[commit] = {written.path for written in writes}
    return landed


def _when(history: History, written: FileWrite) -> tuple[int, int]:
    return written.committed, history.places.get(written.commit, len(history.moves))


def _repeats(history: History, theirs: list[FileWrite], ours: list[FileWrite]) -> bool:
    """Their commit holds a file just as the task wrote it, or makes the same edits as the task's branch did."""
    if {(written.path, written.blob) for written in theirs} & {(written.path, written.blob) for written in ours}:
        return True
    git, commit = history.git, theirs[0].commit
    tip = max(ours, key=lambda written: _when(history, written)).commit
    fork = git.merge_base([tip], [commit])
    if not fork or fork == tip or not history.parents[commit]:
        return False
    return git.patch_id(fork, tip) == git.patch_id(history.parents[commit][0], commit)


def left_branches(history: History) -> Iterator[tuple[str, list[FileChange]]]:
    """Each branch that the task committed on and then left, with what it changed there."""
    git = history.git
    for branch in dict.fromkeys(stay.branch for stay in history.work if stay.made):
        if branch is None or branch == git.branch or not (tips := git.tips({branch})):
            continue
        beyond_head = git.parents("--topo-order", tips[0], *(f"^{head}" for head in git.heads))
        own = {commit: parents for commit, parents in beyond_head.items() if commit in history.made}
        if own:
            before = next(iter(own[list(own)[-1]]), None)
            changes = committed_changes(git, before, tips[0])
            yield branch, [changes[path] for path in sorted(git.touched(own) & changes.keys())]
