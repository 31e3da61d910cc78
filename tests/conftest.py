import compileall
import os

import pytest
from support import BIN, PROJECT, Repo, usual_task

# What would let a test see the machine's own set-up, or think that it runs in a pull request.
_HOSTS = ("CLAUDE", "CODEX", "CURSOR", "OPENCODE", "COPILOT", "GEMINI")
_FOREIGN = ("GIT_", "GITHUB_", "CI", "XDG_", "RUNNER_", "DRIFT_", *_HOSTS)
_DISPLAY = ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE", "COLUMNS")


def pytest_configure():
    """Where Python is told to write no bytecode, each of the thousands of runs would compile drift again."""
    compileall.compile_dir(PROJECT / "src", quiet=1)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Every test gets a throwaway home, with no git or agent settings."""
    folder = tmp_path_factory.mktemp("home")
    for name in list(os.environ):
        if (name.startswith(_FOREIGN) and name != "DRIFT_CLIENTS") or name in _DISPLAY:
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("USERPROFILE", str(folder))
    monkeypatch.setenv("PATH", f"{BIN}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    for who in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{who}_NAME", "dev")
        monkeypatch.setenv(f"GIT_{who}_EMAIL", "dev@example.com")
    return folder


@pytest.fixture
def folder(tmp_path):
    """An empty folder outside git."""
    return Repo(tmp_path / "shop")


@pytest.fixture
def repo(folder):
    """On main, with one commit and a git-ignored handoff whose Done is empty."""
    return usual_task(folder)


@pytest.fixture
def teammate(repo, tmp_path):
    """A second clone of the repository's remote."""
    repo.git("clone", "-q", "--bare", ".", tmp_path / "remote.git")
    repo.git("remote", "add", "origin", tmp_path / "remote.git")
    repo.git("push", "-q", "-u", "origin", "main")
    repo.git("config", "push.autoSetupRemote", "true")
    repo.git("clone", "-q", tmp_path / "remote.git", tmp_path / "teammate")
    return Repo(tmp_path / "teammate")
