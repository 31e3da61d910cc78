"""A hook that runs out of time enforces nothing, so huge input must still get its question."""

import pytest
from agents import fault_log
from conversations import talk, without_handoff

from handoff_drift.task.standing import standing_texts


def test_a_huge_standing_file_keeps_its_first_bans_and_those_of_the_others(repo):
    without_handoff(repo)
    repo.write("CLAUDE.md", "- Don't push.\n\n" + "We do not always build things that way here.\n\n" * 100_000)
    repo.write("AGENTS.md", "- Never edit `legacy/`.\n")
    agent = talk(repo, "Go on.")
    assert agent.shell("git push").question and agent.edit("legacy/old.py").question
    assert "CLAUDE.md is too long" in fault_log(repo)


def test_standing_files_are_cut_at_a_line_and_have_one_limit_together(folder):
    for number in range(8):
        folder.write(f".claude/rules/{number}.md", "Never run `git push --force`.\n" * 10_000)
    texts = standing_texts(str(folder.root))
    assert all(text.is_cut for text in texts) and 999_000 < sum(len(text.text) for text in texts) <= 1_000_000
    assert {line for text in texts for line in text.text.splitlines()} == {"Never run `git push --force`."}


@pytest.mark.parametrize(("files", "asks"), [(900, False), (1_100, True)])
def test_a_request_excuses_all_but_a_wholesale_breach(repo, files, asks):
    agent = talk(repo, "Delete the files in `legacy/`.")
    assert bool(agent.shell("rm " + " ".join(f"legacy/{number}.py" for number in range(files))).question) == asks
