"""`--output` replaces an earlier report, and nothing else."""

import pytest
from support import FIXTURES, reply

from handoff_drift.render import FORMATS


@pytest.mark.parametrize("format", FORMATS)
def test_a_report_in_any_format_may_be_replaced(repo, format):
    repo.write("src/auth.py")
    assert repo.drift("verify", "--format", format, "--output", "report").status == 1
    assert repo.drift("verify", "--format", "json", "--output", "report").status == 1
    assert '"schema_version"' in repo.read("report")


OLD_REPORTS = [
    (FIXTURES / "stored/0.1.0/checklist.md").read_text("utf-8"),
    "FAIL  3 errors, 2 of 7 checks ran\n\n  fail    recall   2 of 4 items repeated word for word\n",
]


@pytest.mark.parametrize("content", ["", *OLD_REPORTS], ids=["empty", "checklist", "text"])
def test_an_empty_scratch_file_or_an_older_releases_report_may_be_replaced(repo, content):
    repo.write(".agent/pr.md", content)
    assert repo.drift("verify", "--output", ".agent/pr.md").status == 0
    assert repo.read(".agent/pr.md").startswith("PASS")


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("src/billing.py", "precious\n"),
        ("notes.txt", "PASS the salt\n"),
        (".agent/pr.md", "Closes a ticket.\n\n## drift: ✅ PASS\n"),
        (".agent/pr.md", "## drift: ✅ PASS\n\n<details>\n</details>\n\nMy words for the reviewer.\n"),
        ("data.json", '{"schema_version": 3, "rows": []}'),
        ("logo.png", b"\x89PNG\xff"),
        ("src/__init__.py", ""),
    ],
)
def test_other_files_are_kept_and_no_test_runs_first(repo, path, content):
    repo.commit("src/__init__.py")
    repo.handoff(test="touch ran; false")
    file = repo.write(path, content)
    before = file.read_bytes()
    run = repo.drift("verify", "--run-tests", "--output", path)
    assert run.status == 2 and "not a drift report" in run.err and "running" not in run.err
    assert file.read_bytes() == before


def test_a_link_to_the_users_work_is_not_written_through(repo):
    (repo.root / "report.txt").symlink_to("src/billing.py")
    assert repo.drift("verify", "--output", "report.txt").status == 2


def test_an_input_is_kept(repo):
    repo.write(".agent/reply.txt", reply())
    run = repo.drift("verify", "--reply", ".agent/reply.txt", "--output", ".agent/reply.txt")
    assert run.status == 2 and repo.read(".agent/reply.txt") == reply()
