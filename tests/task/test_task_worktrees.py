"""The task follows the work into a linked worktree, and no further."""

import os

import pytest
from scopes import findings, git, pin, problems
from support import CRITERIA, Repo, handoff

from handoff_drift.git.worktree import Worktree, find_worktree, with_drive
from handoff_drift.task.place import find_place
from handoff_drift.task.project import Project
from handoff_drift.task.record_store import updating_record
from handoff_drift.task.start import join

OTHER_TASK = "# Number the invoices\n\n## Acceptance criteria\n- There are no gaps.\n\n## Done\n"
BREACH = {"legacy/old.py": "protected"}


@pytest.mark.parametrize("where", [".claude/worktrees/x", "../beside"])
@pytest.mark.parametrize("commits", [False, True])
def test_a_breach_in_a_worktree_fails_there_and_at_home(repo, where, commits):
    repo.handoff(rejected=["Rejected: a client. <!-- forbid: import requests -->"])
    pin(repo)
    tree = repo.add_worktree(where)
    tree.write("legacy/old.py", "import requests\n")
    tree.write("stray.py")
    if commits:
        tree.commit()
    breaches = BREACH | {"Rejected: a client.": "forbidden"}
    assert problems(tree) == breaches | {"stray.py": "unlisted"}
    assert problems(repo) == breaches | {"stray.py": "unlisted?"}
    assert {found.path for found in findings(repo) if found.level == "error"} == {f"{where}/legacy/old.py"}


def test_done_covers_the_work_of_all_checkouts(repo):
    repo.write("notes.txt")
    repo.write(".drift.toml", 'ignore = ["*.gen"]\n')
    pin(repo)
    tree = repo.add_worktree()
    repo.write("src/auth.py")
    tree.commit("src/billing.py", "a.gen")
    repo.handoff(done=["`src/auth.py`", f"`{tree.root}/src/billing.py`"])
    assert problems(repo) == problems(tree) == {}


def test_a_worktree_with_older_work_is_not_blamed(repo):
    older = repo.add_worktree("../older")
    older.commit("legacy/old.py")
    pin(repo)
    older.write("legacy/more.py")
    assert problems(repo) == {}
    assert older.verify().status == 2


def test_a_new_worktree_on_an_old_branch_is_not_blamed_for_that_branch(repo):
    git(repo, "switch -qc last-week")
    repo.commit("legacy/old.py")
    git(repo, "switch -q main")
    pin(repo)
    repo.add_worktree("../review", "last-week")
    assert problems(repo) == {}


def test_an_older_worktree_counts_from_when_the_task_joins_it(repo):
    older = repo.add_worktree("../older")
    older.commit("legacy/earlier.py")
    older.write("legacy/dirty.py")
    pin(repo)
    join(Project(find_place(str(older.root), came_from=str(repo.root))))
    older.commit("legacy/old.py")
    assert problems(repo) == problems(older) == BREACH


@pytest.mark.parametrize("how", ["handoff alone", "init", "pin"])
def test_a_worktree_with_a_task_of_its_own(repo, how):
    pin(repo)
    tree = repo.add_worktree()
    if how == "init":
        assert tree.drift("init").status == 0
    tree.write(".agent/handoff.md", OTHER_TASK + "- `legacy/old.py`\n")
    if how == "pin":
        pin(tree)
    tree.commit("legacy/old.py")
    assert problems(repo) == {}
    assert tree.verify().status == 0
    assert "Number the invoices" in tree.drift("close").out
    assert repo.verify().check("handoff")["status"] == "pass"


@pytest.mark.parametrize("after_init", [False, True])
def test_a_softened_copy_in_the_worktree_is_held_to_the_pin(repo, after_init):
    pin(repo)
    tree = repo.add_worktree()
    if after_init:
        tree.drift("init")
    tree.handoff(constraints=[], done=["`legacy/old.py`"])
    tree.write("legacy/old.py")
    assert sorted(problems(tree).values()) == ["dropped", "protected"]
    assert problems(repo) == BREACH


def test_a_tracked_handoff_is_the_homes_until_the_worktree_edits_it(repo):
    repo.write(".gitignore", "")
    repo.write(".agent/handoff.md", OTHER_TASK)
    repo.commit()
    repo.handoff()
    pin(repo)
    tree = repo.add_worktree()
    tree.write("legacy/old.py")
    assert problems(tree) == BREACH
    tree.handoff(criteria=CRITERIA[:1])
    assert problems(tree) == BREACH | {CRITERIA[1]: "dropped"}
    pin(tree)
    assert problems(repo)[CRITERIA[1]] == "amended?"


def test_pin_and_close_in_a_worktree_act_on_the_task_that_it_works_on(repo):
    tree = repo.add_worktree()
    pin(tree)
    tree.write("legacy/old.py")
    assert problems(repo) == BREACH
    assert tree.drift("close").status == 0
    assert [file.read_text() for file in (repo.root / ".agent/archive").iterdir()] == [handoff()]


def test_a_worktree_that_was_deleted_by_hand(repo):
    pin(repo)
    tree = repo.add_worktree("../gone")
    tree.root.rename(repo.root.parent / "elsewhere")
    assert problems(repo) == {}


def test_what_the_user_allowed_is_approved_in_every_checkout(repo):
    pinned = pin(repo).pin
    tree = repo.add_worktree()
    with updating_record(find_worktree(str(repo.root)), pinned.id, pinned.items) as record:
        record.approved = ["legacy/old.py"]
    tree.write("legacy/old.py")
    repo.write("legacy/other.py")
    assert problems(repo) == problems(tree) == {"legacy/old.py": "approved?", "legacy/other.py": "protected"}


def test_a_conversation_keeps_its_task_through_any_cd(repo, tmp_path):
    older = repo.add_worktree("../older")
    pin(repo)
    tree, home = repo.add_worktree(), str(repo.root)
    git(Repo(tmp_path / "unrelated"), "init -q")
    git(Repo(repo.root / "vendor/clone"), "init -q")
    at_hand = {tree.root / "src": tree, older.root: older, tmp_path: repo, tmp_path / "unrelated": repo}
    for folder, checkout in (at_hand | {repo.root / "vendor/clone": repo}).items():
        place = find_place(str(folder), came_from=home)
        assert (place.home.root, place.worktree.root) == (home, str(checkout.root))
    place = find_place(str(tree.root))
    assert place.locate("../../../legacy/old.py", str(tree.root))[1] == "legacy/old.py"
    assert place.locate(str(tmp_path / "unrelated/legacy/old.py")) is None


def test_where_letter_case_is_ignored_a_path_is_spelled_as_on_the_disk(repo, monkeypatch):
    worktree = find_worktree(str(repo.root))
    written = os.path.join(repo.root.parent, "SHOP", "Legacy", "OLD.py")
    if not worktree.ignores_case:
        assert worktree.relative(written) is None
    monkeypatch.setattr(Worktree, "ignores_case", True)
    assert worktree.relative(written) == "legacy/old.py"
    assert worktree.relative("LEGACY/New.py", worktree.root) == "legacy/New.py"


@pytest.mark.parametrize(
    ("written", "path"),
    [
        ("/c/shop/a.py", "C:/shop/a.py"),
        ("/c:/shop", "C:/shop"),
        ("/cygdrive/d/shop", "D:/shop"),
        ("/c", "C:/"),
        ("/code/shop", "/code/shop"),
        ("c/shop", "c/shop"),
    ],
)
def test_a_drive_as_other_shells_write_it(written, path):
    assert with_drive(written) == path


def test_of_two_open_tasks_a_worktree_is_that_of_the_folder_it_lies_in(repo):
    pin(repo)
    second = repo.add_worktree("../second")
    second.write(".agent/handoff.md", OTHER_TASK)
    pin(second)
    second.add_worktree().write("legacy/old.py")
    assert problems(repo) == {}
    assert problems(second)["legacy/old.py"] == "unlisted?"
