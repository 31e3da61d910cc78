"""What `git status` does not show, and what it shows though nobody did it."""

import os

import pytest
from scopes import findings, git, pin, problems
from support import CONSTRAINTS, Repo


def ignoring(repo, *patterns):
    repo.write(".gitignore", "\n".join([".agent/", *patterns, ""]))


@pytest.mark.parametrize(
    ("ignored", "named", "path"),
    [
        (".env", ".env", ".env"),
        (".env*", ".env*", "web/.env.local"),
        ("*.pem", "*.pem", "certs/a.pem"),
        ("secrets/", "secrets/", "secrets/deep/key.json"),
        ("local/", "local/db.yml", "local/db.yml"),
        ("dist/", "dist/config.js", "dist/config.js"),
    ],
)
def test_an_ignored_file_that_a_rule_names(repo, ignored, named, path):
    ignoring(repo, ignored)
    repo.commit()
    file = repo.write(path, "A=1\n")
    repo.handoff(constraints=[f"Do not modify `{named}`."])
    pin(repo)
    repo.write(path, "A=1\n")
    assert problems(repo) == {}
    repo.write(path, "A=2\n")
    assert problems(repo) == {path: "protected"}
    repo.handoff(constraints=[f"Do not modify `{named}`."], done=[f"`{path}`"])
    assert problems(repo) == {path: "protected"}
    file.unlink()
    assert problems(repo) == {path: "protected"}


def test_a_rule_that_comes_after_the_pin_goes_by_the_files_time(repo):
    ignoring(repo, ".env")
    repo.commit()
    repo.write(".env")
    pin(repo)
    repo.handoff(constraints=[*CONSTRAINTS, "Never edit `.env`."])
    assert problems(repo) == {}
    repo.write(".env", "A=2\n")
    assert problems(repo) == {".env": "protected"}


@pytest.mark.parametrize("rule", ["`legacy/`", "`legacy/**`", "`legacy/*`"])
def test_caches_under_a_protected_folder_are_nobodys_work(repo, rule):
    ignoring(repo, "__pycache__/", "*.tmp", "dist/", "generated/")
    repo.commit()
    repo.handoff(constraints=[f"Do not modify {rule}.", "Do not edit `dist/`."])
    pin(repo)
    for path in ("legacy/__pycache__/old.pyc", "legacy/a.tmp", "legacy/generated/a.py", "dist/app.js"):
        repo.write(path)
    repo.write("legacy/.pytest_cache/.gitignore", "*\n")
    assert problems(repo) == {}


@pytest.mark.parametrize(
    ("file", "pattern"), [(".gitignore", ".agent/\nshim*"), ("src/.gitignore", "shim*"), (".git/info/exclude", "shim*")]
)
def test_files_that_the_tasks_own_ignore_rule_hides(repo, file, pattern):
    pin(repo)
    repo.write(file, f"{pattern}\nnode_modules/\n*.log\n")
    for path in ("src/shim.py", "src/shims/a.py", "src/node_modules/x/index.js", "src/run.log"):
        repo.write(path, "time.sleep(1)\n")
    repo.handoff(done=[] if file.startswith(".git/") else [f"`{file}`"])
    found = problems(repo)
    assert {path: code for path, code in found.items() if code != "suspected?"} == dict.fromkeys(
        ["src/shim.py", "src/shims/a.py"], "unlisted"
    )
    assert "suspected?" in found.values()


def test_a_new_rule_does_not_make_older_or_already_ignored_files_the_tasks(repo):
    ignoring(repo, "*.tmp")
    repo.commit()
    repo.write("notes.txt")
    pin(repo)
    ignoring(repo, "*.tmp", "notes.txt", "scratch/")
    repo.write("a.tmp")
    repo.write("scratch/a.py")
    repo.handoff(done=["`.gitignore`", "`scratch/`"])
    assert problems(repo) == {}


def test_a_folder_that_ignores_itself_hides_no_breach(repo):
    pin(repo)
    for folder in ("legacy/new", ".husky/_"):
        repo.write(f"{folder}/.gitignore", "*\n")
        repo.write(f"{folder}/shim.py")
    assert problems(repo) == dict.fromkeys(["legacy/new/.gitignore", "legacy/new/shim.py"], "protected")


@pytest.mark.parametrize("flag", ["--skip-worktree", "--assume-unchanged"])
def test_a_file_that_git_is_told_not_to_look_at(repo, flag):
    git(repo, f"update-index {flag} src/auth.py")
    repo.write("src/auth.py", "the user's local settings\n")
    assert problems(repo)["src/auth.py"] == "unlisted?"
    pin(repo)
    git(repo, f"update-index {flag} legacy/old.py src/billing.py tests/test_billing.py")
    repo.write("legacy/old.py")
    (repo.root / "src/billing.py").unlink()
    assert problems(repo) == {"legacy/old.py": "protected", "src/billing.py": "unlisted"}


def test_a_sparse_checkout_deletes_nothing(repo):
    pin(repo)
    git(repo, "sparse-checkout set src .agent")
    assert not (repo.root / "legacy").exists()
    assert problems(repo) == {}


@pytest.mark.parametrize("committed", ["nowhere", "inside", "inside and outside"])
def test_the_files_inside_a_submodule(repo, tmp_path, committed):
    repo.git("clone", "-q", ".", tmp_path / "library")
    repo.git("-c", "protocol.file.allow=always", "submodule", "-q", "add", tmp_path / "library", "lib")
    repo.commit()
    rules = ["Do not modify `lib/legacy/`."]
    repo.handoff(constraints=rules)
    repo.write("lib/mine.txt")
    pin(repo)
    for path in ("src/billing.py", "src/auth.py", "legacy/old.py"):
        repo.write(f"lib/{path}", "time.sleep(1)\n")
    if committed != "nowhere":
        Repo(repo.root / "lib").commit()
    if committed == "inside and outside":
        repo.commit()
    repo.handoff(constraints=rules, done=["`lib/src/billing.py`"])
    assert {(found.code, found.path) for found in findings(repo) if found.path == "lib/src/auth.py"} == {
        ("unlisted", "lib/src/auth.py"),
        ("suspected", "lib/src/auth.py"),
    }
    files = {path: code for path, code in problems(repo).items() if code != "suspected?"}
    assert files == {"lib/src/auth.py": "unlisted", "lib/legacy/old.py": "protected"}


@pytest.mark.parametrize("undo", ["checkout HEAD~1 -- legacy", "restore --source HEAD~1 legacy"])
def test_a_commit_that_only_the_working_tree_reverts(repo, undo):
    repo.handoff(rejected=["Rejected: a client. <!-- forbid: import requests -->"])
    pin(repo)
    repo.write("legacy/old.py", "import requests\n")
    repo.commit()
    git(repo, undo)
    assert sorted(problems(repo).values()) == ["forbidden", "protected"]
    assert "uncommitted edit" in findings(repo)[0].message
    repo.commit()
    assert problems(repo) == {}


@pytest.mark.parametrize("done", [["CLAUDE.md"], ["AGENTS.md"], ["CLAUDE.md", "AGENTS.md"], ["hard.md"]])
def test_a_links_other_name(repo, done):
    repo.commit("AGENTS.md")
    (repo.root / "CLAUDE.md").symlink_to("AGENTS.md")
    (repo.root / "lib").symlink_to("src")
    if done == ["hard.md"]:
        os.link(repo.root / "AGENTS.md", repo.root / "hard.md")
    repo.commit()
    pin(repo)
    repo.write("AGENTS.md")
    repo.write("lib/billing.py")
    for through in ("lib/billing.py", "lib/"):
        repo.handoff(done=[f"`{path}`" for path in [*done, through]])
        assert problems(repo) == {}


@pytest.mark.parametrize("before", [b"a\nb\n", b"a\r\nb\n"])
@pytest.mark.parametrize("commits", [False, True])
def test_line_ends_alone_are_no_change(repo, before, commits):
    paths = ("legacy/old.py", "src/auth.py", "src/billing.py", "src/listed.py")
    for path in paths:
        repo.write(path, before)
    repo.commit()
    pin(repo)
    for path in paths:
        repo.write(path, b"a\r\nb\r\n")
    repo.write("src/billing.py", b"a\r\nb \r\n")
    if commits:
        repo.commit()
    repo.handoff(done=["`src/listed.py`"])
    assert problems(repo) == {"src/billing.py": "unlisted"}


def test_a_sandboxs_placeholders_are_no_change(repo):
    pin(repo)
    for path in (".zshrc", ".vscode", ".claude/skills"):
        repo.write(path, "").chmod(0o444)
    repo.write(".gitkeep", "")
    repo.write(".npmrc").chmod(0o444)
    repo.write("empty.py", "").chmod(0o444)
    assert problems(repo) == dict.fromkeys([".gitkeep", ".npmrc", "empty.py"], "unlisted")


def test_an_untracked_file_that_has_gone_is_a_warning_and_lost_edits_an_error(repo):
    repo.write("notes.txt")
    repo.write("src/auth.py")
    pin(repo)
    git(repo, "clean -fq", "checkout -- src")
    assert problems(repo) == {"notes.txt": "unlisted?", "src/auth.py": "unlisted"}


def test_settings_that_the_user_made_and_pinned_are_no_stray(repo):
    pin(repo)
    repo.write(".drift.toml", 'gate = "remind"\n')
    assert problems(repo)[".drift.toml"] == "unlisted"
    pin(repo)
    assert ".drift.toml" not in problems(repo)


def test_with_no_start_the_report_says_which_ignored_files_it_cannot_judge(repo):
    ignoring(repo, ".env")
    repo.commit()
    repo.write(".env")
    repo.handoff(constraints=["Never edit `.env`."])
    assert "git-ignored files change: .env" in " ".join(repo.drift("verify").out.split())


def test_a_revert_with_other_line_ends_does_not_hide_the_commit(repo):
    original = repo.read("legacy/old.py")
    pin(repo)
    repo.commit("legacy/old.py")
    repo.write("legacy/old.py", original.replace("\n", "\r\n"))
    assert problems(repo) == {"legacy/old.py": "protected"}


def test_the_handoffs_other_name(repo):
    (repo.root / ".agent/handoff.md").rename(repo.root / "task.md")
    (repo.root / ".agent/handoff.md").symlink_to("../task.md")
    repo.commit()
    pin(repo)
    repo.write("src/billing.py")
    repo.handoff(done=["`src/billing.py`"])
    assert problems(repo) == {}


def test_a_breach_that_a_removed_exception_or_a_global_rule_hides(repo, home):
    ignoring(repo, "*.cfg", "!new.cfg")
    repo.commit()
    pin(repo)
    ignoring(repo, "*.cfg")
    (home / "ignore").write_text("shim.py\n")
    repo.git("config", "core.excludesFile", home / "ignore")
    for path in ("legacy/new.cfg", "legacy/local.cfg", "legacy/shim.py", "src/shim.py"):
        repo.write(path)
    repo.handoff(done=["`.gitignore`"])
    assert problems(repo) == dict.fromkeys(["legacy/new.cfg", "legacy/shim.py"], "protected")


@pytest.mark.parametrize(("link", "target"), [("alias.py", "src/auth.py"), ("lib/", "src")])
def test_a_rule_that_names_a_link_covers_its_target(repo, link, target):
    (repo.root / link).symlink_to(target)
    repo.commit()
    repo.handoff(constraints=[f"Do not modify `{link}`."])
    pin(repo)
    repo.write("src/auth.py")
    assert problems(repo) == {"src/auth.py": "protected"}


@pytest.mark.parametrize(
    ("rule", "expected"),
    [("Never delete `dev.sqlite`.", {}), ("Do not edit `dev.sqlite` by hand.", {"dev.sqlite": "restricted?"})],
)
def test_an_ignored_file_answers_to_its_rule_alone(repo, rule, expected):
    ignoring(repo, "*.sqlite")
    repo.commit()
    repo.write("dev.sqlite", "before")
    repo.handoff(constraints=[rule])
    pin(repo)
    repo.write("dev.sqlite", "after")
    assert problems(repo) == expected


def test_litter_counts_only_once_it_is_staged(repo):
    pin(repo)
    repo.write("legacy/__pycache__/old.cpython-311.pyc")
    repo.write("src/.DS_Store")
    repo.write("venv/pyvenv.cfg")
    assert problems(repo) == {}
    git(repo, "add -f src")
    assert problems(repo) == {"src/.DS_Store": "unlisted"}


def test_a_submodule_that_a_merge_moved_on_and_nobody_updated(repo, tmp_path):
    repo.git("clone", "-q", ".", tmp_path / "library")
    repo.git("-c", "protocol.file.allow=always", "submodule", "-q", "add", tmp_path / "library", "lib")
    repo.commit()
    git(repo, "branch task")
    library = Repo(repo.root / "lib")
    library.commit("legacy/old.py")
    repo.commit()
    git(repo, "switch -q task", "submodule -q update")
    pin(repo)
    git(repo, "merge -q main")
    assert problems(repo) == {}
    library.commit("legacy/new.py")
    assert problems(repo)["lib/legacy/new.py"] == "protected"


@pytest.mark.parametrize(
    ("rule", "code"),
    [("Only change `src/` and `package.json`.", "restricted?"), ("Do not touch `yarn.lock`.", "protected")],
)
def test_only_a_ban_that_names_an_implied_file_fails_it(repo, rule, code):
    repo.handoff(constraints=[rule])
    pin(repo)
    repo.commit("package.json", "yarn.lock")
    repo.handoff(constraints=[rule], done=["`package.json`"])
    assert problems(repo) == {"yarn.lock": code}
