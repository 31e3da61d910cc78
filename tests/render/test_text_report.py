"""What the terminal report says first, and how much room it takes."""

import random

from support import CRITERIA, reply

from handoff_drift.checks.codes import Code
from handoff_drift.checks.report import Finding
from handoff_drift.render.folders import FolderRow, by_folder


def test_the_first_line_names_what_was_found_and_failures_come_first(repo):
    repo.write("src/auth.py")
    lines = repo.drift("verify", "--reply", "-", "--base", "HEAD", stdin=reply()).out.splitlines()
    assert lines[0] == "FAIL  1 unlisted"
    assert lines[2].split()[:2] == ["fail", "scope"]
    assert lines[3].split()[:2] == ["unlisted", "src/auth.py"]


def test_the_first_line_counts_each_kind(repo):
    wrong = reply(criteria=[CRITERIA[0], CRITERIA[1].replace("200", "500")], constraints=[], rejected=[])
    run = repo.drift("verify", "--reply", "-", "--only", "recall", stdin=wrong)
    assert run.out.startswith("FAIL  1 altered, 2 missing\n")


def test_a_pass_says_which_criteria_nothing_checked(repo):
    repo.handoff(criteria=[*CRITERIA, "It refunds once. <!-- test: true -->"])
    out = " ".join(repo.drift("verify").out.split())
    assert out.startswith("PASS")
    assert "2 criteria have no test. 1 criterion has a test that --run-tests would run." in out


def test_many_files_are_shown_by_folder(repo):
    for number in range(40):
        repo.write(f"gen/api/model{number:02}.py")
    repo.write("src/auth.py")
    out = " ".join(repo.drift("verify").out.split())
    assert "unlisted gen/api/ (40 files)" in out and "model00.py" in out and "and 28 more" in out
    assert "unlisted src/auth.py" in out and "model39.py" not in out


def test_grouping_by_folder_loses_no_finding():
    rng = random.Random(1)
    for _ in range(200):
        paths = {"/".join(rng.choices("abcd", k=rng.randint(1, 5))) + ".py" for _ in range(rng.randint(1, 60))}
        findings = [Finding(rng.choice([Code.UNLISTED, Code.PROTECTED]), "error", p, "changed", p) for p in paths]
        shown = []
        for row in by_folder(findings):
            if isinstance(row, FolderRow):
                assert len({finding.code for finding in row.findings}) == 1
                shown += [row.folder + name for name in row.names]
            else:
                shown.append(row.subject)
        assert sorted(shown) == sorted(paths)
