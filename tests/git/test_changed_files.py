"""What counts as changed, in real repositories."""

import os
import random

import pytest
from support import Repo, reply


@pytest.fixture
def task(repo):
    repo.commit(*(f"old/{name}.py" for name in "abcdefgh"))
    repo.git("switch", "-qc", "task")
    return repo


def how(run):
    return {found["subject"]: found["message"].partition(",")[0] for found in run.findings("scope")}


def change_in_every_way(repo):
    repo.git("mv", "old/a.py", "old/moved.py")
    repo.commit("committed.py")
    repo.write("staged.py")
    repo.git("add", "staged.py")
    repo.write("old/b.py")
    repo.write("new/deep/untracked.py")
    repo.git("rm", "-q", "old/c.py")
    (repo.root / "old/d.py").unlink()
    (repo.root / "old/e.py").chmod(0o755)
    repo.write("old/f.py").chmod(0o755)
    (repo.root / "old/g.py").unlink()
    (repo.root / "old/g.py").symlink_to("b.py")
    repo.write("intended.py")
    repo.git("add", "-N", "intended.py")
    added = ["old/moved.py", "committed.py", "staged.py", "new/deep/untracked.py", "intended.py"]
    return (
        dict.fromkeys(added, "added")
        | dict.fromkeys(["old/a.py", "old/c.py", "old/d.py"], "deleted")
        | dict.fromkeys(["old/b.py", "old/f.py", "old/g.py"], "changed")
        | {"old/e.py": "mode changed"}
    )


def test_every_kind_of_change(task):
    expected = change_in_every_way(task)
    assert how(task.verify()) == expected


def test_git_settings_change_nothing(task):
    expected = change_in_every_way(task)
    task.write("old/b.py", "\n\ntime.sleep(1)\n")
    task.write(".git/info/attributes", "*.py -diff\n")
    settings = """color.ui=always diff.renames=copies diff.noprefix=true diff.mnemonicPrefix=true diff.relative=true
        diff.external=false diff.context=9 diff.interHunkContext=9 diff.ignoreSubmodules=all core.abbrev=5
        status.showUntrackedFiles=no status.branch=true status.short=true status.showStash=true
        status.renames=copies log.showSignature=true log.decorate=full format.pretty=oneline core.pager=false"""
    for setting in settings.split():
        task.git("config", *setting.split("="))
    run = task.verify(cwd="old")
    assert how(run) == expected
    assert [(found["path"], found["line"]) for found in run.findings("relapse")] == [("old/b.py", 3)]


def test_what_was_undone_counts_only_while_a_commit_would_still_hold_it(task):
    original = task.read("old/a.py")
    task.commit("old/a.py", "gone.py", "half-gone.py")
    task.write("old/a.py", original)
    task.git("rm", "-q", "gone.py")
    task.commit()
    (task.root / "half-gone.py").unlink()
    os.utime(task.root / "old/b.py", (0, 0))
    assert how(task.verify()) == {"half-gone.py": "added"}


def test_odd_file_names(task):
    listed = ["docs/My Notes.md", "zażółć.py", "док/файл.py", "文档/说明.md", "app/[id]/page.tsx", "-rf.txt", "a#b.py"]
    strays = ["app/i/page.tsx", "new\nline.py", 'quo"te.py', "tab\t.py", "back\\slash.py", ":(top)x", " lead.py"]
    task.commit(*listed[::2], *strays[::2])
    for name in listed + strays:
        task.write(name, "time.sleep(1)\n")
    task.handoff(done=[f"`{name}`" for name in listed])
    run = task.verify()
    assert run.codes("scope") == dict.fromkeys(listed, "listed") | dict.fromkeys(strays, "unlisted")
    assert {found["path"] for found in run.findings("relapse")} >= set(strays)


def test_a_name_that_is_not_utf8_survives_a_pin_and_a_report(task):
    task.write(os.fsdecode(b"mine\xff.py"))
    task.pin()
    task.write(os.fsdecode(b"stray\xff.py"))
    assert [name[:5] for name in task.verify().subjects("scope", "unlisted")] == ["stray"]


def test_ignored_files_and_drifts_own_are_neither_unlisted_nor_untouched(repo):
    repo.write(".gitignore", "dist/\n*.log\n")
    (repo.root / "link").symlink_to("src")
    repo.commit()
    repo.git("switch", "-qc", "task")
    for path in ("dist/app.js", "run.log", ".agent/notes.md"):
        repo.write(path)
    repo.write("reply.txt", reply())
    done = ["`dist/`", "`dist/app.js`", "`run.log`", "`.agent/notes.md`", "`reply.txt`", "`task.md`", "`link/a.py`"]
    (repo.root / "docs").mkdir()
    repo.handoff(done=done).rename(repo.root / "docs/task.md")
    run = repo.verify("--handoff", "task.md", "--reply", "../reply.txt", cwd="docs")
    assert run.codes("scope") == {"link/a.py": "untouched"}


def test_paths_that_depend_on_the_repository(task):
    task.commit("docs/auth.py", "lib/unique.py", "lib/absolute.py", "lib/linked.py", "lib/x.c", "lib/x.h")
    done = ["auth.py", "unique.py", task.root / "lib/absolute.py", "[it](../lib/linked.py)", "`lib/x.{c,h}`"]
    task.handoff(done=[*done, "Pushed `feature/cancel`", "`lib/absent`"])
    run = task.verify()
    assert run.subjects("scope", "unlisted") == ["docs/auth.py"]
    assert run.subjects("scope", "untouched") == ["auth.py", "lib/absent"]


def test_with_no_done_section_the_check_is_skipped_and_shows_the_files(task):
    task.write("stray.py")
    task.handoff(done=None)
    assert task.verify().check("scope")["status"] == "skipped"
    assert "stray.py" in task.drift("verify").out


def test_a_worktree_has_its_own_changes_and_is_no_change_itself(task):
    task.git("worktree", "add", "-q", "-b", "second", "trees/second")
    second = Repo(task.root / "trees/second")
    second.handoff()
    second.write("stray.py")
    assert second.verify(cwd="src").codes("scope") == {"stray.py": "unlisted"}
    assert task.verify().codes("scope") == {}


def test_a_submodule(repo, tmp_path):
    repo.git("clone", "-q", ".", tmp_path / "library")
    repo.git("-c", "protocol.file.allow=always", "submodule", "-q", "add", tmp_path / "library", "vendor")
    repo.commit()
    repo.write("vendor/mine.py")
    repo.pin()
    assert repo.verify().codes("scope") == {}
    repo.write("vendor/src/auth.py")
    assert repo.verify().codes("scope") == {"vendor/src/auth.py": "unlisted"}
    repo.handoff(done=["`vendor/src/auth.py`"])
    assert repo.verify().codes("scope") == {"vendor/src/auth.py": "listed"}


@pytest.mark.parametrize("seed", range(8))
def test_exactly_the_changed_files_outside_done_are_unlisted(repo, seed):
    chance = random.Random(seed)
    names = [f"{chance.choice(['', 'a/', 'a/b c/', 'ż/', '[x]/'])}file{number}.py" for number in range(40)]
    repo.commit(*names[:25])
    repo.git("switch", "-qc", "task")
    if seed % 2:
        repo.pin()
    changed, pending = set(), chance.sample(names, 24)
    for stage in ("committed", "staged", "unstaged"):
        for name in (pending.pop() for _ in range(8)):
            file = repo.root / name
            action = chance.choice(["write", "delete", "rename", "mode"]) if file.exists() else "write"
            changed.add(name)
            if action == "write":
                repo.write(name)
            elif action == "delete":
                file.unlink()
            elif action == "mode":
                file.chmod(0o755)
            else:
                file.rename(f"{file}i")
                changed.add(f"{name}i")
        if stage == "committed":
            repo.commit()
        elif stage == "staged":
            repo.git("add", "-A")
    if seed % 4 > 1:
        repo.commit()
        repo.git("switch", "-q", "main")
        repo.commit("theirs.py", "src/auth.py")
        repo.git("switch", "-q", "task")
        repo.git(*chance.choice([("rebase", "main"), ("merge", "--no-edit", "main")]))
    done = set(chance.sample(sorted(changed | set(names)), 20))
    repo.handoff(done=[f"`{name}`: reason" for name in sorted(done)])
    run = repo.verify()
    assert run.subjects("scope", "unlisted") == sorted(changed - done)
    assert run.subjects("scope", "untouched") == sorted(done - changed)
