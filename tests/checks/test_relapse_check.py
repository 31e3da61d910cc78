"""A rejected approach, or forbidden text, back in the diff."""

import pytest
from support import handoff

from handoff_drift.handoff.parse import parse_handoff
from handoff_drift.handoff.relapse_patterns import relapse_patterns

FORBIDDING = ["Rejected: a new HTTP client. <!-- forbid: import requests -->"]


def hits(run):
    return [(found["code"], found["path"], found["line"]) for found in run.findings("relapse")]


@pytest.mark.parametrize(
    "entry",
    [
        "Rejected: `lost`.",
        "Rejected: polling with `lost`, because `won` is cheaper.",
        "Rejected: `lost` (it blocks `won`).",
        "Rejected: `lost` — `won` does it already.",
        "Rejected: `lost`. Use `won`.",
        "Rejected `lost` in favour of `won`.",
        "Rejected: `lost` instead of `won`.",
        "Rejected: `lost`, use `won` instead.",
        "Rejected: replacing `won` with `lost`.",
        "Chose `won` over `lost`: it is faster.",
        "`won` over `lost`.",
        "Use `won` instead of `lost`.",
        "Use `won`, not `lost`. Rejected: `lost`.",
        "Instead of `lost`, use `won`.",
        "Tried `lost`, but `won` failed.",
        "Tried `lost`; it broke `won`.",
        "`lost`: rejected, too slow for `won`.",
        "Rejected: `lost`\n  - Why: `won` is enough",
        "Odrzucone: `lost`, bo `won` wystarcza.",
        "Use `won`, not `lost`.",
        "Do not use `lost`.",
        "Do not use `lost`, use `won`.",
        "Wybrano `won` zamiast `lost`.",
        "Отклонено: `lost`, потому что есть `won`.",
        "Выбрали `won` вместо `lost`.",
    ],
)
def test_only_the_rejected_code_is_sought(entry):
    items = parse_handoff(handoff(rejected=[entry]), "h.md").items
    assert [pattern.text for pattern in relapse_patterns(items)] == ["lost"]


def test_a_suspicion_is_a_warning_with_both_places(repo):
    repo.write("src/billing.py", "import time\ntime.sleep(1)\n")
    repo.handoff(done=["src/billing.py"])
    run = repo.verify()
    assert (run.status, hits(run)) == (0, [("suspected", "src/billing.py", 2)])
    text = repo.drift("verify").out
    assert "src/billing.py:2" in text and ".agent/handoff.md:14" in text


def test_prose_comments_longer_names_and_old_lines_are_quiet(repo):
    repo.write("src/old.py", "time.sleep(1)\n")
    repo.write("src/renamed.py", "time.sleep(2)\n")
    repo.commit()
    repo.write("src/old.py", "if x:\n    time.sleep(1)\n")
    repo.git("mv", "src/renamed.py", "src/new_name.py")
    repo.write("README.md", "time.sleep(1)\n")
    repo.write("image.png", b"\0time.sleep(1)\n")
    repo.write("src/new.py", "# no time.sleep here\nwait()  # not time.sleep\nruntime.sleep()\ntime.sleeper()\n")
    repo.write("src/doc.py", '"""Waits without `time.sleep`."""\n')
    assert hits(repo.verify()) == []


def test_a_forbidden_import_in_a_new_file_fails_even_with_the_comment_removed(repo):
    repo.handoff(rejected=FORBIDDING)
    repo.pin()
    repo.write("src/client.py", "import os\nimport requests\n")
    repo.handoff(rejected=["Rejected: a new HTTP client."], done=["src/client.py"])
    run = repo.verify()
    assert (run.status, hits(run)) == (1, [("forbidden", "src/client.py", 2)])


def test_a_decisions_comment_is_pinned_too(repo):
    repo.handoff(rejected=["Use the standard library. <!-- forbid: import requests -->"])
    repo.pin()
    repo.handoff(rejected=[])
    repo.write("src/client.py", "import requests\n")
    assert hits(repo.verify()) == [("forbidden", "src/client.py", 1)]


def test_removing_a_line_elsewhere_does_not_excuse_it(repo):
    repo.write("src/billing.py", "import requests\n")
    repo.commit()
    repo.write("src/billing.py")
    repo.write("src/client.py", "import requests\n")
    repo.handoff(rejected=FORBIDDING)
    assert hits(repo.verify()) == [("forbidden", "src/client.py", 1)]


def test_many_patterns(repo):
    repo.handoff(rejected=[f"Rejected: `lib{number}.call()`." for number in range(60)])
    repo.write("a.py", "lib7.call(1)\nlib8.other()\n")
    assert [found["subject"] for found in repo.verify().findings("relapse")] == ["Rejected: `lib7.call()`."]


def test_with_nothing_to_seek_it_is_skipped(repo):
    repo.handoff(rejected=["Rejected: polling."])
    assert repo.verify().check("relapse")["status"] == "skipped"


def test_a_plain_word_in_a_sentence_is_not_the_library(repo):
    repo.handoff(rejected=["Rejected: `requests`."])
    repo.write("prose.py", 'fail("over 120 requests a minute")\n')
    repo.write("code.js", 'const a = "x", b = require("requests")\n')
    assert hits(repo.verify()) == [("suspected", "code.js", 1)]


@pytest.mark.parametrize("tracked", [True, False])
def test_the_users_own_uncommitted_line_is_not_the_tasks(repo, tracked):
    repo.commit(*["src/mine.py"] * tracked)
    repo.handoff(rejected=FORBIDDING)
    repo.write("src/mine.py", "import requests\n")
    repo.pin()
    repo.write("src/mine.py", "import requests\nx = 1\n")
    assert hits(repo.verify()) == []
    repo.write("src/mine.py", "import requests\ndef f():\n    import requests\n")
    assert hits(repo.verify()) == [("forbidden", "src/mine.py", 3)]
