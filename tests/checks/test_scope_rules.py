"""The scope check as a function: Done and the changed files in, findings out."""

import msgspec
import pytest
from msgspec.structs import replace
from support import FIXTURES

from handoff_drift.checks.evidence import Evidence
from handoff_drift.checks.report import Finding, Result
from handoff_drift.checks.scope import check
from handoff_drift.git.change import Base, FileChange
from handoff_drift.handoff.handoff import DonePath, Handoff, Item
from handoff_drift.task.bans import task_bans
from handoff_drift.task.changes.changes import Changes, covered_paths
from handoff_drift.task.pin.pin import Pin
from handoff_drift.task.settings import Settings
from handoff_drift.task.task import Task

BASE = Base("0123456789", "merge base with main")
RULE = Item("constraint", 4, "Do not touch `db/`.")


def changes(changed, done=(), base=BASE, **more):
    files = [FileChange(path, "changed", None) if isinstance(path, str) else path for path in changed]
    listings = [DonePath(path, 10 + at, True) if isinstance(path, str) else path for at, path in enumerate(done)]
    return Changes(base, files, listings, **more)


def scope(changed, done=(), settings=None, partial=False, **more):
    """`done=None` is a handoff with no Done section."""
    settings = settings or Settings()
    rules = task_bans([RULE], settings, "/nowhere", "h.md")
    task = Task(Handoff("h.md", done=None if done is None else ()), settings, [RULE], "", rules)
    return check(Evidence(task=task, changes=changes(changed, done or (), **more), partial=partial))


def codes(result):
    return {found.subject: found.code for found in result.findings}


def files(number):
    return [f"src/{at}.py" for at in range(number)]


@pytest.mark.parametrize(
    ("written", "listed"),
    [
        ("src/a.py", ["src/a.py"]),
        ("src/", ["src/a.py", "src/deep/b.py"]),
        ("src", ["src/a.py", "src/deep/b.py"]),
        ("src/*.py", ["src/a.py"]),
        ("src/**/*.py", ["src/a.py", "src/deep/b.py"]),
        ("*.tsx", ["app/[id]/page.tsx", "app/i/page.tsx"]),
        ("app/[id]/*.tsx", ["app/[id]/page.tsx"]),
        ("b.py", ["src/deep/b.py"]),
        ("deep/b.py", ["src/deep/b.py"]),
        ("@src/a.py", ["src/a.py"]),
        ("@/deep/b.py", ["src/deep/b.py"]),
        ("src2/é.py", ["src2/e\u0301.py"]),
        ("eep/b.py", []),
        ("page.tsx", []),
        *((nothing, []) for nothing in (".", "./", "*", "**", "**/*", "*.*")),
    ],
)
def test_what_a_done_path_lists(written, listed):
    changed = ["src/a.py", "src/deep/b.py", "src2/e\u0301.py", "app/[id]/page.tsx", "app/i/page.tsx"]
    assert [path for path, code in codes(scope(changed, [written])).items() if code == "listed"] == listed
    assert covered_paths(changes(changed, [written])) == set(listed)


def test_each_finding_in_full():
    changed = ["a.py", FileChange("b.py", "deleted", None), "db/x.sql", "uv.lock", "api/y.py"]
    result = scope(changed, ["a.py", "c.py", "db/x.sql"], Settings(ignore=["*.lock"], protect=["api/"]))
    assert result.findings == [
        Finding("listed", "ok", "a.py", "changed, and in Done", "a.py"),
        Finding("unlisted", "error", "b.py", "deleted, but not in Done", "b.py"),
        Finding(
            "protected", "error", "db/x.sql", f"changed, against the rule: {RULE.text}", "db/x.sql", related="h.md:4"
        ),
        Finding("ignored", "ok", "uv.lock", "matches the `ignore` setting", "uv.lock"),
        Finding("protected", "error", "api/y.py", 'changed, against the rule: protect = ["api/"]', "api/y.py"),
        Finding("untouched", "error", "c.py", "in Done, but not changed", "h.md", 11),
    ]
    assert (result.summary, result.skipped) == (
        "5 files changed since 0123456 (merge base with main), 1 ignored",
        False,
    )


@pytest.mark.parametrize(
    ("done", "more", "message"),
    [
        ("a.py", {"namesakes": frozenset({"a.py"})}, "the name fits more than src/a.py; give the whole path"),
        ("src/A.py", {}, "the changed file is spelled src/a.py"),
        ("b.py", {"excused": frozenset({"b.py"})}, "not changed since the pin"),
        ("b.py", {"base": replace(BASE, guessed=True)}, "not changed; if it was committed earlier, give --base"),
    ],
)
def test_untouched_says_why(done, more, message):
    assert scope(["src/a.py"], [done], **more).findings[-1].message == f"in Done, but {message}"


def test_what_is_never_untouched():
    spaced = [DonePath("My Notes.md", 3, False), DonePath("Notes.md", 3, True)]
    done = ["*", DonePath("maybe", 2, False), "docs/h.md", "h.md", *spaced]
    assert codes(scope(["My Notes.md"], done, exempt=frozenset({"docs/h.md"}))) == {"My Notes.md": "listed"}


def test_a_folder_over_many_files_is_broad():
    assert "src/" not in codes(scope(files(5), ["src/"]))
    assert "src/" not in codes(scope(files(6), ["src/", "src/0.py"]))
    message = f"covers 6 changed files: {', '.join(files(6))}"
    assert scope(files(6), ["src/"]).findings[-1] == Finding("broad", "warning", "src/", message, "h.md", 10)


def test_a_partial_change_may_leave_work_out():
    assert codes(scope(["a.py"], ["b.py"], partial=True)) == {"a.py": "unlisted"}


def test_lost_work_is_named():
    changed = ["a.py", FileChange("mine.py", "reset", None)]
    assert scope(changed).findings[1].message.startswith("its uncommitted work from before the pin is gone")


def test_no_done_section_is_skipped_unless_a_protected_file_changed():
    result = scope(["a.py"], None)
    assert (result.skipped, result.findings) == (True, [])
    assert (
        result.summary == "the handoff has no Done section; 1 file changed since 0123456 (merge base with main): a.py"
    )
    result = scope(["a.py", "db/x.sql"], None)
    assert (result.skipped, codes(result)) == (False, {"db/x.sql": "protected"})


def test_outside_git():
    evidence = Evidence(task=Task(Handoff("h.md"), Settings(), [], ""))
    assert check(evidence) == Result("not in a git repository", skipped=True)


def test_the_summary_and_facts_say_what_was_examined():
    result = scope(["a.py"], base=Base(None, "no commit"), excused=frozenset({"mine.py"}))
    assert result.summary == "1 file changed (no commit), 1 dirty before the pin"
    assert result.facts == {"base": None, "base_reason": "no commit", "changed": ["a.py"]}


@pytest.mark.parametrize(("number", "rest"), [(30, ""), (32, " and 2 more")])
def test_a_skipped_check_shows_thirty_files(number, rest):
    assert scope(files(number), None).summary.endswith(f": {', '.join(files(30))}{rest}")


def test_unanchored():
    message = "earlier commits were not examined; if the task began before, give --base"
    findings = scope([], base=replace(BASE, unanchored=True)).findings
    assert findings == [Finding("unanchored", "warning", "history up to 0123456", message)]


def test_a_pin_needs_done_and_excuses_what_it_listed():
    pin = replace(msgspec.json.decode((FIXTURES / "stored/pin-format-1.json").read_bytes(), type=Pin), done=["b.py"])
    task = Task(Handoff("h.md"), Settings(), [], "", pin=pin, needs_done=True)
    assert codes(check(Evidence(task=task, changes=changes(["a.py"], ["b.py"])))) == {"a.py": "unlisted"}


def test_a_listed_name_with_spaces_is_not_untouched():
    assert codes(scope(["my docs/a.md"], ["my docs/"])) == {"my docs/a.md": "listed"}
