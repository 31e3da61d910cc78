"""Globs match as the lines of a .gitignore do."""

import random
import subprocess

import pytest

from handoff_drift.paths.match import Glob, written_glob
from handoff_drift.paths.search import GlobSearch, selected_by

NAMES = ["a", "ab", "abc.py", "b.py", "cab", "src", ".env", "a.b.sql"]
PARTS = [*NAMES, "*", "**", "*.py", "a*", "*ab*", "?b", "[ab].py", "[!a]*", "a*c*y", "*.*.sql"]


def some_paths(chance):
    """No file is also a folder."""
    paths = {"/".join(chance.choices(NAMES, k=chance.randint(1, 4))) for _ in range(200)}
    return sorted(path for path in paths if not any(other.startswith(f"{path}/") for other in paths))


def some_glob(chance):
    middle = "/".join(chance.choices(PARTS, k=chance.randint(1, 3)))
    return chance.choice(["", "", "/"]) + middle + chance.choice(["", "", "/"])


@pytest.mark.parametrize("seed", range(3))
def test_a_glob_covers_what_git_would_ignore(folder, seed):
    chance = random.Random(seed)
    folder.git("init", "-q")
    paths = some_paths(chance)
    search = GlobSearch(paths)
    for glob in (some_glob(chance) for _ in range(60)):
        folder.write(".gitignore", glob)
        asked = ["git", "check-ignore", "--stdin"]
        ignored = subprocess.run(asked, cwd=folder.root, input="\n".join(paths), capture_output=True, text=True)
        assert [path for path in paths if Glob(glob).covers(path)] == ignored.stdout.split(), glob
        assert search.matching(glob) == ignored.stdout.split(), glob


@pytest.mark.parametrize("glob", ["*a" * 40 + "*b", "*a?" * 40 + "*b", "**/a/" * 40 + "b", "[" * 500, "", "/"])
def test_a_glob_that_makes_a_regex_backtrack_simply_fails(glob):
    assert not Glob(glob).covers("a" * 250)
    assert not Glob(glob).covers("/".join("a" * 120))


@pytest.mark.parametrize(
    ("written", "anywhere", "covered"),
    [
        ("app/[id]", False, ["app/[id]/page.tsx"]),
        ("app/[id]/*.tsx", False, ["app/[id]/page.tsx"]),
        ("lib/", False, ["lib"]),
        ("lib/", True, ["lib", "web/lib/a.js"]),
    ],
)
def test_a_path_from_prose(written, anywhere, covered):
    search = GlobSearch(["app/[id]/page.tsx", "app/i/page.tsx", "lib", "web/lib/a.js"])
    assert search.matching(written_glob(written, anywhere)) == covered


def test_a_backslash_makes_a_wildcard_plain():
    assert selected_by([r"app/\[id\]/", r"\!a\*"], ["app/[id]/x", "app/i/x", "!a*", "!ab"]) == {"app/[id]/x", "!a*"}


def test_a_list_of_globs_has_braces_and_exceptions():
    paths = ["go.sum", "web/yarn.lock", "keep.lock", "a.py", "x/a.py"]
    assert selected_by(["*.{lock,sum}", "!keep.lock", "./a.py"], paths) == {"go.sum", "web/yarn.lock", "a.py"}


@pytest.mark.parametrize("form", ["gen_{}_*.py", "*_{}_x.py", "*n_{}_*", "src/**/gen_{}_?.py"])
def test_many_globs_each_try_only_a_few_paths(form, monkeypatch):
    tried = []
    monkeypatch.setattr(Glob, "covers", lambda _, path: tried.append(path) or True)
    search = GlobSearch(f"src/part{number % 7}/gen_{number}_x.py" for number in range(2000))
    for number in range(100, 300):
        search.matching(form.format(number))
    assert 200 <= len(tried) < 1000
