"""From `drift init` to `drift close`: which handoff a pin holds for, and which files drift may touch."""

import json

import pytest
from scopes import git, pin, problems
from support import CONSTRAINTS, CRITERIA, REJECTED, handoff

from handoff_drift.errors import DriftError
from handoff_drift.task.pinning import preview_pin
from handoff_drift.task.project import Project

OTHER_TASK = handoff(["Invoices are numbered."], CONSTRAINTS, []).replace("Cancel a subscription", "Number invoices")


@pytest.fixture
def started(repo):
    (repo.root / ".agent/handoff.md").unlink()
    repo.write("notes.txt")
    assert repo.drift("init").status == 0
    repo.handoff()
    return repo


@pytest.mark.parametrize("afterwards", [[], ["switch -qc task"]])
def test_init_records_the_start(started, afterwards):
    started.commit("stray.py", "src/billing.py")
    git(started, *afterwards)
    started.handoff(done=["`src/billing.py`"])
    assert problems(started) == {"stray.py": "unlisted"}
    pin(started)
    assert problems(started) == {"stray.py": "unlisted"}


def test_a_pin_before_any_work_starts_afresh(started):
    started.commit("setup.py")
    pin(started)
    assert problems(started) == {}


@pytest.mark.parametrize("closes", [False, True])
def test_the_next_task_does_not_inherit_the_start(started, closes):
    started.commit("src/billing.py")
    assert problems(started) == {"src/billing.py": "unlisted"}
    if closes:
        started.drift("close")
    started.write(".agent/handoff.md", OTHER_TASK)
    assert list(problems(started).values()) == ["unanchored?"]


@pytest.mark.parametrize("move", [["switch -qc fix"], ["switch -q main", "merge -q task"], ["switch -q --detach"]])
def test_a_deleted_rule_is_found_wherever_the_work_goes(repo, move):
    git(repo, "switch -qc task")
    pin(repo)
    repo.commit("legacy/old.py")
    git(repo, *move, "reflog expire --expire=now --all")
    repo.handoff(constraints=[], done=["`legacy/old.py`"])
    assert problems(repo) == {CONSTRAINTS[0]: "dropped", "legacy/old.py": "protected"}


def test_a_handoff_that_is_rewritten_whole_switches_nothing_off(repo):
    pin(repo)
    git(repo, "switch -qc other")
    repo.write(".agent/handoff.md", OTHER_TASK)
    assert problems(repo) == dict.fromkeys(CRITERIA + REJECTED, "dropped")


@pytest.mark.parametrize(
    ("file", "content"), [(".agent/handoff.md", OTHER_TASK), ("plan.md", OTHER_TASK), ("plan.md", handoff())]
)
def test_a_pin_for_another_handoff_waits_until_the_open_task_is_closed(repo, file, content):
    pin(repo)
    git(repo, "switch -qc next")
    repo.write(file, content)
    refused = repo.drift("pin", "--handoff", file)
    assert refused.status == 2 and "Cancel a subscription" in refused.err and "drift close" in refused.err
    assert "Cancel a subscription" in repo.drift("close").out
    assert repo.read(file) == content
    assert repo.pin("--handoff", file).out.startswith("Pinned ")


def test_a_handoff_that_was_moved_or_reworded_is_the_same_task(repo):
    pin(repo)
    (repo.root / ".agent/handoff.md").unlink()
    reworded = handoff(criteria=[CRITERIA[1].replace("200", "300")], constraints=[], rejected=[])
    repo.write("plan.md", reworded.replace("Cancel a subscription", "Faster cancelling"))
    assert repo.pin("--handoff", "plan.md").out.startswith("Pinned again")


def test_the_pin_does_not_apply_to_another_tasks_file(repo):
    pin(repo)
    repo.write(".agent/other.md", OTHER_TASK)
    run = repo.verify("--handoff", ".agent/other.md")
    assert run.check("handoff")["status"] == "skipped" and "Cancel a subscription" in run.json["terms"]


@pytest.mark.parametrize("on_main", [None, OTHER_TASK])
def test_a_tracked_handoff_stays_behind_on_its_branch(repo, on_main):
    repo.write(".gitignore", "")
    (repo.root / ".agent/handoff.md").unlink()
    if on_main:
        repo.write(".agent/handoff.md", on_main)
    repo.commit()
    git(repo, "switch -qc task")
    repo.handoff()
    pin(repo)
    repo.commit()
    git(repo, "switch -q main")
    repo.write("legacy/old.py")
    found = problems(repo)
    assert found["legacy/old.py"] == "protected" and "dropped" not in found.values()
    git(repo, "switch -q task", "rm -q .agent/handoff.md", "commit -qm Remove")
    assert problems(repo)[CRITERIA[0]] == "dropped"


def test_a_reader_that_has_improved_changes_no_terms(repo):
    pin(repo)
    (file,) = (repo.root / ".git/drift/pins").iterdir()
    stored = json.loads(file.read_text())
    stored["items"][0]["text"] = "Cancelling keeps access"
    del stored["items"][1]
    file.write_text(json.dumps(stored | {"version": 1, "test_command": "pytest"}))
    repo.handoff(done=["`src/billing.py`"])
    repo.write("src/billing.py")
    assert problems(repo) == {}
    repo.handoff(criteria=CRITERIA[:1], done=["`src/billing.py`"])
    assert problems(repo) == {CRITERIA[1]: "dropped"}


def test_a_preview_shows_what_a_pin_would_change_and_writes_nothing(repo):
    project = Project(str(repo.root))
    assert preview_pin(project) == [f"pinned: {rule}" for rule in CRITERIA + CONSTRAINTS + REJECTED]
    repo.handoff(criteria=[f"{CRITERIA[0]} <!-- test: make one -->", CRITERIA[1]])
    pin(repo)
    stored = {file: file.read_bytes() for file in (repo.root / ".git/drift").rglob("*.json")}
    assert preview_pin(project) == []
    repo.handoff(criteria=[f"{CRITERIA[0]} <!-- test: true -->", CRITERIA[1].replace("200", "900")])
    changes = "\n".join(preview_pin(project))
    assert "200 ms. → `POST /cancel` answers within 900 ms." in changes and "make one → (nothing)" in changes
    assert stored == {file: file.read_bytes() for file in (repo.root / ".git/drift").rglob("*.json")}
    repo.write(".agent/handoff.md", OTHER_TASK)
    with pytest.raises(DriftError, match="still open"):
        preview_pin(project)


@pytest.mark.parametrize(
    ("file", "setting", "is_moved"),
    [
        ("docs/story.md", False, False),
        ("../plan.md", False, False),
        ("docs/story.md", True, True),
        (".agent/b.md", False, True),
    ],
)
def test_close_moves_only_drifts_own_handoff(repo, file, setting, is_moved):
    repo.write(file, handoff())
    if setting:
        repo.write(".drift.toml", f'handoff = "{file}"\n')
    assert repo.drift("pin", "--handoff", f"../{file}", cwd="src").status == 0
    assert repo.verify().check("handoff")["status"] == "pass"
    closed = repo.drift("close")
    assert closed.status == 0 and ("Left" in closed.out) != is_moved
    assert (repo.root / file).exists() != is_moved
    assert not list((repo.root / ".git/drift/pins").iterdir())


@pytest.mark.parametrize("way_out", ["../private.md", "{outside}", "link.md", "up/private.md", ".git/notes.md"])
@pytest.mark.parametrize("command", ["show", "init", "close"])
def test_the_settings_reach_no_file_outside_the_repository(repo, way_out, command):
    outside = repo.write("../private.md", handoff(criteria=["A private plan."])).resolve()
    repo.write(".git/notes.md", outside.read_text())
    (repo.root / "link.md").symlink_to(outside)
    (repo.root / "up").symlink_to("..")
    repo.write(".drift.toml", f"handoff = '{way_out.format(outside=outside)}'\n")
    run = repo.drift(command)
    assert run.status == 2 and "`handoff` setting" in run.err and "private plan" not in run.out
    assert outside.exists()


@pytest.mark.parametrize(("link", "target"), [(".agent", "../vault"), (".drift.toml", "../vault/settings.toml")])
def test_only_the_users_own_link_may_lead_out(repo, link, target):
    (repo.root / ".agent").rename(repo.root.parent / "vault")
    repo.write("../vault/settings.toml", "")
    (repo.root / link).symlink_to(target)
    repo.handoff()
    assert repo.drift("show").status == 0
    repo.git("add", "-f", link)
    run = repo.drift("show")
    assert run.status == 2 and link in run.err


def test_all_mistakes_in_the_settings_are_named_at_once(repo):
    repo.write(".drift.toml", 'gate = "stop"\nunpinned_bans = "no"\nprotekt = []\n')
    error = " ".join(repo.drift("show").err.split())
    assert '"hold" or "remind"' in error and "true or false" in error and "unknown key `protekt`" in error
