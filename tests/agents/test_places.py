"""The hooks keep to the task as the agent moves between folders and branches, and beside other people."""

import pytest
from agents import Claude, compacted, pinned
from support import Repo


def test_a_brief_keeps_the_ban_that_a_heading_gave(repo):
    repo.write(".agent/handoff.md", "## Criteria\n- Access stays.\n## Do not\n- Delete the row.\n- Never log ids.\n")
    agent = pinned(repo)
    rules = agent.compact().context.split("\n\n")[2]
    assert rules.endswith("Constraints:\n- Never log ids.\nOut of scope (do not do these):\n- Delete the row.")
    assert agent.recite(rules).instead
    assert "(do not do these): Delete the row." in repo.drift("verify", "--format", "markdown").out


def test_inside_a_nested_repository_the_outer_task_holds(repo):
    Repo(repo.root / "vendor").git("init", "-q")
    repo.write(".git/info/exclude", "vendor/\n")
    agent = pinned(repo, cwd=str(repo.root / "vendor"))
    assert "protected" in agent.edit("legacy/old.py").refusal
    assert "200 ms" in agent.compact().context
    assert agent.edit().refusal


def test_a_conversation_begun_in_a_worktree_from_before_the_pin_is_not_the_outer_tasks(repo):
    repo.git("worktree", "add", "-q", ".agent/side")
    agent = pinned(repo, cwd=str(repo.root / ".agent/side"))
    assert not agent.compact().context


def test_a_new_branch_leaves_neither_the_hold_nor_the_bans_behind(repo):
    repo.git("checkout", "-q", "-b", "task")
    agent = compacted(repo)
    repo.git("checkout", "-q", "-b", "task-2")
    assert agent.edit().refusal and agent.recite().instead
    assert agent.edit("legacy/old.py").refusal and agent.edit("legacy/old.py").refusal


@pytest.mark.parametrize("command", ["ls", "cd src && git diff | head -n 5", "sed -n 1,5p a.py"])
def test_an_agent_that_only_read_is_not_sent_back_for_anothers_edit(repo, command):
    reader, writer = pinned(repo), Claude(repo, session="s2")
    reader.shell(command)
    writer.shell("python tidy.py")
    repo.write("legacy/old.py")
    assert not reader.stop()
    assert "protected" in writer.stop().refusal


@pytest.mark.parametrize(
    "command",
    [
        'for f in src/*.py; do sed -i s/x/y/ "$f"; done',
        "sed -i s/x/y/ $(git ls-files src)",
        "find src -name '*.py' -exec sed -i s/a/b/ {} +",
        "find src -exec rm {} \\;",
        "find src -exec grep -q x {} \\; -delete",
        "find src -exec grep -q x {} \\; -exec rm {} \\;",
        'echo x > "$PWD/src/a.py"',
    ],
)
def test_a_write_to_files_that_the_shell_names_is_held(repo, command):
    agent = compacted(repo)
    assert not agent.shell("find src -exec grep -l x {} +").refusal
    assert agent.shell(command).refusal


def test_the_way_out_of_a_hold_brings_no_finding(repo):
    agent = compacted(repo)
    repo.write(".drift.toml", 'gate = "remind"\n')
    repo.pin()
    repo.handoff(done=["`src/billing.py`"])
    agent.write("src/billing.py")
    assert not agent.stop()


def test_a_brief_says_where_a_rule_was_moved(repo):
    repo.write(".agent/handoff.md", "## Criteria\n- Access stays.\n- CSV export.\n")
    agent = pinned(repo)
    repo.write(".agent/handoff.md", "## Criteria\n- Access stays.\n## Non-goals\n- CSV export.\n")
    assert "Agreed: CSV export.\nNow: CSV export. (under Out of scope" in agent.compact().context


@pytest.mark.parametrize(
    "command", ["bash fix.sh", "sh <<EOF\n./fix\nEOF", 'sed -i s/a/b/ "$D/old.py"', 'echo "`./fix`"']
)
def test_a_command_that_may_write_is_checked_at_the_end_of_the_turn(repo, command):
    agent = pinned(repo)
    agent.shell(command)
    repo.write("legacy/old.py")
    assert "protected" in agent.stop().refusal
