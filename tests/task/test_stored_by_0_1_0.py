"""Files that the released 0.1.0 wrote: two pins on two branches, a record, a closed task and every setting."""

import shutil
import subprocess

import pytest
from support import FIXTURES

STORED = FIXTURES / "stored/0.1.0"


@pytest.fixture
def clone(folder):
    folder.git("init", "-q", "-b", "main")
    history = (STORED / "history.txt").read_bytes()
    subprocess.run(["git", "fast-import", "--quiet"], cwd=folder.root, input=history, check=True)
    folder.git("reset", "-q", "--hard")
    for name in ("pins", "closed", "records"):
        shutil.copytree(STORED / name, folder.root / ".git/drift" / name)
    return folder


def take_up(clone, task):
    clone.git("switch", "-q", task)
    clone.write(".agent/handoff.md", (STORED / f"{task}.md").read_bytes())


def test_a_pin_keeps_its_terms_settings_dirty_files_and_amendments(clone):
    take_up(clone, "cancel")
    clone.write("notes.txt", "mine\n")
    clone.write("src/auth.py", "x = 1\ntime.sleep(1)\nimport requests\n")
    for path in ("legacy/old.py", "migrations/1.sql", "go.sum", "tests/test_new.py"):
        clone.write(path)
    run = clone.verify()
    assert run.codes("scope") == {
        "src/billing.py": "listed",
        "src/auth.py": "unlisted",
        "tests/test_new.py": "unlisted",
        "legacy/old.py": "protected",
        "migrations/1.sql": "protected",
        "go.sum": "ignored",
    }
    assert [(found["code"], found["line"]) for found in run.findings("relapse")] == [("forbidden", 3)]
    assert run.codes("handoff") == {"`POST /cancel` answers within 100 ms.": "amended"}


def test_the_record_keeps_its_counts_and_its_audit(clone):
    take_up(clone, "cancel")
    run = clone.verify()
    assert run.check("session")["facts"]["compactions"] == 1
    assert run.check("session")["facts"]["recitations"] == ["passed"]
    assert run.check("summary")["facts"] == {"items": 4, "kept": 1}


@pytest.mark.parametrize(("task", "items"), [("cancel", 4), ("numbers", 3)])
def test_each_of_two_pins_holds_its_own_task(clone, task, items):
    take_up(clone, task)
    check = clone.verify().check("handoff")
    assert (check["status"], check["facts"]["items"]) == ("pass", items)


def test_closing_one_of_two_pins_leaves_the_other(clone):
    take_up(clone, "numbers")
    assert "Number the invoices" in clone.drift("close").out
    take_up(clone, "cancel")
    assert clone.verify().check("handoff")["status"] == "pass"


def test_a_closed_task_is_remembered(clone):
    shutil.rmtree(clone.root / ".git/drift/pins")
    clone.handoff(criteria=["The export is a CSV file."], rejected=["Rejected: XLSX, because it needs a library."])
    assert "closed before" in clone.pin().out
