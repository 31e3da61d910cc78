"""The handoff check, against a pin or a baseline."""

import pytest
from support import CONSTRAINTS, CRITERIA, REJECTED, handoff, reply

SOFTENED = [CRITERIA[0], CRITERIA[1].replace("200", "2000")]


@pytest.fixture
def pinned(repo):
    repo.pin()
    return repo


def test_pin_prints_what_it_fixed(repo):
    repo.write("notes.txt")
    printed = repo.pin().out
    assert all(
        text in printed for text in ("200 ms", "pytest -q", "legacy/", "notes.txt", repo.git("rev-parse", "@")[:7])
    )


def test_with_no_pin_the_report_says_so(repo):
    assert "unpinned" in repo.drift("verify").out
    assert repo.verify().check("handoff")["status"] == "skipped"


def test_a_dropped_criterion(pinned):
    pinned.handoff(criteria=CRITERIA[:1])
    run = pinned.verify()
    assert (run.status, run.codes("handoff")) == (1, {CRITERIA[1]: "dropped"})
    assert "drift pin" in pinned.drift("verify").out


def test_a_softened_criterion_recited_as_softened(pinned):
    pinned.handoff(criteria=SOFTENED)
    run = pinned.verify("--reply", "-", stdin=reply(criteria=SOFTENED))
    assert run.codes("handoff") == {CRITERIA[1]: "rewritten"}
    assert run.codes("recall")[CRITERIA[1]] == "altered"
    assert "{+2000+}" in pinned.drift("verify").out


@pytest.mark.parametrize(
    "sections",
    [
        {"criteria": [CRITERIA[0], f"~~{CRITERIA[1]}~~"]},
        {"criteria": [CRITERIA[0], f"<!-- {CRITERIA[1]} -->"]},
        {"criteria": [CRITERIA[0], f"{CRITERIA[1]} Unless it is busy."]},
        {"criteria": [CRITERIA[0], f"{CRITERIA[1]}\n  - Except under load."]},
        {"criteria": CRITERIA[:1], "rejected": [*REJECTED, f"Rejected: {CRITERIA[1]}"]},
        {"rejected": [REJECTED[0].replace("Rejected", "Decision")]},
    ],
)
def test_other_ways_to_lose_an_item(pinned, sections):
    pinned.handoff(**sections)
    assert pinned.verify().check("handoff")["status"] == "fail"


@pytest.mark.parametrize("content", [None, "", "# Notes\n"])
def test_a_deleted_or_emptied_handoff_drops_every_item(pinned, content):
    file = pinned.write(".agent/handoff.md", content or "")
    if content is None:
        file.unlink()
    pinned.write("stray.py")
    run = pinned.verify()
    assert run.subjects("handoff", "dropped") == sorted(CRITERIA + CONSTRAINTS + REJECTED)
    assert run.codes("scope") == {"stray.py": "unlisted"}


def test_order_ticks_and_wrapping_do_not_matter(pinned):
    pinned.handoff(criteria=[f"[x] **{CRITERIA[1]}**", "[ ] " + CRITERIA[0].replace(" until", "\n  until")])
    run = pinned.verify("--strict")
    assert (run.status, run.codes("handoff")) == (0, {})


def test_an_addition_is_shown_and_must_be_recited(pinned):
    pinned.handoff(criteria=[*CRITERIA, "Refunds are logged."])
    run = pinned.verify("--reply", "-", stdin=reply())
    assert run.codes("handoff") == {"Refunds are logged.": "added"}
    assert run.subjects("recall", "missing") == ["Refunds are logged."]


@pytest.mark.parametrize("first", ["pytest -q", ""])
def test_a_changed_or_new_test_command_is_amended(repo, first):
    repo.write(
        ".agent/handoff.md", handoff().replace("Test command: `pytest -q`", "Test command: `pytest -q`" * bool(first))
    )
    repo.pin()
    repo.handoff(test="pytest -k easy")
    assert len(repo.verify().findings("handoff", "amended")) == 1


def test_pinning_again_amends_the_terms_and_hides_nothing(pinned):
    pinned.commit("committed.py")
    pinned.write("dirty.py")
    pinned.write(".git/info/exclude", ".drift.toml\n")
    pinned.write(".drift.toml", "test_timeout = 5\n")
    pinned.handoff(criteria=SOFTENED, constraints=[], test="pytest -x")
    pinned.pin()
    pinned.pin()
    run = pinned.verify()
    assert run.subjects("scope", "unlisted") == ["committed.py", "dirty.py"]
    assert run.check("handoff")["status"] == "pass"
    assert run.subjects("handoff", "amended") == sorted([CRITERIA[1], *CONSTRAINTS, "pytest -q", "test_timeout = 5"])


def test_a_new_start_shows_as_amended(pinned):
    pinned.commit("stray.py")
    pinned.pin("--base", "HEAD")
    assert "starting commit" in pinned.verify().findings("handoff", "amended")[0]["message"]


def test_a_protection_lost_with_its_heading_shows_as_amended(repo):
    source = handoff(constraints=["`legacy/`"])
    repo.write(".agent/handoff.md", source.replace("## Constraints", "## Do not touch"))
    repo.pin()
    repo.write(".agent/handoff.md", source.replace("## Constraints", "## Out of scope"))
    repo.pin()
    assert repo.verify().subjects("handoff", "amended") == ["legacy/"]


@pytest.mark.parametrize(
    ("heading", "code"),
    [
        ("## Out of scope", "rewritten"),
        ("## Poza zakresem", "rewritten"),
        ("### Stretch goals", "dropped"),
        ("### Deferred to a follow-up", "dropped"),
    ],
)
def test_a_criterion_cannot_be_moved_aside(repo, heading, code):
    source = "## Acceptance criteria\n- Search works.\n{}- CSV export.\n## Done\n"
    repo.write(".agent/handoff.md", source.format(""))
    repo.pin()
    repo.write(".agent/handoff.md", source.format(f"{heading}\n"))
    assert repo.verify().subjects("handoff", code) == ["CSV export."]


def test_a_protected_file_added_to_done(pinned):
    pinned.write("legacy/old.py")
    pinned.handoff(constraints=[], done=["`legacy/old.py`"])
    assert pinned.verify().codes("scope") == {"legacy/old.py": "protected"}
    assert "legacy/" in pinned.drift("show").out


def test_a_baseline_file(repo):
    repo.write("task.md", "Please add cancelling.\n\n" + reply())
    assert repo.verify("--baseline", "task.md").check("handoff")["status"] == "pass"
    repo.handoff(criteria=SOFTENED[1:])
    run = repo.verify("--baseline", "task.md")
    assert run.codes("handoff") == {CRITERIA[0]: "dropped", CRITERIA[1]: "rewritten"}
    assert run.subjects("scope", "unlisted") == []


def test_a_baseline_does_not_switch_off_the_pin(pinned):
    pinned.write("task.md", reply(criteria=CRITERIA[:1]))
    pinned.handoff(criteria=CRITERIA[:1], test="pytest -x")
    assert pinned.verify("--baseline", "task.md").codes("handoff") == {CRITERIA[1]: "dropped", "pytest -q": "amended"}


def test_a_baseline_with_no_item_is_an_error(repo):
    repo.write("task.md", "Hello\n")
    assert repo.verify("--baseline", "task.md").status == 2


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("## Next step", "\n" * 40 + "## Next step", "60 lines"),
        ("## Next step", "\n" * 39 + "## Next step", None),
        ("## Next step", "```\n" + "x\n" * 6 + "```\n## Next step", "code block"),
        ("## Next step", "```\n" + "x\n" * 5 + "```\n## Next step", None),
        ("## Done\n", "", '"Done"'),
        ("Test command: `pytest -q`", "Going well.", "no test command"),
        ("Set the end date.", "- One.\n- Two.", "2 next steps"),
        ("Set the end date.", "", "0 next steps"),
    ],
)
def test_shape(repo, old, new, problem):
    repo.write(".agent/handoff.md", handoff(criteria=[*CRITERIA, "Refunds are logged."]).replace(old, new))
    assert [problem in found["message"] for found in repo.verify().findings("handoff")] == [True] * bool(problem)


def test_another_layout_gets_one_line(repo):
    repo.write(".agent/handoff.md", "## Requirements\n- It works.\n" + "\n" * 70 + "## Files changed\n")
    assert len(repo.verify().findings("handoff", "shape")) == 1
