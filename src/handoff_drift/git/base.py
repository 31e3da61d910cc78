"""Chooses the commit that the task's changes are measured from."""

from handoff_drift.errors import DriftError
from handoff_drift.git.change import Base
from handoff_drift.git.reflog import read_reflog
from handoff_drift.git.repository import LONG_LIVED, Git

TOO_SHALLOW = (
    "Fetch the whole history: `fetch-depth: 0` on GitHub, `GIT_DEPTH: 0` on GitLab, or `git fetch --unshallow`."
)


def choose_base(git: Git, given: str | None) -> Base:
    if given is not None:
        return _given_base(git, given)
    if git.head is None:
        return Base(None, "the repository has no commit")
    name = git.default_branch
    on_default = name is not None and name == git.branch
    if not on_default and (commit := git.merge_base(git.tips({name}), git.heads)):
        name, commit = _nearer_long_lived_branch(git, commit) or (name, commit)
        # A detached HEAD at the default branch's tip is as good as on it.
        is_unanchored = commit == git.head and (git.branch is None or _has_had_commits(git))
        return Base(commit, f"merge base with {name}", guessed=True, unanchored=is_unanchored)
    upstream = git.upstream and git.commit(git.upstream)
    if git.upstream and upstream and (commit := git.merge_base([upstream], git.heads)):
        short = git.upstream.removeprefix("refs/remotes/").removeprefix("refs/heads/")
        return Base(commit, f"merge base with the upstream, {short}", guessed=True, unanchored=True)
    why = f"HEAD, as {name} is the default branch" if on_default else "HEAD, with no branch to compare with"
    return Base(git.head, why, guessed=True, unanchored=True)


def _nearer_long_lived_branch(git: Git, shared: str) -> tuple[str, str] | None:
    """Such as `develop`, with its merge base. One that holds all of the work already would hide it."""
    for name in LONG_LIVED if git.branch not in LONG_LIVED else ():
        nearer = git.merge_base(git.tips({name}), git.heads) if name != git.default_branch else None
        is_landed = nearer == git.head and _has_had_commits(git)
        if nearer and nearer != shared and not is_landed and git.is_ancestor(shared, nearer):
            return name, nearer
    return None


def _has_had_commits(git: Git) -> bool:
    return any(move.message.startswith("commit") for move in read_reflog(git, f"refs/heads/{git.branch}"))


def _given_base(git: Git, given: str) -> Base:
    commit = git.commit(given)
    advice = TOO_SHALLOW if not commit and git.is_shallow else "Give a branch, tag or commit that exists."
    if commit is None:
        raise DriftError(f"--base {given}: git knows no such commit. {advice}")
    shared = git.merge_base([commit], git.heads)
    if shared is None:
        advice = TOO_SHALLOW if git.is_shallow else "Give the branch that this one started from."
        raise DriftError(f"--base {given} shares no history with HEAD. {advice}")
    return Base(shared, f"merge base with {given}")
