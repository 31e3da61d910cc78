"""Paths that a ban names in plain words, or without marks."""

import pytest

from handoff_drift.bans.ban import Effect
from handoff_drift.bans.match import edit_breaches
from handoff_drift.bans.origin import Origin
from handoff_drift.bans.read import read_bans


@pytest.fixture
def origin(tmp_path):
    for folder in ("db/migrations", "src/api", "legacy"):
        (tmp_path / folder).mkdir(parents=True)
    return Origin(str(tmp_path), "h.md", is_handoff=True)


def stops(bans, path):
    return bool(list(edit_breaches(bans, path, Effect.CHANGE)))


@pytest.mark.parametrize(
    ("rule", "banned", "free"),
    [
        ("Only touch src/api.", "src/b.py", "src/api/a.py"),
        ("Existing migrations in db/migrations must not be edited.", "db/migrations/1.sql", "db/seed.py"),
        ("Don't touch anything in legacy", "legacy/a.py", "src/a.py"),
        ("no changes to legacy please", "legacy/a.py", "src/a.py"),
        ("Do not edit `dev.db`.", "dev.db", "dev.py"),
        ("Leave server.key alone.", "certs/server.key", "server.py"),
        ("Don't touch the README.", "README.md", "src/a.py"),
        ("do not update the changelog", "CHANGES.rst", "README.md"),
        ("Do not modify `a.py` or the CI config.", ".github/workflows/test.yml", ".github/CODEOWNERS"),
        ("Never touch .env files.", "web/.env.local", ".env.example"),
        ("`tests/test_a.py` must still pass unmodified.", "tests/test_a.py", "tests/test_b.py"),
        ("Existing tests pass unchanged.", "tests/test_a.py", "src/a.py"),
        ("All existing tests must pass without modification.", "test/a.js", "index.js"),
        ("Do not modify the tests.", "src/a.spec.ts", "src/a.ts"),
        ("All changes must be confined to src/api.", "src/b.py", "src/api/a.py"),
        ("Out of scope: `src/auth/`", "src/auth/a.py", "src/a.py"),
        ("`a.py` and `b.py` are out of scope.", "a.py", "c.py"),
    ],
)
def test_what_it_covers(origin, rule, banned, free):
    bans = read_bans(rule, origin)
    assert stops(bans, banned) and not stops(bans, free)


def test_a_bare_path_under_out_of_scope(origin):
    assert stops(read_bans("`src/a.py`", origin, "Out of scope"), "src/a.py")
    assert read_bans("Dark mode in `src/a.py`", origin, "Out of scope") == []


@pytest.mark.parametrize(
    "rule", ["Only change input/output.", "Do not break CI.", "`a.json` passes unchanged through the parser."]
)
def test_words_that_only_look_like_it(origin, rule):
    assert read_bans(rule, origin) == []
