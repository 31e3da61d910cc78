"""The pull request that a CI job is running for, as GitHub or GitLab describes it."""

import os
from pathlib import Path

import msgspec
from msgspec import Struct

from handoff_drift.errors import DriftError
from handoff_drift.text.files import read_text


class PullRequest(Struct, frozen=True, kw_only=True):
    base_ref: str | None = None
    base_sha: str | None = None
    head_ref: str = ""
    head_sha: str | None = None
    # The trial merge commit, where the job says that it runs on one.
    merge_sha: str | None = None
    description: str = ""
    # GitLab cuts the description at 2,700 characters.
    description_is_cut: bool = False
    labels: list[str] = []
    author: str = ""
    # A merge queue's event has no description, labels or author.
    queued: bool = False

    def has_label(self, label: str) -> bool:
        return bool(label) and label.lower() in map(str.lower, self.labels)


class _Named(Struct):
    ref: str | None = None
    sha: str | None = None
    name: str | None = None
    login: str | None = None


class _Pull(Struct):
    base: _Named | None = None
    head: _Named | None = None
    user: _Named | None = None
    body: str | None = None
    labels: list[_Named] | None = None


class _Group(Struct):
    base_sha: str | None = None
    head_sha: str | None = None


class _Event(Struct):
    pull_request: _Pull | None = None
    merge_group: _Group | None = None


def current_pull_request() -> PullRequest | None:
    return _from_github() or _from_gitlab()


def _from_github() -> PullRequest | None:
    path = os.environ.get("GITHUB_EVENT_PATH")
    name = os.environ.get("GITHUB_EVENT_NAME", "")
    may_be_pull_request = name.startswith("pull_request") or name in ("merge_group", "")
    if not path or not may_be_pull_request:
        return None
    try:
        event = msgspec.json.decode(read_text(Path(path), "event file").strip() or "{}", type=_Event)
    except (msgspec.DecodeError, RecursionError) as error:
        raise DriftError(f"The event file {path} is not a GitHub event: {error}. Check GITHUB_EVENT_PATH.") from error
    if group := event.merge_group:
        return PullRequest(base_sha=group.base_sha, head_sha=group.head_sha, queued=True)
    if event.pull_request is None and not name:
        return None
    # The payload can be empty for a fork's pull request.
    pull = event.pull_request or _Pull()
    base, head, user = pull.base or _Named(), pull.head or _Named(), pull.user or _Named()
    on_trial_merge = os.environ.get("GITHUB_REF", "").endswith("/merge")
    return PullRequest(
        base_ref=base.ref or os.environ.get("GITHUB_BASE_REF"),
        base_sha=base.sha,
        head_ref=head.ref or os.environ.get("GITHUB_HEAD_REF", ""),
        head_sha=head.sha,
        merge_sha=os.environ.get("GITHUB_SHA") if on_trial_merge else None,
        description=(pull.body or "").replace("\r\n", "\n"),
        labels=[label.name or "" for label in pull.labels or ()],
        author=user.login or "",
    )


def _from_gitlab() -> PullRequest | None:
    def variable(name: str) -> str:
        return os.environ.get(f"CI_MERGE_REQUEST_{name}", "")

    if not variable("DIFF_BASE_SHA") and not variable("TARGET_BRANCH_NAME"):
        return None
    # A merge train may squash or rebase the branch, whose own commit is then in no history.
    # https://gitlab.com/gitlab-org/gitlab/-/merge_requests/131218
    on_train = variable("EVENT_TYPE") == "merge_train"
    return PullRequest(
        base_ref=variable("TARGET_BRANCH_NAME") or None,
        base_sha=variable("TARGET_BRANCH_SHA") or variable("DIFF_BASE_SHA") or None,
        head_ref=variable("SOURCE_BRANCH_NAME"),
        head_sha=None if on_train else variable("SOURCE_BRANCH_SHA") or None,
        description=variable("DESCRIPTION").replace("\r\n", "\n"),
        description_is_cut=variable("DESCRIPTION_IS_TRUNCATED") == "true",
        labels=variable("LABELS").split(","),
    )
