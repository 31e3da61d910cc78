"""A failure anywhere in a test command fails it."""

import os

import pytest
from support import Repo

from handoff_drift.errors import DriftError
from handoff_drift.git.windows_bash import git_for_windows_bash
from handoff_drift.testing.bash import find_bash, swallows_failure
from handoff_drift.testing.process import run_command


def run(command, folder):
    return run_command(command, folder, os.environ, 60)


@pytest.mark.parametrize(
    "command",
    [
        "false | tail -20",
        "false 2>&1 | tee log",
        "(seq 100000; false) | head -1",
        "(seq 100000; false) | grep -q 1",
        "seq 9 | grep -q x",
        "false; true",
        "false\ntrue",
        "false && true\ntrue",
        "false && true; echo exit=$?",
        "! true\ntrue",
        "for n in 1 2; do test $n = 2; done",
        "cat <<END\na; b\nEND\nfalse && true  # why; not\ntrue",
        "false; test $? = 1\nfalse && true\ntrue",
        "false; status=$?; echo tidied; exit $status",
        "echo 'unclosed",
        "$env:CI=1; true",
    ],
)
def test_these_fail(tmp_path, command):
    assert not run(command, tmp_path).passed


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("[[ ab == a* ]] && source <(echo 'echo bash')", "bash"),
        ("seq 100000 | head -n 1", "1"),
        ("seq 100000 | grep -q 1 && echo found", "found"),
        ("echo a >a; printf 'a\\na\\n' | while read name; do head -1 $name; done", "a\na"),
        ("CI=1 printenv CI", "1"),
        ("false || echo caught", "caught"),
        ("sh -c 'exit 2'; test $? -eq 2 && echo expected", "expected"),
        ("echo 'a; b\nc'  # d; false", "a; b\nc"),
        ("cat <<END\na; b\nEND\necho c;", "a; b\nc"),
        ("mkdir a; cd a || exit\nbasename $PWD", "a"),
        ("if false; then echo a; else echo b; fi\ncase a in a) echo c;; esac", "b\nc"),
        ("echo a \\\n  b &&\n  find . -prune -exec echo c \\;", "a b\nc"),
        ("# first\n\necho a;\n\n# last", "a"),
    ],
)
def test_these_mean_what_they_mean_in_bash(tmp_path, command, output):
    done = run(command, tmp_path)
    assert (done.exit_status, done.output) == (0, output)


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("pytest && echo PASS || echo FAIL", True),
        ("pytest || echo 'oh; no'\nruff check", True),
        ("cd web; npm test || true  # flaky", True),
        ("pytest & wait", True),
        ("pytest || true; echo done", True),
        ("(pytest || true) | tail -3", True),
        ("if pytest; then echo ok; else echo FAIL; fi", True),
        ("bash -lc 'pytest | tail -3'", True),
        ("bash -c 'pytest || exit 1' | tail -3", False),
        ("if pytest; then echo ok; else echo FAIL; exit 1; fi", False),
        ("pkill app || true; pytest", False),
        ("pytest || { echo failed; exit 1; }", False),
        ("pytest || exit 1", False),
        ("app & pytest", False),
        ("grep -F 'a || echo b' run.sh", False),
    ],
)
def test_which_commands_swallow_a_failure(command, expected):
    assert swallows_failure(command) == expected


def test_no_other_shell_stands_in(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(DriftError, match="bash"):
        find_bash()


@pytest.mark.parametrize("place", ["cmd", "bin", "mingw64/bin"])
def test_on_windows_it_is_gits_bash_or_none(tmp_path, monkeypatch, place):
    disk = Repo(tmp_path)
    for program in (f"Programs/Git/{place}/git", "System32/bash", "System32/bash.exe"):
        disk.write(program).chmod(0o755)
    monkeypatch.setenv("PATH", os.pathsep.join([f"{tmp_path}/System32", f"{tmp_path}/Programs/Git/{place}"]))
    assert git_for_windows_bash() is None
    bash = disk.write("Programs/Git/bin/bash.exe")
    assert git_for_windows_bash() == str(bash)
