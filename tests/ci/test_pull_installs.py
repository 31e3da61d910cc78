"""The two ways in that install drift afresh. They need a package index."""

import shutil
import subprocess
import sys

import pytest
from pulls import BILLING
from support import PROJECT, Repo


@pytest.fixture(autouse=True)
def give_up_soon(monkeypatch):
    monkeypatch.setenv("PIP_RETRIES", "1")


def skip_if_it_could_not_install(log):
    for sign in ("(from versions: none)", "ensurepip is not"):
        if sign in log:
            pytest.skip(f"Nothing can be installed here: {sign}")


def test_the_action_installs_drift_and_imports_nothing_from_the_pull_request(pull):
    namesakes = ["venv.py", "pip.py", "msgspec.py", "handoff_drift/__init__.py"]
    for name in namesakes:
        pull.write(name, "raise SystemExit('imported from the pull request')\n")
    pull.work(done=[BILLING, *namesakes])
    job = pull.open()
    step = job.action(install=True, python=sys.executable)
    skip_if_it_could_not_install(step.log)
    assert (step.status, step.verdict) == (0, "pass"), step.log
    assert job.git("status", "--porcelain") == ""


def test_pre_commit_runs_the_scope_check(repo, tmp_path):
    pytest.importorskip("pre_commit")
    # A copy, since try-repo takes only what git tracks, and the source may not be a repository.
    source = Repo(tmp_path / "drift")
    shutil.copytree(PROJECT / "src", source.root / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for file in [PROJECT / "pyproject.toml", PROJECT / "README.md", PROJECT / ".pre-commit-hooks.yaml"]:
        shutil.copy(file, source.root)
    source.git("init", "-q")
    source.commit()
    repo.handoff(done=[BILLING, "src/later.py"])
    repo.write(BILLING)
    repo.git("rm", "-q", "src/auth.py")
    repo.git("add", "-A")
    command = [sys.executable, "-m", "pre_commit", "try-repo", source.root, "drift-scope"]
    done = subprocess.run(command, cwd=repo.root, capture_output=True, encoding="utf-8")
    skip_if_it_could_not_install(done.stdout)
    assert done.returncode == 1 and "unlisted  src/auth.py" in done.stdout, done.stdout
    assert "untouched" not in done.stdout


def test_the_pre_commit_check_passes_with_no_task(repo):
    (repo.root / ".agent/handoff.md").unlink()
    repo.write(BILLING)
    assert repo.drift("verify", "--only", "scope", "--pre-commit").status == 0
