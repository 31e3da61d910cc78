"""The task's work that HEAD does not hold as the task committed it: it was squashed, or lies on another branch."""

from collections import defaultdict
from collections.abc import Iterator

from handoff_drift.git.change import FileChange
from handoff_drift.git.changed_files import committed_changes
from handoff_drift.git.repository import FileWrite
from handoff_drift.task.history.commits import History
from handoff_drift.task.history.stays import is_cherry_pick


def landed_files(history: History) -> dict[str, set[str]]:
    """Each commit of a source branch that is a squash or a rebase of the task's work, with the task's files in it.

    It gives itself away by a version of a file that the task had committed first.
    """
    git, places = history.git, history.places
    picks = {move.commit for move in history.moves if is_cherry_pick(move)}
    made = [commit for commit in history.made if commit not in picks]
    if not (made and history.upstream):
        return {}
    first_written: dict[tuple[str, str], tuple[int, int]] = {}
    for written in git.writes("--no-walk", "--ignore-missing", *made, paths=()):
        first_written[written.path, written.blob] = (written.committed, places[written.commit])
    paths = {path for path, _ in first_written}

    def repeats_the_task(written: FileWrite) -> bool:
        first = first_written.get((written.path, written.blob))
        return first is not None and first < (written.committed, places.get(written.commit, len(history.moves)))

    by_commit = defaultdict(list)
    for written in git.writes(*git.heads, f"^{history.start.commit}", paths=sorted(paths)):
        if written.commit in history.upstream and written.path in paths:
            by_commit[written.commit].append(written)
    return {
        commit: {written.path for written in writes}
        for commit, writes in by_commit.items()
        if any(map(repeats_the_task, writes))
    }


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
