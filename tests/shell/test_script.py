"""What the hooks read from a shell command."""

import pytest

from handoff_drift.shell.script import UNKNOWN, drift_commands, recite_text, written_files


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
        ("ls | xargs -n 1 rm", [UNKNOWN]),
        ("git -c core.quotepath=off apply fix.patch", [UNKNOWN]),
        ("git checkout -- .", [UNKNOWN]),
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
    assert drift_commands(command) == names


@pytest.mark.parametrize("first", ["drift recite <<'EOF'", 'drift recite << "EOF"', "cat <<'EOF' | drift recite"])
def test_a_lone_recitation(first):
    assert recite_text(f"{first}\n- `a` > $b\nEOF\n") == "- `a` > $b"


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
    assert recite_text(command) is None
