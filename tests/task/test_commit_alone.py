"""`verify --pre-commit` judges what is staged."""

import subprocess

import pytest
from scopes import commit_on, git, pin, problems
from support import BIN, PROJECT


def test_only_staged_files_count(repo):
    repo.write("notes.txt")
    pin(repo)
    repo.commit("earlier_stray.py")
    for path in ("untracked.py", "legacy/old.py", "staged.py", "legacy/staged.py"):
        repo.write(path)
    git(repo, "add staged.py legacy/staged.py")
    (repo.root / "legacy/staged.py").unlink()
    (repo.root / "notes.txt").unlink()
    repo.handoff(done=["`src/billing.py`"])
    assert problems(repo, partial=True) == {"staged.py": "unlisted", "legacy/staged.py": "protected"}


def test_a_commit_that_takes_a_breach_back_passes(repo):
    pin(repo)
    repo.commit("legacy/old.py")
    git(repo, "checkout HEAD~1 -- legacy")
    assert problems(repo, partial=True) == {}


def test_a_merge_of_main_passes(repo):
    git(repo, "switch -qc task")
    pin(repo)
    repo.commit("src/billing.py")
    commit_on(repo, "main", "legacy/old.py", "theirs.py")
    git(repo, "merge -q --no-commit main")
    assert problems(repo, partial=True) == {}


@pytest.mark.skipif(not (BIN / "pre-commit").exists(), reason="pre-commit comes with the lint extra")
def test_done_counts_though_pre_commit_has_stashed_it(repo):
    entry = next(line for line in (PROJECT / ".pre-commit-hooks.yaml").read_text().splitlines() if "entry:" in line)
    hook = f"{{id: drift, name: drift, language: system, pass_filenames: false, {entry.strip()}}}"
    repo.write(".pre-commit-config.yaml", f"repos: [{{repo: local, hooks: [{hook}]}}]\n")
    repo.write(".gitignore", "")
    repo.commit()
    subprocess.run(["pre-commit", "install"], cwd=repo.root, check=True, capture_output=True)
    repo.handoff(done=["`src/billing.py`", "`src/later.py`"])
    statuses = []
    for path in ("src/billing.py", "src/auth.py"):
        repo.write(path)
        repo.git("add", path)
        statuses.append(subprocess.run(["git", "commit", "-m", "Work"], cwd=repo.root, capture_output=True).returncode)
    assert statuses == [0, 1]
