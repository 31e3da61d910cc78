"""Where the task's changes are measured from, with no pin."""

import pytest
from support import Repo


@pytest.fixture
def clone(repo, tmp_path):
    repo.git("clone", "-q", ".", tmp_path / "clone")
    clone = Repo(tmp_path / "clone")
    clone.handoff()
    return clone


def base(run):
    facts = run.check("scope")["facts"]
    return facts["base"], facts["base_reason"]


@pytest.mark.parametrize("default", ["main", "master", "trunk"])
def test_on_a_branch_it_is_the_merge_base_with_the_default(repo, default):
    repo.git("branch", "-m", default)
    fork = repo.git("rev-parse", "HEAD")
    repo.commit("theirs.py")
    repo.git("switch", "-qc", "task", fork)
    repo.commit("stray.py")
    run = repo.verify()
    assert base(run) == (fork, f"merge base with {default}")
    assert run.codes("scope") == {"stray.py": "unlisted"}


def test_a_given_base_wins_and_is_a_merge_base_too(repo):
    repo.git("switch", "-qc", "parent")
    fork = repo.commit("parent.py")
    repo.commit("later.py")
    repo.git("switch", "-qc", "task", fork)
    repo.commit("stray.py")
    repo.handoff(done=["`src/auth.py`"])
    run = repo.verify("--base", "parent")
    assert base(run) == (fork, "merge base with parent")
    assert run.codes("scope") == {"stray.py": "unlisted", "src/auth.py": "untouched"}
    assert "--base" not in run.findings("scope", "untouched")[0]["message"]


def test_the_remote_names_the_default_branch(repo, tmp_path):
    repo.git("switch", "-qc", "release/next")
    tip = repo.commit("theirs.py")
    repo.git("clone", "-q", ".", tmp_path / "clone")
    clone = Repo(tmp_path / "clone")
    clone.handoff()
    clone.git("switch", "-qc", "task")
    assert base(clone.verify()) == (tip, "merge base with release/next")


def test_a_stale_local_main_does_not_make_fetched_work_the_tasks(repo, clone):
    repo.commit("theirs.py")
    clone.git("fetch", "-q")
    clone.git("switch", "-qc", "task", "origin/main")
    assert clone.verify().codes("scope") == {}


def test_on_the_default_branch_it_is_the_upstream(clone):
    clone.commit("stray.py")
    run = clone.verify()
    assert base(run) == (clone.git("rev-parse", "origin/main"), "merge base with the upstream, origin/main")
    assert run.subjects("scope", "unlisted") == ["stray.py"]
    assert run.findings("scope", "unanchored")


def test_with_nothing_else_it_is_head_and_the_report_says_what_it_missed(repo):
    head = repo.commit("src/billing.py")
    repo.handoff(done=["`src/billing.py`"])
    run = repo.verify()
    assert base(run)[0] == head
    assert [found["level"] for found in run.findings("scope", "unanchored")] == ["warning"]
    assert "--base" in run.findings("scope", "untouched")[0]["message"]
    assert repo.verify("--base", "HEAD~1").codes("scope") == {"src/billing.py": "listed"}


def test_a_detached_head(repo):
    repo.git("switch", "-q", "--detach")
    repo.commit("stray.py")
    assert repo.verify().codes("scope") == {"stray.py": "unlisted"}


@pytest.mark.parametrize("pinned", [False, True])
def test_a_repository_with_no_commit(folder, pinned):
    folder.git("init", "-q", "-b", "main")
    folder.handoff()
    if pinned:
        folder.pin()
    folder.write("staged.py")
    folder.git("add", "staged.py")
    folder.write("stray.py")
    if pinned:
        folder.commit()
    folder.handoff(done=["staged.py"])
    assert folder.verify().codes("scope") == {"staged.py": "listed", "stray.py": "unlisted"}


@pytest.mark.parametrize("ref", ["nowhere", "--output=x", "", "HEAD:src", "orphan"])
def test_a_base_that_cannot_be_used(repo, ref):
    repo.git("branch", "orphan", repo.git("commit-tree", "-m", "Unrelated", "HEAD^{tree}"))
    run = repo.verify(f"--base={ref}")
    assert run.status == 2 and f"--base {ref}" in run.err


def test_outside_git_scope_is_skipped(folder):
    folder.handoff(done=["a.py"])
    run = folder.verify("--baseline", ".agent/handoff.md")
    assert run.check("scope")["status"] == "skipped"
