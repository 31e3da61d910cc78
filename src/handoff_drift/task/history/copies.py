"""A source branch's changes that came without its commits: by a cherry-pick, a squash or a checkout of files."""

from collections.abc import Collection, Iterator

from handoff_drift.git.change import FileChange
from handoff_drift.git.contents import blob_id
from handoff_drift.task.history.commits import History
from handoff_drift.task.history.stays import is_cherry_pick


def picked_commits(history: History) -> set[str]:
    """The task's cherry-picks of commits that a source branch holds."""
    git = history.git
    picks = {move.commit for move in history.moves if is_cherry_pick(move)} & history.own
    tips = git.tips(history.sources) if picks else []
    found: set[str] = set()
    for pick in (commit for commit in history.parents if commit in picks):
        for tip in tips:
            if pick not in found:
                found |= picks & git.copies(of=tip, within=pick)
    return found


def copied_files(history: History, changes: Collection[FileChange]) -> Iterator[str]:
    """The files that are just as a source branch had them before the task did."""
    git, start = history.git, history.start.commit
    tips = [tip for tip in git.tips(history.sources) if tip != start]
    if not (tips and changes and start and git.head):
        return
    wanted = {change.path: change for change in changes if change.new.is_file}
    places = history.places
    theirs = {}
    for written in git.writes(*tips, f"^{git.head}", f"^{start}", paths=list(wanted)):
        if (change := wanted.get(written.path)) is None:
            continue
        blob = change.new.blob or blob_id(f"{git.worktree.root}/{change.path}", like=written.blob)
        if blob == written.blob:
            theirs[change.path] = (written.committed, places.get(written.commit, -1))
    for written in git.writes(git.head, f"^{start}", paths=list(theirs)) if theirs else ():
        if written.path in theirs and (written.authored, places.get(written.commit, -1)) <= theirs[written.path]:
            del theirs[written.path]
    yield from theirs
