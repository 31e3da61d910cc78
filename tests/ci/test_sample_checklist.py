"""The checklist in docs/ci.md is real output. With UPDATE_DOCS=1, this test rewrites it."""

import os

from pulls import BILLING, Pull
from support import CONSTRAINTS, CRITERIA, PROJECT

PAGE = PROJECT / "docs/ci.md"
START = "\n---\n\n"


def test_the_sample_is_what_the_action_writes(tmp_path, monkeypatch):
    # With fixed dates and contents, the commits get the same names on every run.
    for who in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{who}_DATE", "2026-01-01T00:00:00Z")
    monkeypatch.setattr(os, "urandom", bytes)
    pull = Pull(tmp_path / "author")
    pull.write(".git/info/exclude", ".agent/\n")
    terms = {"constraints": [*CONSTRAINTS, "Don't push."], "test": "sh tests/run.sh"}
    first = f"{CRITERIA[0]} <!-- test: grep -q ends_at {BILLING} -->"
    pull.handoff(criteria=[first, CRITERIA[1]], **terms)
    pull.pin()
    pull.handoff(criteria=[first, CRITERIA[1].replace("200", "900")], done=[BILLING, "tests/"], **terms)
    pull.write("tests/run.sh", f"grep -q ends_at {BILLING}\n")
    for path in (BILLING, "src/auth.py", "tests/test_billing.py"):
        pull.write(path, "ends_at = 1\n")
    pull.commit()
    checklist = pull.open(body=pull.drift("verify", "--format", "markdown").out).action(run_tests="true").checklist
    manual, _, sample = PAGE.read_text("utf-8").partition(START)
    if os.environ.get("UPDATE_DOCS"):
        PAGE.write_text(manual + START + checklist, "utf-8")
    else:
        assert sample == checklist
