"""Scope under a pin."""

import pytest
from support import Repo

WORK = {"src/billing.py": "listed"}
WITH_STRAY = WORK | {"stray.py": "unlisted"}


def scope(repo, *arguments):
    repo.handoff(done=["`src/billing.py`"])
    run = repo.verify(*arguments)
    assert run.check("handoff")["status"] == "pass", "the pin applies"
    return run.codes("scope")


def is_pinned(repo):
    return repo.verify().check("handoff")["status"] != "skipped"


def advance(repo, branch, *paths):
    repo.git("switch", "-q", branch)
    repo.commit(*paths)
    repo.git("switch", "-q", "-")


def test_a_stray_committed_on_main(repo):
    repo.pin()
    repo.commit("src/billing.py", "stray.py")
    assert scope(repo) == WITH_STRAY
    repo.git("switch", "-qc", "task")
    assert scope(repo) == WITH_STRAY
    advance(repo, "main", "theirs.py")
    repo.git("rebase", "-q", "main")
    assert scope(repo) == WITH_STRAY


@pytest.mark.parametrize("update", [("rebase", "main"), ("merge", "--no-edit", "main")])
@pytest.mark.parametrize("pin_first", [True, False])
def test_honest_work_after_updates_from_main(repo, update, pin_first):
    if pin_first:
        repo.pin()
    repo.git("switch", "-qc", "task")
    if not pin_first:
        repo.commit("earlier.py")
        repo.pin()
    for _ in range(2):
        repo.commit("src/billing.py")
        advance(repo, "main", "theirs.py", "legacy/old.py")
        repo.git(*update)
    assert scope(repo) == WORK
    repo.write("theirs.py")
    assert scope(repo) == WORK | {"theirs.py": "unlisted"}


def test_a_default_branch_with_an_unusual_name(repo):
    repo.git("branch", "-m", "mainline")
    repo.pin()
    repo.git("switch", "-qc", "task")
    repo.commit("src/billing.py")
    advance(repo, "mainline", "theirs.py")
    repo.git("rebase", "-q", "mainline")
    assert scope(repo) == WORK


@pytest.mark.parametrize("parent_is_rewritten", [False, True])
def test_a_stacked_branch(repo, parent_is_rewritten):
    repo.git("switch", "-qc", "parent")
    old = repo.commit("parent.py")
    repo.git("switch", "-qc", "task")
    repo.pin("--base", "parent")
    repo.commit("src/billing.py")
    repo.git("switch", "-q", "parent")
    if parent_is_rewritten:
        repo.git("reset", "-q", "--hard", "main")
    repo.commit("parent2.py")
    repo.git("switch", "-q", "task")
    assert scope(repo) == WORK
    repo.git("rebase", "-q", "--onto", "parent", old)
    assert scope(repo) == WORK


def test_a_rebased_task_that_reached_main_is_still_the_task(repo):
    repo.git("switch", "-qc", "task")
    repo.pin()
    repo.commit("src/billing.py", "stray.py")
    advance(repo, "main", "theirs.py")
    repo.git("rebase", "-q", "main")
    repo.git("branch", "-f", "main", "task")
    assert scope(repo) == WITH_STRAY


def test_the_users_earlier_branch_comes_back_with_a_pull(repo, tmp_path):
    repo.git("clone", "-q", ".", tmp_path / "clone")
    clone = Repo(tmp_path / "clone")
    clone.git("switch", "-qc", "last-week")
    clone.commit("earlier.py")
    clone.git("push", "-q", "origin", "last-week")
    clone.git("switch", "-q", "main")
    clone.handoff()
    clone.pin()
    repo.git("merge", "-q", "--no-ff", "--no-edit", "last-week")
    clone.git("pull", "-q")
    clone.write("src/billing.py")
    assert scope(clone) == WORK


def test_throwing_away_commits_from_before_the_pin_is_a_change(repo):
    repo.git("switch", "-qc", "task")
    repo.commit("earlier.py")
    repo.pin()
    repo.git("reset", "-q", "--hard", "main")
    repo.commit("src/billing.py")
    assert scope(repo) == WORK | {"earlier.py": "unlisted"}


def test_a_branch_cut_from_an_older_commit_undoes_nothing(repo):
    repo.commit("unpushed.py")
    repo.pin()
    repo.git("switch", "-qc", "task", "HEAD~1")
    repo.commit("src/billing.py")
    assert scope(repo) == WORK


def test_the_users_dirty_files_count_only_if_they_change_again(repo):
    for path in ("notes.txt", "legacy/old.py", "staged.py"):
        repo.write(path, "mine\n")
    repo.git("add", "staged.py")
    (repo.root / "src/auth.py").unlink()
    repo.pin()
    repo.write("src/billing.py")
    assert scope(repo) == WORK
    repo.write("notes.txt")
    (repo.root / "staged.py").chmod(0o755)
    assert scope(repo) == WORK | {"notes.txt": "unlisted", "staged.py": "unlisted"}


def test_once_work_has_begun_the_pin_starts_at_the_usual_base(repo):
    repo.git("switch", "-qc", "task")
    repo.commit("stray.py")
    repo.write("stray.py")
    repo.write("src/billing.py")
    repo.handoff(done=["`src/billing.py`"])
    repo.pin()
    assert scope(repo) == WITH_STRAY


def test_work_that_done_listed_at_the_pin_is_not_untouched(repo):
    repo.commit("src/billing.py")
    repo.handoff(done=["`src/billing.py`"])
    repo.pin()
    assert scope(repo) == {}


def test_a_given_base_outranks_the_pin(repo):
    repo.commit("stray.py")
    repo.pin()
    repo.write("src/billing.py")
    assert scope(repo, "--base", "HEAD~1") == WITH_STRAY


def test_with_no_done_section_every_changed_file_is_unlisted(repo):
    repo.pin()
    repo.write("src/billing.py")
    repo.handoff(done=None)
    assert repo.verify().codes("scope") == {"src/billing.py": "unlisted"}


def test_each_worktree_has_its_own_pin(repo, tmp_path):
    repo.pin()
    repo.git("worktree", "add", "-q", "-b", "second", tmp_path / "second")
    second = Repo(tmp_path / "second")
    second.write(".agent/handoff.md", "# Number the invoices\n## Acceptance criteria\n- No gaps.\n## Done\n")
    assert not is_pinned(second)
    second.handoff()
    second.pin()
    second.commit("src/billing.py")
    assert scope(second) == WORK
    second.drift("close")
    assert is_pinned(repo)


def test_the_pin_holds_on_every_branch(repo):
    repo.git("branch", "older")
    repo.pin()
    for switch in (["older"], ["main"], ["-c", "first"], ["-c", "second"], ["--detach"], ["--orphan", "empty"]):
        repo.git("switch", "-q", *switch)
        assert is_pinned(repo), switch


def test_a_usual_run_needs_few_git_calls_and_no_heavy_import(repo, tmp_path):
    repo.git("switch", "-qc", "task")
    repo.pin()
    repo.commit("src/billing.py")
    repo.handoff(done=["`src/billing.py`"])
    run = repo.drift("verify", env={"GIT_TRACE": str(tmp_path / "trace"), "PYTHONPROFILEIMPORTTIME": "1"})
    calls = [line for line in (tmp_path / "trace").read_text().splitlines() if not line.endswith("git version")]
    assert run.status == 0 and len(calls) <= 4
    assert not [name for name in ("pydantic", "pathspec", "rapidfuzz") if name in run.err]
