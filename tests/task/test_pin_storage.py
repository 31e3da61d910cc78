"""The pin on disk, and `drift close`."""

import itertools
import json
import math
import os
import shutil
import signal
import subprocess
import sys

import pytest
from support import CONSTRAINTS, CRITERIA, FIXTURES, handoff

from handoff_drift.task import atomic


def pin_file(repo):
    (file,) = (repo.root / ".git/drift/pins").glob("*.json")
    return file


def archive(repo):
    return sorted(file.read_text() for file in (repo.root / ".agent/archive").iterdir())


def edited(**fields):
    return lambda content: json.dumps(json.loads(content) | fields).encode()


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[:200],
        lambda content: b"\xff\0" * 9,
        lambda content: b"{}",
        lambda content: b"null",
        edited(items=3),
        edited(settings={"ignore": 3}),
        edited(version=99),
    ],
)
def test_a_damaged_pin_is_an_error_until_it_is_closed(repo, damage):
    repo.pin()
    file = pin_file(repo)
    file.write_bytes(damage(file.read_bytes()))
    for run in (repo.verify(), repo.drift("pin")):
        assert run.status == 2 and file.name in run.err
    assert repo.drift("close").status == 0
    repo.handoff()
    assert repo.verify().status == 0


def test_a_damaged_folder_is_no_silent_unpin(repo):
    repo.write(".git/drift/pins")
    assert repo.verify().status == 2


@pytest.mark.parametrize("call", ["fsync", "replace"])
def test_drift_killed_while_it_writes_leaves_the_old_pin(repo, call):
    repo.pin()
    repo.handoff(criteria=CRITERIA[:1])
    dying = f"import os; os.{call} = lambda *_: os.kill(os.getpid(), 9); from handoff_drift.entry import main; main()"
    assert subprocess.run([sys.executable, "-c", dying, "pin"], cwd=repo.root).returncode == -signal.SIGKILL
    assert repo.verify().codes("handoff") == {CRITERIA[1]: "dropped"}
    repo.pin()
    assert repo.verify().codes("handoff") == {CRITERIA[1]: "amended"}


def test_a_stored_pin_of_format_1_still_opens(folder):
    folder.git("init", "-q", "-b", "main")
    (folder.root / ".git/drift/pins").mkdir(parents=True)
    shutil.copy(FIXTURES / "stored/pin-format-1.json", folder.root / ".git/drift/pins")
    folder.handoff(criteria=CRITERIA[:1])
    for path in ("notes.txt", "legacy/old.py", "yarn.lock"):
        folder.write(path)
    folder.write("client.py", "import requests\n")
    run = folder.verify()
    assert run.codes("scope") == {"legacy/old.py": "protected", "yarn.lock": "ignored", "client.py": "unlisted"}
    assert run.subjects("handoff", "dropped") == [CRITERIA[1]]
    assert "pytest -x" in run.subjects("handoff", "amended")
    assert run.findings("relapse", "forbidden")


def test_pin_needs_git_and_an_item(folder):
    folder.handoff()
    assert folder.drift("pin").status == 2
    folder.git("init", "-q")
    folder.write(".agent/handoff.md", "# Notes\n")
    assert folder.drift("pin").status == 2


def test_close_archives_the_handoff_and_leaves_no_terms_or_refs(repo):
    refs = repo.git("for-each-ref")
    repo.pin()
    assert repo.drift("close", cwd="src").status == 0
    assert archive(repo) == [handoff()]
    assert repo.git("for-each-ref") == refs
    assert repo.drift("close").status == 2
    repo.handoff(criteria=["Invoices are numbered."], rejected=[], constraints=[])
    assert repo.verify().check("handoff")["status"] == "skipped"


def test_close_overwrites_nothing_and_keeps_the_pinned_wording(repo):
    repo.drift("close")
    repo.handoff(test="make")
    repo.pin()
    repo.handoff(criteria=CRITERIA[:1])
    repo.drift("close")
    assert archive(repo) == sorted([handoff(), handoff(test="make"), handoff(criteria=CRITERIA[:1])])


def test_close_with_the_handoff_deleted_archives_the_pinned_one(repo):
    repo.pin()
    (repo.root / ".agent/handoff.md").unlink()
    repo.drift("close")
    assert archive(repo) == [handoff()]


def test_a_new_pin_on_closed_terms_says_so(repo):
    repo.pin()
    repo.drift("close")
    repo.handoff(criteria=CRITERIA[:1])
    assert "closed before" in repo.pin().out
    assert "closed before" in repo.verify().findings("handoff", "amended")[0]["message"]


def test_standing_constraints_do_not_make_two_tasks_one(repo):
    standing = [*CONSTRAINTS, "No new dependencies.", "Keep the API stable."]
    other = handoff(["Invoices are numbered."], standing, []).replace("Cancel a subscription", "Number invoices")
    repo.write(".agent/handoff.md", other)
    repo.pin()
    repo.drift("close")
    repo.handoff(constraints=standing)
    assert "closed before" not in repo.pin().out


def test_a_merged_task_is_closed_from_main(repo):
    repo.git("switch", "-qc", "task")
    repo.pin()
    repo.git("switch", "-q", "main")
    repo.drift("close")
    assert not list((repo.root / ".git/drift/pins").iterdir())


@pytest.mark.parametrize("refusals", [3, math.inf])
def test_a_reader_that_holds_a_file_open_on_windows_loses_no_write(tmp_path, monkeypatch, refusals):
    attempts, replace = itertools.count(), os.replace

    def as_on_windows(draft, target):
        if next(attempts) < refusals:
            raise PermissionError(13, "Access is denied")
        replace(draft, target)

    (tmp_path / "state.json").write_bytes(b"old content")
    monkeypatch.setattr(os, "replace", as_on_windows)
    monkeypatch.setattr(atomic, "_READERS_BLOCK", True)
    monkeypatch.setattr(atomic, "_REPLACE_SECONDS", 0.2)
    atomic.write_atomically(tmp_path / "state.json", b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"new"]
