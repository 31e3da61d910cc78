"""Where a pull request starts and ends in a CI job's clone."""

from msgspec import Struct

from handoff_drift.ci.event import PullRequest
from handoff_drift.errors import DriftError
from handoff_drift.git.base import TOO_SHALLOW, choose_base
from handoff_drift.git.repository import Git

_CHECK_IT_OUT = "Check out the pull request's commit. On GitHub, run on `pull_request`, not `pull_request_target`."


class Commits(Struct, frozen=True):
    # The target branch, as this clone has it.
    target: str
    # What HEAD is compared with, and why.
    base: str
    why: str
    # The branch's own last commit. Under a trial merge, that is not HEAD.
    tip: str


def find_commits(git: Git, request: PullRequest, given_base: str | None) -> Commits:
    head = git.head
    if head is None:
        raise DriftError("This repository has no commit. Check out the pull request first.")
    _need_the_head(git, request, head)
    if given_base is not None:
        given = choose_base(git, given_base)
        start = given.commit or head
        return Commits(_newest(git, _targets(git, request) or [start]), start, given.why, head)
    name = request.base_ref or "the target branch"
    parents = git.parents("-1", head).get(head, [])
    if _is_trial_merge(request, head, parents):
        # The event's base.sha can be older than the commit that the trial merge was made on.
        return Commits(parents[0], parents[0], f"{name}, under the trial merge", parents[1])
    return _from_merge_base(git, request, head, name)


def _need_the_head(git: Git, request: PullRequest, head: str) -> None:
    """On `pull_request_target` a job starts on the default branch, whose diff says nothing of the pull request.

    https://docs.github.com/en/actions/reference/workflows-and-actions/events-that-trigger-workflows
    """
    if request.head_sha is None or git.is_ancestor(request.head_sha, head):
        return
    if git.is_shallow:
        raise DriftError(
            f"This clone is too shallow to show the pull request's last commit, {request.head_sha[:7]}. {TOO_SHALLOW}"
        )
    raise DriftError(
        f"HEAD is not in the pull request: its history lacks the last commit, {request.head_sha[:7]}. {_CHECK_IT_OUT}"
    )


def _is_trial_merge(request: PullRequest, head: str, parents: list[str]) -> bool:
    if len(parents) != 2 or head == request.head_sha:
        return False
    return parents[1] == request.head_sha or head == request.merge_sha


def _from_merge_base(git: Git, request: PullRequest, head: str, name: str) -> Commits:
    known = _targets(git, request)
    # Once the branch is merged, the target holds it all, and only the event still knows the base.
    targets = [commit for commit in known if not git.is_ancestor(head, commit)]
    if known and not targets and request.head_sha is None:
        raise DriftError(f"HEAD is on {name}, not in the pull request. {_CHECK_IT_OUT}")
    targets = targets or known
    shared = git.merge_base(targets, [head])
    # A cut on either side can hide a newer shared commit.
    if shared is None or any(is_cut(git, shared, tip) for tip in [head, *targets]):
        problem = "is too shallow" if git.is_shallow else f"has too little of {name}"
        raise DriftError(f"This clone {problem} to tell what the pull request changed. {TOO_SHALLOW}")
    return Commits(_newest(git, targets), shared, f"merge base with {name}", head)


def is_cut(git: Git, base: str, tip: str) -> bool:
    """Does a shallow clone lack some of the commits between the two?"""
    return git.is_shallow and not all(git.parents(f"{base}..{tip}").values())


def _targets(git: Git, request: PullRequest) -> list[str]:
    """The commits that are known to be on the target branch."""
    branch = request.base_ref
    names = [f"refs/remotes/origin/{branch}"] if branch else []
    if request.base_sha:
        names.append(request.base_sha)
    found = [commit for commit in map(git.commit, names) if commit]
    if not found and branch and (local := git.commit(f"refs/heads/{branch}")):
        return [local]
    return found


def _newest(git: Git, targets: list[str]) -> str:
    """A runner that reuses its clone can have a remote branch that is older than the event."""
    return targets[-1] if git.is_ancestor(targets[0], targets[-1]) else targets[0]
