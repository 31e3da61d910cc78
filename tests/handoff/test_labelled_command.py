"""A labelled test command is taken whole and literally, or refused."""

import random

import pytest

from handoff_drift.handoff.parse import parse_handoff


def read(state):
    return parse_handoff(f"## Acceptance criteria\n- It runs.\n\n## Current state\n{state}\n", "handoff.md")


def fenced(script):
    return f"Test command:\n```sh\n{script}\n```"


@pytest.mark.parametrize(
    ("state", "command"),
    [
        (fenced('ruff check .\npytest -k "fixes #12"  # slow'), 'ruff check . && pytest -k "fixes #12"'),
        (fenced("grep -c '# x' a#b\necho ${#list}"), "grep -c '# x' a#b && echo ${#list}"),
        (fenced("# don't wrap \\\npytest\nmypy"), "pytest && mypy"),
        (fenced("7z t out.zip\n2to3 -h\n== 3 passed =="), "7z t out.zip && 2to3 -h"),
        (fenced("$ pytest \\\n>   -x\n3 passed\n$ mypy"), "pytest -x && mypy"),
        ("**Test command** (from the root):\n\n```\nmypy\npytest\n```", "mypy && pytest"),
        ("- Test command:\n  ```\n  mypy\n  pytest\n  ```", "mypy && pytest"),
        ("### Test commands\n```\nmypy src\n```\n```\npytest\n```", "mypy src && pytest"),
        (fenced("pytest") + "\nIt prints:\n```\nFAILED test_a.py\n```", "pytest"),
        ("Test command: `ruff check .` and then `pytest -q`", "ruff check . && pytest -q"),
        ("Test command: `mypy src` (types), `pytest` (2 fail: `test_a`, `test_b`)", "mypy src && pytest"),
        ("Test command: `mypy src`\n`pytest`", "mypy src && pytest"),
        ("Test command: `pytest -q` — 2 fail in `tests/`; do not run `pytest -m live`", "pytest -q"),
        ("Test command: run `make check`.", "make check"),
        ("Test command: ruff check . && pytest -k 'a - b', c; mypy", "ruff check . && pytest -k 'a - b', c; mypy"),
        ("Test command: go vet . && go test ./... (all green)", "go vet . && go test ./..."),
        ("Test commands:\n- `cd api && pytest`\n- Web: `npm test`\n- 2 fail", "(cd api && pytest) && npm test"),
        ("- Test command (API): `pytest`\n- Test command (web): `npm test`", "pytest && npm test"),
        ("Tests: `ruff check .` and `pytest`", "ruff check . && pytest"),
        ("Tests: `npm test` is slow.\n\nTest command: `make quick`", "make quick"),
        ("| What | Value |\n|---|---|\n| Test command | `mypy src`<br>`pytest` |", "mypy src && pytest"),
        ("Test command: `$ pytest`, `mypy` & `lint.sh`.", "pytest && mypy && lint.sh"),
        ("Test command: `pytest`, `test_login` still fails", "pytest"),
        ("Test command: `pytest`\nBuild command: `npm run build`", "pytest"),
        ("Test command: `grep -c 'a  b' out \\\n  -m 1`", "grep -c 'a  b' out -m 1"),
        (fenced("mvn test \\\n  -Dtest=Cart"), "mvn test -Dtest=Cart"),
        ("TEST COMMAND: `pytest`", "pytest"),
    ],
)
def test_it_is_taken_whole(state, command):
    handoff = read(state)
    assert (handoff.test_command, handoff.test_command_fault) == (command, None)


@pytest.mark.parametrize(
    "script",
    [
        "cd web || exit 1\nnpm test",
        "for file in tests/*.sh\ndo\n  sh $file  # each\ndone",
        "python - <<'END'\n# kept\n12 passed\nEND\npytest",
        'python -c "\nimport app\n\nassert app.ok  # kept\n"',
        "server &\npytest",
        "mypy &&\n  pytest",
        "(\ncd web\n)\npytest",
    ],
)
def test_a_script_stays_as_it_is_written(script):
    assert read(fenced(script)).test_command == script


@pytest.mark.parametrize(
    "state",
    [
        "Test command: `pytest -q` or `tox -e py`",
        "Test command: `npm test` (in `web/`)",
        "Test command: `pytest` with `DB=test`",
        "Test command: in `web/`, run `npm test`",
        "Test command: `ruff check .` && pytest",
        "Test command: `ruff check .` and then pytest -q",
        "Test command: `pytest` --run-slow",
        "Test command: `pytest` or `lint all`",
        "Test command: `pytest`. Web: `npm test`",
        "Test command: npm test\nmypy src",
        "### Test command\n\n    make lint\n    make test",
        "Test command: SLOW=1 `pytest`",
        "Test command: `pytest `cat list` -q`",
        "Test command: pytest `cat list`",
        "Test command: mypy src — then npm test",
        "Test command: `mypy src`, and after that:\n```\npytest\n```",
        fenced("mypy src") + "\nAnd when that is clean we go on.\n```\npytest\n```",
        fenced("$ mypy src\npytest -q"),
        fenced("$ for n in 1 2; do\n> pytest\n> done\nok"),
    ],
)
def test_what_cannot_be_taken_whole_is_refused(state):
    handoff = read(state)
    assert handoff.test_command is None
    assert "test command is unclear" in handoff.test_command_fault


def test_no_line_of_a_labelled_block_is_lost():
    lines = ["pytest -k 'a # b'", "-x", "./lint", "A=1", "true; mypy", "cd x || exit", "[ -f a ]", "! grep x a", "3to2"]
    rng = random.Random(10)
    for _ in range(200):
        chosen = rng.sample(lines, rng.randint(1, 5))
        assert read(fenced("\n".join(chosen))).test_command.replace(" && ", "\n").split("\n") == chosen


def test_a_refused_command_is_shown_and_never_run_in_part(repo):
    repo.handoff(test="touch ran` or `pytest -q")
    assert "unclear" in repo.drift("show").out and "unclear" in repo.pin().out
    assert repo.verify().status == 0
    run = repo.verify("--run-tests")
    assert run.status == 2 and "`pytest -q` may or may not" in run.err
    assert not (repo.root / "ran").exists()
