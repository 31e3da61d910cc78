"""Files are read in pieces, and where the pieces end changes nothing."""

import random
import tracemalloc

import pytest
from scopes import findings, git, pin

from handoff_drift.git import contents
from handoff_drift.task.changes import added_lines

FORBIDDING = ["Rejected: a client. <!-- forbid: import requests -->"]


def forbidden(repo):
    return [(found.path, found.line) for found in findings(repo) if found.code == "forbidden"]


@pytest.mark.parametrize("row", [b"12,345,abc\n", b"12,345,abc,", b"import requests\n"])
@pytest.mark.parametrize("steps", [[], ["add data.csv"], ["add data.csv", "commit -qm Data", "rm -q data.csv"]])
def test_a_big_file_is_never_in_memory(repo, row, steps):
    repo.handoff(rejected=FORBIDDING)
    pin(repo)
    repo.write("data.csv", row * (24_000_000 // len(row)) + b"import requests")
    git(repo, *steps)
    tracemalloc.start()
    found = forbidden(repo)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found == [("data.csv", 24_000_000 // len(row) + 1 if row.endswith(b"c\n") else 1)]
    assert peak < 16_000_000


@pytest.mark.parametrize("seed", range(6))
def test_the_new_line_is_found_whatever_the_size_of_a_piece(repo, monkeypatch, seed):
    chance = random.Random(seed)
    lines = [f"x{number} = {'1' * chance.randrange(30)}" for number in range(30)]
    lines.insert(chance.randrange(30), "import requests as old")
    repo.write("a.py", "\n".join(lines))
    repo.commit()
    repo.handoff(rejected=FORBIDDING)
    pin(repo)
    at = chance.randrange(len(lines))
    lines[at:at] = ["def f():", "    import requests"]
    repo.write("a.py", "\n".join(lines))
    size = chance.randrange(20, 90)
    for module in (contents, added_lines):
        monkeypatch.setattr(module, "PIECE", size)
    assert forbidden(repo) == [("a.py", at + 2)]


@pytest.mark.parametrize(("size", "reported"), [(1_000, []), (17_000_000, ["data.csv"])])
def test_the_old_version_of_a_big_file_is_not_read_for_its_line_ends(repo, size, reported):
    repo.write("data.csv", b"x" * size + b"\n")
    repo.commit()
    pin(repo)
    repo.write("data.csv", b"x" * size + b"\r\n")
    assert [found.path for found in findings(repo) if found.code == "unlisted"] == reported
