"""`drift status`."""

import json
import os
import subprocess
import sys

import pytest
from agents import ALTERED, Claude, compacted
from support import DRIFT


def status(repo, given="", **options):
    run = repo.drift("status", stdin=given if isinstance(given, str) else json.dumps(given), **options)
    assert run.status == 0 and run.out.count("\n") == 1 and not run.err
    return run.out.strip()


def test_the_line_follows_the_task(repo):
    assert status(repo, cwd="src") == "drift: Cancel a subscription | 4 rules, not pinned | 0 compactions"
    agent = compacted(repo)
    agent.recite(ALTERED)
    line = "drift: Cancel a subscription | 4 rules, pinned | 1 compaction | last recitation: "
    assert status(repo, {"session_id": "s1"}) == line + "failed | edits held"
    agent.recite()
    assert status(repo) == line + "passed"
    repo.drift("close")
    assert status(repo) == "drift: no task | 0 compactions"


def test_a_hosts_json_gives_the_place_the_conversation_and_the_context_use(repo):
    (repo.root / ".agent/handoff.md").unlink()
    Claude(repo).compact()
    given = {"session_id": "s1", "cwd": str(repo.root), "workspace": {"project_dir": str(repo.root)}}
    window = {"context_window_size": 1_000_000, "used_percentage": 37.4}
    assert status(repo, given | {"context_window": window}, cwd="..") == "drift: no task | 1 compaction | context 37%"
    assert "context" not in status(repo, given | {"context_window": {"used_percentage": None}})


@pytest.mark.parametrize("given", ["{", "[1]", '{"cwd": 1, "workspace": [], "context_window": "x"}'])
def test_other_input_is_passed_over(repo, given):
    assert status(repo, given) == status(repo)


def test_a_title_stays_short_plain_text(repo):
    repo.write(".agent/handoff.md", repo.read(".agent/handoff.md").replace("Cancel a", "\x1b[2J" + "long " * 30))
    line = status(repo)
    assert "\x1b" not in line and len(line) < 100


def test_it_says_when_there_is_nothing_to_go_by(folder):
    assert status(folder) == "drift: not in a git repository"


def test_a_damaged_pin_shows(repo):
    repo.pin()
    next((repo.root / ".git/drift/pins").glob("*.json")).write_text("{")
    assert "drift doctor" in status(repo)


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot wait on a pipe")
def test_an_input_that_stays_open_is_not_waited_for(repo):
    with subprocess.Popen([DRIFT, "status"], cwd=repo.root, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as run:
        assert run.wait(timeout=60) == 0


def test_with_the_task_unchanged_it_imports_no_library(repo):
    status(repo)
    command = [sys.executable, "-X", "importtime", "-m", "handoff_drift", "status"]
    imports = subprocess.run(command, cwd=repo.root, input="", capture_output=True, text=True).stderr
    assert "cli.status" in imports and not any(name in imports for name in ("typer", "msgspec", "rich"))
