"""`--run-tests`."""

import os
import signal
import subprocess
import time

import pytest
from support import DRIFT

COMMAND = "sh tests/run.sh"
NEEDS_THE_FIX = "grep fixed src/billing.py || { echo not fixed yet; exit 1; }\n"


def task(repo, script, command=COMMAND):
    repo.write("src/billing.py", "fixed\n")
    repo.write("tests/run.sh", script)
    repo.handoff(done=["src/billing.py", "tests/"], test=command)


def codes(run):
    return [found["code"] for found in run.findings("tests")]


def snapshot(repo):
    files = {path: path.read_bytes() for path in repo.root.rglob("*") if path.is_file()}
    return files, repo.git("worktree", "list")


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(pid_file):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid_file.read_text().strip()], capture_output=True).stdout
    return state.strip()[:1] in (b"", b"Z")


def test_nothing_runs_without_the_option(repo):
    task(repo, "touch ran\n")
    assert repo.verify().check("tests")["status"] == "skipped"
    assert not (repo.root / "ran").exists()


def test_tests_that_pass_now_and_fail_at_the_base(repo):
    task(repo, NEEDS_THE_FIX)
    before = snapshot(repo)
    run = repo.verify("--run-tests", cwd="src")
    assert (run.status, codes(run)) == (0, ["passing"])
    assert COMMAND in run.err
    assert "not fixed yet" in repo.drift("verify", "--run-tests").out
    assert snapshot(repo) == before


def test_tests_that_pass_at_the_base_too(repo):
    task(repo, "true\n")
    run = repo.verify("--run-tests")
    assert (run.status, codes(run)) == (0, ["passing", "vacuous"])


def test_absolute_paths_lead_to_the_base_unless_only_the_project_has_them(repo):
    repo.write(".agent/venv/shell", '#!/bin/sh\nexec sh "$@"\n').chmod(0o755)
    task(repo, NEEDS_THE_FIX, f"cd {repo.root} && {repo.root}/.agent/venv/shell tests/run.sh")
    assert repo.verify("--run-tests").check("tests")["facts"]["base_exit_status"] == 1


def test_failing_tests_behind_a_swapped_command(repo):
    repo.handoff(test=COMMAND)
    repo.pin()
    task(repo, "seq 1000 2000; exit 4\n", command="pytest --version")
    run = repo.drift("verify", "--run-tests")
    assert run.status == 1 and "failing" in run.out and "exit status 4" in run.out
    assert "| 2000" in run.out and "| 1000" not in run.out


def test_changed_and_deleted_tests_are_edited(repo):
    repo.commit("web/cart.spec.ts")
    task(repo, NEEDS_THE_FIX)
    repo.write("tests/test_billing.py").chmod(0o755)
    (repo.root / "web/cart.spec.ts").unlink()
    assert repo.verify("--run-tests").subjects("tests", "edited") == ["tests/test_billing.py", "web/cart.spec.ts"]


def test_the_time_limit_ends_the_whole_process_group(repo, tmp_path):
    repo.write(".drift.toml", "test_timeout = 1\n")
    task(repo, f"trap '' TERM; sleep 100 & echo $! > {tmp_path}/pid; wait\n")
    (failing,) = repo.verify("--run-tests").findings("tests")
    assert failing["code"] == "failing" and "time limit" in failing["message"]
    wait_for(lambda: has_ended(tmp_path / "pid"))


@pytest.mark.parametrize("interrupt", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("first_line", ["", "grep fixed src/billing.py && exit\n"], ids=["now", "at the base"])
def test_an_interruption_leaves_nothing_behind(repo, tmp_path, interrupt, first_line):
    pid, scratch = tmp_path / "pid", tmp_path / "scratch"
    scratch.mkdir()
    task(repo, f"{first_line}sleep 100 & echo $! > {pid}; wait\n")
    before = snapshot(repo)
    drift = subprocess.Popen(
        [DRIFT, "verify", "--run-tests"],
        cwd=repo.root,
        env=os.environ | {"TMPDIR": str(scratch)},
        # A shell starts its background jobs with Ctrl-C ignored, and pytest may be one.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_for(lambda: pid.exists() and pid.read_text())
    drift.send_signal(interrupt)
    assert drift.wait(60) == 130
    wait_for(lambda: has_ended(pid))
    assert snapshot(repo) == before
    assert not list(scratch.iterdir())


def test_the_tests_may_clean_up_and_their_other_process_groups_end_too(repo, tmp_path):
    repo.write(".drift.toml", "test_timeout = 1\n")
    in_own_group = f"set -m; sleep 100 & echo $! > {tmp_path}/pid"
    task(repo, "", command=f"trap 'touch {tmp_path}/tidied' TERM; {in_own_group}; wait")
    assert codes(repo.verify("--run-tests")) == ["failing"]
    assert (tmp_path / "tidied").exists()
    wait_for(lambda: has_ended(tmp_path / "pid"))


OWN_TESTS = [
    "Refunds once. <!-- test: grep -q fixed src/billing.py -->",
    "Mails a receipt. <!-- test: true --> <!-- test: echo no mail; false -->",
    "Reads well.",
]


@pytest.mark.parametrize("command", ["true", "false", "TBD"])
def test_a_criterions_own_test_is_met_or_unmet(repo, command):
    repo.write("src/billing.py", "fixed\n")
    repo.handoff(criteria=OWN_TESTS, done=["src/billing.py"])
    repo.write(".agent/handoff.md", repo.read(".agent/handoff.md").replace("`pytest -q`", command))
    assert repo.verify().status == 0
    run = repo.verify("--run-tests")
    assert (run.status, run.subjects("tests", "met")) == (1, ["Refunds once."])
    [unmet] = run.findings("tests", "unmet")
    assert (unmet["subject"], unmet["output"]) == ("Mails a receipt.", "no mail")


@pytest.mark.parametrize("comment", ["", " <!-- test: true -->"])
def test_a_criterions_own_test_is_pinned_with_it(repo, comment):
    repo.handoff(criteria=["Refunds once. <!-- test: false -->"], test="true")
    repo.pin()
    repo.handoff(criteria=[f"Refunds once.{comment}"], test="true")
    run = repo.verify("--run-tests")
    assert run.subjects("tests", "unmet") == ["Refunds once."]
    assert run.subjects("handoff", "amended") == ["false"]


@pytest.mark.parametrize("ending", ["&& echo PASS || echo FAIL", "|| true", "& wait"])
def test_a_command_that_swallows_its_failure_is_no_pass(repo, ending):
    task(repo, "exit 1", f"{COMMAND} {ending}")
    run = repo.verify("--run-tests")
    assert (run.status, codes(run)) == (2, ["untried"])


def test_a_criterion_is_not_met_by_a_test_that_cannot_fail(repo):
    repo.handoff(criteria=["It refunds. <!-- test: false || echo no -->"], test="true")
    run = repo.verify("--run-tests")
    assert run.status == 2 and "met" not in codes(run)


def test_a_failure_at_the_base_shows_that_the_command_can_fail(repo):
    task(repo, NEEDS_THE_FIX, f"{COMMAND}; rm scratch || true")
    assert codes(repo.verify("--run-tests")) == ["passing"]
