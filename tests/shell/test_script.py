"""What the hooks read from a shell command."""

import pytest

from handoff_drift.shell.script import files_viewed, read_script

UNKNOWN = "?"


def written_files(command):
    script = read_script(command)
    return sorted(script.changed) + ([UNKNOWN] if script.writes_unnamed else [])


@pytest.mark.parametrize(
    ("command", "files"),
    [
        ("echo x > a.py", ["a.py"]),
        ("make 2>>'build log'", ["build log"]),
        ("cat > a.py <<'EOF'\nrm b.py\nx > y\nEOF", ["a.py"]),
        ("pytest | tee -a out.txt", ["out.txt"]),
        ("cd src && rm -f a.py b.py", ["src/a.py", "src/b.py"]),
        ("cd .agent && apply_patch <<'EOF'\n*** Update File: handoff.md\nEOF", [".agent/handoff.md"]),
        ("cp -r a b", ["b"]),
        ("sed -i '' s/a/b/ a.py", ["a.py"]),
        ("sed -i -e s/a/b/ -e s/c/d/ a.py", ["a.py"]),
        ("perl -pi -e 's/a/b/' a.py", ["a.py"]),
        ("perl -i -pe 's/a/b/' a.py", ["a.py"]),
        ("truncate -s 0 a.py", ["a.py"]),
        ("A=1 timeout 5s sudo touch a.py", ["a.py"]),
        ("bash -e -lc 'rm a.py' name", ["a.py"]),
        ("rm \\\n  a.py", ["a.py"]),
        ("for f in a b; do mv c d; done", ["c", "d"]),
        ("for f in a.py db/*.sql; do sed -i s/a/b/ $f; done", ["a.py", "db/*.sql"]),
        ('D=db; echo x > "${D}/b" && rm $F', ["db/b", UNKNOWN]),
        ("find db -type f -exec sed -i s/a/b/ {} +", ["db/*"]),
        ("find db -name '*.sql' -delete", ["db/*.sql", UNKNOWN]),
        ("ls | xargs -n 1 rm", [UNKNOWN]),
        ("git -c core.quotepath=off apply fix.patch", [UNKNOWN]),
        ("git checkout -- .", ["."]),
        ("find . -name '*.py' -delete", [UNKNOWN]),
    ],
)
def test_plain_writes(command, files):
    assert written_files(command) == files


@pytest.mark.parametrize(
    "command",
    [
        "pytest -q 2>&1 | tail -n 5",
        "ls >/dev/null 2>/dev/null",
        'ls > "$TMPDIR/out"',
        "grep -rn 'a > b' src # > notes",
        "awk '$1 > 2' data",
        "[[ $a > $b ]] && echo $((1 > 2))",
        "sed -n 1,20p a.py",
        "diff <(ls a) <(ls b)",
        "command -v rm",
        "rm --help",
        "bash scripts/check.sh rm",
        "git apply --check fix.patch",
        "git log --grep revert -- checkout",
        "git commit -m \"$(cat <<'EOF'\nrm a > b\nEOF\n)\"",
        "echo 'unclosed",
        "",
    ],
)
def test_reads(command):
    assert written_files(command) == []


def test_the_home_folder_is_not_the_worktree(home):
    assert written_files("cd ~ && touch a; cd; touch b") == [f"{home}/a", f"{home}/b"]


@pytest.mark.parametrize(
    ("command", "names"),
    [
        ("ls && .venv/bin/drift pin --base main", {"pin"}),
        ("python -m handoff_drift close", {"close"}),
        ("uvx --from handoff-drift drift uninstall codex", {"uninstall"}),
        ("sh -c 'drift pin'; eval drift close", {"pin", "close"}),
        ("echo drift pin; grep 'drift close' README.md; drift pin --help", set()),
        ("cat > notes <<EOF\ndrift pin\nEOF", set()),
    ],
)
def test_drift_commands(command, names):
    assert read_script(command).drift_commands == names


@pytest.mark.parametrize(
    "first",
    [
        "drift recite <<'EOF'",
        "cd 'my shop' && drift recite <<'EOF' 2>&1",
        'drift recite << "EOF"',
        "cat <<'EOF' | drift recite",
    ],
)
def test_a_lone_recitation(first):
    assert read_script(f"{first}\n- `a` > $b\nEOF\n").recitation == "- `a` > $b"


@pytest.mark.parametrize(
    "command",
    [
        "drift recite <<'EOF'\nrule",
        "drift recite <<'EOF' && ls\nrule\nEOF",
        "drift recite > a.py <<'EOF'\nrule\nEOF",
        "drift recite <<'EOF'\nrule\nEOF\nls\nEOF",
        "ls; drift recite <<'EOF'\nrule\nEOF",
    ],
)
def test_anything_more_is_no_recitation(command):
    assert read_script(command).recitation is None


def test_each_file_has_its_effect():
    commands = read_script("mv a b/; git rm c; git restore d; git checkout main -- e; cat f").commands
    assert [(c.written, c.deleted, c.restored, c.read) for c in commands] == [
        (["b/a"], ["a"], [], []),
        ([], ["c"], [], []),
        ([], [], ["d"], []),
        (["e"], [], [], []),
        ([], [], [], ["f"]),
    ]


def test_a_subshell_keeps_its_folder_to_itself():
    assert written_files("(cd a && touch x); bash -c 'cd b; touch y'; git -C c rm w; touch z") == [
        "a/x",
        "b/y",
        "c/w",
        "z",
    ]


@pytest.mark.parametrize(
    "command",
    [
        "git checkout .",
        "git push --force",
        "git reset --hard",
        "rm -rf src",
        "git clean -fd",
        "npm publish",
        "git stash drop",
    ],
)
def test_what_cannot_be_undone(command):
    assert read_script(command).irreversible


@pytest.mark.parametrize(
    "command",
    [
        "git checkout main",
        "git checkout -b fix/a.b",
        "git push --dry-run",
        "git reset HEAD~",
        "git clean -n",
        "rm /tmp/x",
        "echo rm a",
    ],
)
def test_what_can(command):
    assert not read_script(command).irreversible


@pytest.mark.parametrize(
    ("command", "reads"),
    [
        ("cd src && git -C .. log -3 | head -n 2", True),
        ('echo "$(git rev-parse HEAD)"', True),
        ('echo "$(make)"', False),
        ("find . -exec rm {} +", False),
        ("cat a > b", False),
        ("pytest -q", False),
    ],
)
def test_only_reads(command, reads):
    assert read_script(command).only_reads == reads


def test_the_files_that_a_command_shows():
    assert files_viewed("cd src && sed -n 1,20p a.py | head -n 3; tail -n 5 'b c.py'") == ("src/a.py", "src/b c.py")
