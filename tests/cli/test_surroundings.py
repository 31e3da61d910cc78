"""Closed streams, deleted folders, pipes and looping links give a verdict or a clear error."""

import os
import shutil
import subprocess

import pytest
from agents import Claude
from support import BIN, Run, reply

pytestmark = pytest.mark.skipif(os.name != "posix", reason="it needs a POSIX shell and file system")

# Root reads any folder, unless it gives that up.
UNPRIVILEGED = "setpriv --bounding-set=-dac_override,-dac_read_search" if shutil.which("setpriv") else ""


def shell(repo, command):
    done = subprocess.run(["bash", "-c", command], cwd=repo.root, capture_output=True, text=True, input="", timeout=60)
    return Run(done.returncode, done.stdout, done.stderr)


@pytest.mark.parametrize("closed", [">&-", "2>&-"])
def test_a_closed_stream_keeps_the_verdict(repo, closed):
    repo.write("legacy/old.py")
    run = shell(repo, f"drift verify {closed}")
    assert (run.status, run.err) == (1, "")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it needs a full device")
def test_a_report_that_cannot_be_written_is_an_error_and_a_status_line_is_not(repo):
    run = shell(repo, "drift verify > /dev/full")
    assert run.status == 2
    assert run.err == "drift: Cannot write to standard output: No space left on device. Send it elsewhere.\n"
    assert shell(repo, "drift status > /dev/full && drift status >&-") == Run(0, "", "")


def test_a_deleted_current_folder_is_named(repo):
    run = shell(repo, "mkdir gone && cd gone && rmdir ../gone && drift verify")
    assert run.status == 2 and "current folder has been deleted" in run.err


@pytest.mark.parametrize(
    ("name", "command"),
    [(".agent/handoff.md", "verify"), (".drift.toml", "verify"), (".claude/settings.local.json", "install claude")],
)
def test_a_pipe_in_a_files_place_is_not_waited_for(repo, name, command):
    repo.write(name).unlink()
    os.mkfifo(repo.root / name)
    run = repo.drift(*command.split())
    assert run.status == 2 and "is a pipe that nothing writes to" in run.err


def test_a_pipe_with_a_slow_writer_is_read(repo):
    repo.write(".agent/reply.txt", reply())
    assert shell(repo, "drift verify --only recall --reply <(sleep 1; cat .agent/reply.txt)").status == 0


@pytest.mark.parametrize("made", ["mkdir .drift.toml", "ln -s moved.toml .drift.toml"])
def test_settings_that_cannot_be_read_are_not_taken_for_none(repo, made):
    run = shell(repo, f"{made} && drift verify")
    assert run.status == 2 and "Cannot read the settings file" in run.err


@pytest.mark.parametrize(("command", "status"), [("install claude", 2), ("uninstall", 0), ("doctor", 0)])
def test_a_settings_folder_that_links_to_itself(repo, command, status):
    (repo.root / ".claude").symlink_to(".claude")
    assert repo.drift(*command.split()).status == status


def test_a_folder_that_cannot_be_read_does_not_pass_unless_it_is_ignored(repo):
    is_root = os.geteuid() == 0
    verify = f"{UNPRIVILEGED if is_root else ''} drift verify --format json"
    repo.write("data/base/rows").parent.chmod(0)
    if shell(repo, verify.replace("drift verify --format json", "ls data/base")).status != 2:
        pytest.skip("this user reads any folder")
    run = shell(repo, verify)
    assert (run.status, run.subjects("scope", "unread")) == (2, ["data/base/"])
    repo.write(".drift.toml", 'ignore = ["data/", ".drift.toml"]')
    assert shell(repo, verify).status == 0
    (repo.root / "data/base").chmod(0o700)


def test_a_message_that_was_cut_off_does_not_cost_the_next(repo):
    agent = Claude(repo)
    agent.fire("UserPromptSubmit", prompt="Add cancelling.")
    words = repo.root / ".git/drift/agents/s1.words"
    words.write_bytes(words.read_bytes()[:30])
    agent.fire("UserPromptSubmit", prompt="Keep the old API.")
    assert "Keep the old API." in agent.compact().context


def test_an_init_that_fails_can_be_run_again(repo):
    (repo.root / ".agent/handoff.md").unlink()
    assert "git was not found" in repo.drift("init", env={"PATH": str(BIN)}).err
    assert repo.drift("init").status == 0
