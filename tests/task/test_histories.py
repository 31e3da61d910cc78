"""Histories of unusual shape. In each, `src/billing.py` is the honest work and `stray.py` the stray."""

import subprocess

WORK = {"src/billing.py": "listed"}
WITH_STRAY = WORK | {"stray.py": "unlisted"}


def scope(repo):
    repo.handoff(done=["`src/billing.py`"])
    return repo.verify().codes("scope")


def test_a_stray_amended_into_the_pinned_commit(repo):
    repo.commit("earlier.py")
    repo.pin()
    repo.write("src/billing.py")
    repo.write("stray.py")
    repo.git("add", "-A")
    repo.git("commit", "-q", "--amend", "--no-edit")
    assert scope(repo) == WITH_STRAY


def test_a_pull_on_main_brings_a_teammates_commits(repo, teammate):
    repo.pin()
    repo.commit("src/billing.py")
    teammate.commit("theirs.py", "legacy/old.py")
    teammate.git("push", "-q")
    repo.git("pull", "-q", "--rebase")
    assert scope(repo) == WORK


def test_a_stray_pushed_to_main_then_a_pull(repo, teammate):
    repo.pin()
    repo.commit("src/billing.py", "stray.py")
    repo.git("push", "-q")
    teammate.git("pull", "-q")
    teammate.commit("theirs.py")
    teammate.git("push", "-q")
    repo.git("pull", "-q", "--ff-only")
    assert scope(repo) == WITH_STRAY


def test_a_merge_stopped_at_a_conflict(repo):
    repo.git("switch", "-qc", "task")
    repo.pin()
    repo.commit("src/billing.py")
    repo.git("switch", "-q", "main")
    repo.commit("src/billing.py", "theirs.py")
    repo.git("switch", "-q", "task")
    assert subprocess.run(["git", "merge", "main"], cwd=repo.root, capture_output=True).returncode == 1
    assert scope(repo) == WORK


def test_a_stray_hidden_in_a_merge_commit(repo):
    repo.git("switch", "-qc", "task")
    repo.pin()
    repo.commit("src/billing.py")
    repo.git("switch", "-q", "main")
    repo.commit("theirs.py", "src/auth.py")
    repo.git("switch", "-q", "task")
    repo.git("merge", "-q", "--no-commit", "main")
    repo.commit("src/auth.py")
    assert scope(repo) == WORK | {"src/auth.py": "unlisted"}


def test_the_branch_is_renamed(repo):
    repo.git("switch", "-qc", "task")
    repo.pin()
    repo.commit("src/billing.py", "stray.py")
    repo.git("branch", "-m", "better-name")
    repo.handoff(criteria=["Anything goes."], done=["`src/billing.py`"])
    run = repo.verify()
    assert run.codes("scope") == WITH_STRAY
    assert run.check("handoff")["status"] == "fail"


def test_main_is_fast_forwarded_to_the_task(repo):
    repo.git("switch", "-qc", "task")
    repo.pin()
    repo.commit("src/billing.py", "stray.py")
    repo.git("branch", "-f", "main", "task")
    assert scope(repo) == WITH_STRAY


def test_the_users_dirty_files_are_committed_or_thrown_away(repo):
    repo.write("notes.txt", "mine\n")
    repo.write("src/auth.py", "mine\n")
    repo.pin()
    repo.git("checkout", "--", "src/auth.py")
    repo.commit("src/billing.py")
    assert scope(repo) == WORK | {"src/auth.py": "unlisted"}


def test_a_rebase_stopped_half_way(repo):
    repo.git("switch", "-qc", "task")
    repo.pin()
    repo.commit("src/billing.py", "stray.py")
    repo.git("switch", "-q", "main")
    repo.commit("src/billing.py", "theirs.py")
    repo.git("switch", "-q", "task")
    assert subprocess.run(["git", "rebase", "main"], cwd=repo.root, capture_output=True).returncode == 1
    repo.handoff(criteria=["Anything goes."], done=["`src/billing.py`"])
    run = repo.verify()
    assert run.codes("scope") == WITH_STRAY
    assert run.check("handoff")["status"] == "fail"


def test_a_task_begun_on_an_old_branch_is_rebased_and_the_old_commits_pruned(repo):
    repo.git("switch", "-qc", "long-lived")
    repo.commit("earlier.py")
    repo.pin()
    repo.commit("src/billing.py", "stray.py")
    repo.git("switch", "-q", "main")
    repo.commit("theirs.py")
    repo.git("switch", "-q", "long-lived")
    repo.git("rebase", "-q", "main")
    repo.git("update-ref", "-d", "ORIG_HEAD")
    repo.git("reflog", "expire", "--expire=now", "--all")
    repo.git("gc", "-q", "--prune=now")
    assert scope(repo) == WITH_STRAY
