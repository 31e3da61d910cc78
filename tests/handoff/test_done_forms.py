"""The ways to write a path in Done."""

import pytest
from support import handoff

from handoff_drift.handoff.parse import parse_handoff
from handoff_drift.task.changes.listings import listings

A, B = "src/a.py", "src/b.py"


def listed(section):
    source = handoff(done=["@"]).replace("- @", section)
    return [entry.path for entry in listings(parse_handoff(source, ".agent/handoff.md"), "/shop") if entry.certain]


@pytest.mark.parametrize(
    "entry",
    [
        "src/a.py",
        "src/a.py.",
        "`src/a.py`: sets the end date",
        "**src/a.py** — new",
        "**`src/a.py`**: new",
        "**src/a.py:** new",
        "src/a.py:12",
        "`src/a.py:12-30` reason",
        "`src/a.py`:12 reason",
        "`src/a.py#L3-L9`",
        "`src/a.py::cancel`",
        "./src/a.py",
        "src\\a.py",
        "`.\\src\\a.py`",
        "/shop/src/a.py",
        "[src/a.py](../src/a.py)",
        "[the module](src/a.py#L4)",
        "[a.py](file:///shop/src/a.py)",
        "[`src/a.py`](https://example.com/blob/main/src/a.py)",
        "[x] src/a.py (new)",
        "✅ src/a.py",
        '"src/a.py"',
        "Added `cancel()` to `src/a.py`",
        "Modified: src/a.py",
        "Cancel logic (`src/a.py`)",
        "Upgraded Next.js in src/a.py",
        "`src/a.py`: now calls `src/b.py`",
        "`src/a.py` - same shape as src/b.py",
        "`src/a.py` (see `src/b.py`)",
        "`src/a.py`, because `src/b.py` needs it",
        "`src/a.py`, like `src/b.py`",
        "`src/a.py`: added a retry; removed the `src/b.py` import",
        "Updated `src/a.py` to use `src/b.py`",
        "Updated `src/a.py` to fix `src/b.py`",
        "`src/a.py`\n  - Why: `src/b.py` needs it",
        "`src/a.py`\n- `src/b.py`: reverted",
        "`src/a.py`\n- Did not touch `src/b.py`",
        "`src/a.py`\n- Ran `pytest tests/test_a.py`",
        "Zmieniono `src/a.py`, bo `src/b.py` tego wymaga",
        "Изменён `src/a.py` — нужен для `src/b.py`",
        "`src/a.py`：修改了 `src/b.py` 的调用",
    ],
)
def test_an_entry_about_one_file(entry):
    assert listed(f"- {entry}") == [A]


@pytest.mark.parametrize(
    "section",
    [
        "- `src/a.py`, `src/b.py`: both",
        "- src/a.py and src/b.py",
        "- `src/a.py` → `src/b.py`",
        "- src/a.py -> src/b.py (renamed)",
        "- `src/a.py → src/b.py`",
        "- Renamed `src/a.py` to `src/b.py`",
        "- `src/{a,b}.py`",
        "- `src/a.py` (new), `src/b.py` (edited)",
        "- Fixed the date in `src/a.py` and added a check in `src/b.py`",
        "- Added `src/a.py`. Updated `src/b.py`.",
        "- `src/a.py`: one; `src/b.py`: two",
        "- Dodano `src/a.py` oraz `src/b.py`",
        "- Billing:\n  - `src/a.py`\n  - `src/b.py`",
        "1. src/a.py\n2. src/b.py",
        "src/a.py\nsrc/b.py",
        "```\nM src/a.py\nA src/b.py\n```",
        "| File | Why |\n|---|---|\n| `src/a.py` | for `src/c.py` |\n| src/b.py | new |",
        "| What | Path |\n|---|---|\n| Like `src/c.py` | `src/a.py`<br>`src/b.py` |",
    ],
)
def test_a_section_about_two_files(section):
    assert listed(section) == [A, B]


@pytest.mark.parametrize(
    "path",
    [
        "docs/My Notes.md",
        "app/[id]/page.tsx",
        "app/(shop)/[...slug]/page.tsx",
        "routes/$id.tsx",
        "routes/+page.svelte",
        "src/__init__.py",
        "__init__.py",
        "док/файл.py",
        "文档/说明.md",
        "Makefile",
        ".gitignore",
        ".github/workflows/ci.yml",
        "src/",
        "src/**/*.py",
    ],
)
@pytest.mark.parametrize("mark", ["", "`"])
def test_a_path_is_kept_as_it_is(path, mark):
    assert listed(f"- {mark}{path}{mark}: reason") == [path]


@pytest.mark.parametrize("entry", ["None yet", "Handles read/write errors", "`POST /cancel` works", "Bumped to 1.2.3"])
def test_an_entry_about_no_file(entry):
    assert listed(f"- {entry}") == []


def test_a_label_does_not_list_the_folder_of_its_name():
    assert [entry.path for entry in parse_handoff(handoff(done=["tests: `tests/a.py`"]), "h.md").done] == ["tests/a.py"]


@pytest.mark.parametrize(
    "entry",
    [
        "Read `src/b.py` to understand the flow",
        "Verified that `src/b.py` needs no change",
        "[ ] `src/b.py`: not started",
        "Nothing yet in `src/b.py`.",
        "`src/b.py` не менял.",
        "Przejrzano `src/b.py`, bez zmian.",
    ],
)
def test_a_file_that_was_only_looked_at(entry):
    assert listed(f"- {entry}") == []


@pytest.mark.parametrize(
    "entry",
    [
        "Fixed `src/a.py`. Also updated `src/b.py`.",
        "Added `src/a.py` with tests in `src/b.py`",
        "Added `run()` to `src/a.py` and wired it into `src/b.py`",
    ],
)
def test_a_sentence_about_two_files(entry):
    assert listed(f"- {entry}") == [A, B]


@pytest.mark.parametrize(
    "entry",
    [
        "Ran the whole suite in `tests/`: all green",
        "Explored `src/` to find the handler",
        "Poked around in `src/**/*.py`",
        "Looked through `src/b.py` and `src/c.py`",
        "Used `src/b.py` to fill the database",
        "Took the pattern from `src/b.py`",
        "Traced the bug to `src/b.py`",
        "Reviewed the change to `src/b.py`",
        "Did not update `src/b.py`",
        "Left `src/b.py` as it was",
        "Tests in `tests/` pass",
        "`tests/`: all 12 tests pass",
        "`src/b.py` is unchanged",
        "`src/b.py` (unchanged)",
        "`src/b.py`: read for context",
        "`src/b.py` — reviewed, no changes needed",
        "`src/b.py`: reverted",
        "Read: `src/b.py`",
        "Explored `legacy`",
        "Files read:\n  - `src/b.py`",
        "Изучил `src/b.py`",
    ],
)
def test_a_mention_approves_nothing_not_even_as_a_guess(entry):
    named = [found.path for found in parse_handoff(handoff(done=[entry]), "h.md").done]
    assert not [path for path in named if path.startswith(("src", "tests", "legacy"))]


@pytest.mark.parametrize(
    "entry",
    [
        "Read the spec and updated `src/a.py`",
        "Read `src/b.py` and fixed `src/a.py`",
        "Found and fixed a leak in `src/a.py`",
        "Removed dead code from `src/a.py`",
        "Simplified `src/a.py`",
        "`src/a.py`: read the port from the config",
        "`src/a.py`: run the migration at start-up",
        "`src/a.py`: unchanged API, faster body",
        "`src/a.py`: added a guard, tests pass",
        "`src/a.py`: fails early on a bad id",
        "Test runner: `src/a.py`",
        "Search box (`src/a.py`)",
    ],
)
def test_a_change_that_sounds_like_a_mention(entry):
    assert listed(f"- {entry}") == [A]


@pytest.mark.parametrize(
    "entry",
    ["`src/a.py`: renamed from `src/b.py`", "`src/a.py` (moved from `src/b.py`)", "`src/a.py`, renamed to src/b.py"],
)
def test_a_rename_lists_both_names(entry):
    assert sorted(set(listed(f"- {entry}"))) == [A, B]


def test_a_folder_is_listed_where_the_entry_says_that_it_changed():
    assert listed("- Reformatted everything in `src/`") == ["src/"]


@pytest.mark.parametrize(
    ("deed", "paths"),
    [
        ("cut down with", [A]),
        ("generated from", [A]),
        ("built by", [A]),
        ("replaced with", [A, B]),
        ("removed the guard from", [A, B]),
    ],
)
def test_a_tool_or_a_source_is_not_listed(deed, paths):
    assert listed(f"- Added `{A}`, {deed} `{B}`") == paths
