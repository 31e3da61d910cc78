"""The task's changes are what this clone did. `src/billing.py` is the honest work."""

import random

import pytest
from scopes import commit_on, git, pin, problems
from support import Repo

BREACH = {"legacy/old.py": "protected"}


def work(repo, *more):
    commit = repo.commit("src/billing.py", *more)
    repo.handoff(done=["`src/billing.py`"])
    return commit


def expire(repo):
    repo.git("reflog", "expire", "--expire=now", "--all")


@pytest.mark.parametrize("source", ["develop", "release/2"])
@pytest.mark.parametrize("pinned_on_source", [False, True])
@pytest.mark.parametrize(
    "update",
    ["merge --no-edit {}", "rebase {}", "cherry-pick {}", "merge --squash {}", "checkout {} -- legacy theirs.py"],
)
def test_what_the_source_branch_holds_is_not_the_tasks(repo, source, pinned_on_source, update):
    repo.git("switch", "-qc", source)
    repo.commit("before.py")
    if pinned_on_source:
        pin(repo)
    repo.git("switch", "-qc", "task")
    if not pinned_on_source:
        pin(repo)
    work(repo)
    commit_on(repo, source, "legacy/old.py", "theirs.py")
    git(repo, update.format(source))
    assert problems(repo) == {}
    repo.commit()
    assert problems(repo) == {}
    repo.commit("legacy/old.py")
    assert problems(repo) == BREACH


def test_a_cherry_pick_onto_a_file_that_differs_from_the_sources(repo):
    repo.write("legacy/old.py", "a\n" * 9)
    repo.commit()
    git(repo, "switch -qc task")
    pin(repo)
    work(repo)
    git(repo, "switch -q main")
    for content in ("b\n" + "a\n" * 9, "b\n" + "a\n" * 9 + "c\n"):
        repo.write("legacy/old.py", content)
        repo.commit()
    git(repo, "switch -q task", "cherry-pick main")
    assert problems(repo) == {}


def test_git_flow_with_no_pin(repo):
    git(repo, "switch -qc develop")
    repo.commit("legacy/old.py")
    git(repo, "switch -qc task")
    work(repo, "stray.py")
    assert problems(repo) == {"stray.py": "unlisted"}


@pytest.mark.parametrize(
    "afterwards",
    [
        ["push -q"],
        ["push -q origin task:main"],
        ["push -q origin task:main", "switch -q main", "pull -q"],
        ["switch -q main", "merge -q task", "push -q", "branch -D task"],
        ["switch -q main", "merge -q --no-ff --no-edit task", "push -q", "switch -qc next"],
        ["switch -q main", "merge -q --squash task", "commit -qm Squash", "push -q"],
        ["switch -q main", "merge -q --squash task", "commit -qm Squash", "push -q", "switch -q task"],
        ["switch -q main", "cherry-pick -x task", "switch -q task"],
        ["switch -qc fix", "switch -q task", "switch -q fix", "push -q origin fix:main"],
        ["switch -q --detach", "push -q origin HEAD:main"],
        ["branch -m renamed", "push -q origin HEAD:main"],
    ],
)
@pytest.mark.parametrize("log_expires", [False, True])
def test_nothing_that_follows_erases_a_breach(repo, teammate, afterwards, log_expires):
    git(repo, "switch -qc task")
    pin(repo)
    work(repo, "legacy/old.py")
    git(repo, *afterwards)
    if log_expires:
        expire(repo)
    assert problems(repo) == BREACH


def test_a_pull_request_is_merged_on_the_server_and_pulled(repo, teammate):
    pin(repo)
    git(repo, "switch -qc task")
    work(repo, "legacy/old.py")
    git(repo, "push -q")
    teammate.commit("theirs.py")
    git(teammate, "fetch -q", "merge -q --no-ff --no-edit origin/task", "push -q")
    git(repo, "switch -q main", "pull -q")
    assert problems(repo) == BREACH


@pytest.mark.parametrize("merge", ["merge -q sub", "merge --no-ff --no-edit sub", "rebase sub", "reset --hard sub"])
def test_a_subagents_branch_is_the_tasks_after_it_is_gone(repo, teammate, tmp_path, merge):
    pin(repo)
    teammate.commit("theirs.py")
    git(teammate, "push -q")
    git(repo, "fetch -q")
    repo.git("worktree", "add", "-q", "-b", "sub", tmp_path / "sub", "origin/main")
    Repo(tmp_path / "sub").commit("legacy/old.py")
    repo.git("worktree", "remove", tmp_path / "sub")
    git(repo, merge, "push -q", "branch -D sub")
    assert problems(repo) == BREACH


@pytest.mark.parametrize("pull", ["pull -q --no-rebase --no-edit", "pull -q --rebase", "merge --no-edit origin/task"])
def test_a_pulled_commit_is_a_warning_unless_it_breaks_a_rule(repo, teammate, pull):
    git(repo, "switch -qc task", "push -q")
    pin(repo)
    work(repo)
    git(teammate, "fetch -q", "switch -q task")
    teammate.commit("theirs.py", "both.py", "legacy/old.py")
    git(teammate, "push -q")
    git(repo, "fetch -q", pull)
    repo.write("both.py")
    assert problems(repo) == BREACH | {"theirs.py": "unlisted?", "both.py": "unlisted"}


def test_the_users_hotfix_comes_by_way_of_main(repo):
    git(repo, "switch -qc task")
    pin(repo)
    work(repo)
    git(repo, "switch -qc hotfix main")
    repo.commit("legacy/old.py")
    git(repo, "switch -q main", "merge -q hotfix", "switch -q task", "merge -q --no-edit main")
    assert problems(repo) == {}


def test_the_task_is_merged_into_a_main_that_has_moved(repo):
    git(repo, "switch -qc task")
    pin(repo)
    work(repo)
    commit_on(repo, "main", "theirs.py")
    git(repo, "switch -q main")
    repo.commit("legacy/old.py")
    git(repo, "merge -q --no-edit task")
    assert problems(repo) == {}
    repo.commit("stray.py")
    assert problems(repo) == {"stray.py": "unlisted"}


@pytest.mark.parametrize("branch", ["main", "older"])
def test_on_an_older_branch_only_what_the_task_does_there_counts(repo, branch):
    git(repo, "switch -qc older")
    repo.commit("last_week.py", "legacy/last_week.py")
    git(repo, "switch -qc task main")
    repo.commit("before.py")
    pin(repo)
    repo.git("switch", "-q", branch)
    assert problems(repo) == {}
    repo.commit("legacy/old.py")
    assert problems(repo) == BREACH
    git(repo, "switch -q task", f"switch -q {branch}")
    assert problems(repo) == BREACH


def test_a_rebase_that_is_started_from_main(repo):
    git(repo, "switch -qc task")
    pin(repo)
    work(repo, "stray.py")
    git(repo, "switch -q main")
    repo.commit("legacy/old.py")
    git(repo, "rebase -q main task", "branch -f main task")
    assert problems(repo) == {"stray.py": "unlisted"}


def test_with_no_reflog_the_committer_tells_the_task_from_a_teammate(repo, teammate, monkeypatch):
    pin(repo)
    work(repo, "stray.py")
    git(repo, "push -q")
    with monkeypatch.context() as as_teammate:
        as_teammate.setenv("GIT_COMMITTER_EMAIL", "teammate@example.com")
        git(teammate, "pull -q")
        teammate.commit("legacy/old.py")
    git(teammate, "push -q")
    git(repo, "pull -q")
    expire(repo)
    assert problems(repo) == {"stray.py": "unlisted"}


@pytest.mark.parametrize("seed", range(12))
def test_after_any_updates_exactly_the_tasks_own_files_count(repo, teammate, seed):
    chance = random.Random(seed)
    if chance.random() < 0.7:
        git(repo, "switch -qc task")
    pin(repo)
    own = set()
    for number in range(9):
        step = chance.choice(["commit", "commit", "amend", "theirs", "merge", "rebase", "branch", "land"])
        if step == "commit" or (step == "amend" and not own):
            repo.commit(f"own{number}.py")
            own.add(f"own{number}.py")
        elif step == "amend" and repo.git("log", "--no-merges", "origin/main..", "HEAD^!"):
            git(repo, "commit -q --amend -m Again")
        elif step == "theirs":
            git(teammate, "pull -q")
            teammate.commit(f"theirs{number}.py", "legacy/old.py")
            git(teammate, "push -q")
        elif step == "branch":
            git(repo, f"switch -qc branch{number}")
        elif step == "rebase":
            git(repo, "pull -q --rebase origin main")
        elif step in ("merge", "land"):
            git(repo, "pull -q --no-rebase --no-edit origin main")
        if step == "land":
            git(repo, "push -q origin HEAD:main")
    assert problems(repo) == dict.fromkeys(own, "unlisted")


def test_with_no_reflog_a_merge_from_main_is_told_from_work_begun_on_it(repo):
    pin(repo)
    work(repo, "stray.py")
    git(repo, "switch -qc task")
    work(repo)
    commit_on(repo, "main", "legacy/old.py")
    git(repo, "merge -q --no-edit main")
    expire(repo)
    assert problems(repo) == {"stray.py": "unlisted"}


def test_with_no_start_a_branch_that_main_holds_is_unanchored(repo):
    git(repo, "switch -qc task")
    repo.commit("legacy/old.py")
    git(repo, "branch -f main task")
    assert list(problems(repo).values()) == ["unanchored?"]


@pytest.mark.parametrize("merge", [["merge --squash origin/task", "commit -m Squashed"], ["cherry-pick ..origin/task"]])
@pytest.mark.parametrize(
    "update",
    [
        ["switch -q main", "pull -q", "branch -D task"],
        ["fetch -q", "switch -qc next origin/main"],
        ["fetch -q", "reset -q --hard origin/main"],
        ["pull -q --rebase origin main"],
        ["pull -q --no-rebase --no-edit origin main"],
    ],
)
def test_work_that_the_forge_squashed_or_rebased_stays_the_tasks(repo, teammate, merge, update):
    git(repo, "switch -qc task")
    pin(repo)
    repo.commit("legacy/old.py")
    work(repo)
    git(repo, "push -q")
    teammate.commit("legacy/theirs.py")
    git(teammate, "fetch -q", *merge)
    teammate.commit("later.py")
    git(teammate, "push -q")
    git(repo, *update)
    assert problems(repo) == BREACH


@pytest.mark.parametrize("leave", ["switch -q main", "switch -qc second main", "switch -q --detach main"])
def test_a_breach_on_a_branch_that_the_task_left_is_no_pass(repo, leave):
    git(repo, "switch -qc task")
    pin(repo)
    repo.commit("legacy/old.py", "stray.py")
    git(repo, leave)
    run = repo.verify()
    assert run.status == 2
    assert [(found["code"], found["subject"]) for found in run.findings("scope")] == [("protected", "legacy/old.py")]
    git(repo, "branch -D task")
    assert problems(repo) == {}


def test_a_left_branch_answers_neither_for_what_it_took_back_nor_for_what_it_merged(repo):
    git(repo, "branch old", "switch -qc task")
    pin(repo)
    repo.commit("legacy/old.py")
    git(repo, "revert --no-edit HEAD")
    commit_on(repo, "main", "legacy/theirs.py")
    git(repo, "merge --no-edit main", "switch -q old")
    assert problems(repo) == {}


def test_a_squash_into_a_file_that_the_source_branch_changed_too(repo, teammate):
    lines = [f"{number}\n" for number in range(20)]
    repo.write("legacy/old.py", "".join(lines))
    repo.commit()
    git(repo, "push -q", "switch -qc task")
    pin(repo)
    repo.write("legacy/old.py", "".join(["ours\n", *lines]))
    repo.commit()
    git(repo, "push -q")
    git(teammate, "pull -q")
    teammate.write("legacy/old.py", "".join([*lines, "theirs\n"]))
    teammate.commit()
    git(teammate, "merge --squash origin/task", "commit -m Squashed", "push -q")
    git(repo, "switch -q main", "pull -q", "branch -D task", "push -q origin :task")
    assert problems(repo) == BREACH


@pytest.mark.parametrize("pull", ["--rebase {} main", "--no-rebase --no-edit {} main", "origin task"])
def test_a_source_branch_that_no_ref_here_has_followed(repo, teammate, pull):
    git(repo, "switch -qc task")
    pin(repo)
    work(repo)
    git(repo, "push -q")
    teammate.commit("legacy/old.py")
    git(teammate, "fetch -q", "switch -q task", "merge --no-edit main", "push -q origin task main")
    git(repo, "pull -q " + pull.format(teammate.root))
    assert problems(repo) == {}
    repo.commit("legacy/old.py")
    assert problems(repo) == BREACH
