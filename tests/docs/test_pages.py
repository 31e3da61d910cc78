"""The docs say what the command does."""

import re
import shlex

import pytest
from support import PROJECT, handoff, reply

README = PROJECT / "README.md"
PAGES = [README, *sorted((PROJECT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def test_the_readme_example_runs_from_init_to_close(repo):
    (repo.root / ".agent/handoff.md").unlink()
    terms = {"test": "git grep -q ends_at"}
    users_part = {
        "init": lambda: repo.handoff(**terms),
        "prompt": lambda: (
            repo.write("src/billing.py", "ends_at = 1\n"),
            repo.handoff(**terms, done=["`src/billing.py`: sets the end date."]),
            repo.write(".agent/reply.txt", reply()),
        ),
    }
    for line in blocks(README, "sh")[2].splitlines():
        arguments = shlex.split(line, comments=True)[1:]
        run = repo.drift(*arguments)
        assert run.status == 0, (line, run.out, run.err)
        users_part.get(arguments[0], str)()
    assert "PASS" in repo.read(".agent/pr.md")
    (archived,) = (repo.root / ".agent/archive").iterdir()
    assert archived.read_text("utf-8") == handoff(**terms, done=["`src/billing.py`: sets the end date."])


def test_ci_runs_the_readme_test_command():
    command = blocks(README, "sh")[1].splitlines()[1].partition("#")[0].strip()
    steps = (PROJECT / ".ci/run").read_text("utf-8")
    assert command.replace(" && ", "\n") in steps


def test_the_sample_handoff_and_settings_are_accepted(repo):
    repo.write(".agent/handoff.md", blocks(PROJECT / "docs/handoff.md", "markdown")[0])
    repo.write(".drift.toml", blocks(PROJECT / "docs/reference.md", "toml")[0])
    shown = repo.drift("show", "--handoff", ".agent/handoff.md", "--format", "json").json
    assert [item["kind"] for item in shown["items"]] == [
        "goal",
        "criterion",
        "criterion",
        "constraint",
        "decision",
        "rejected",
    ]
    assert [rule["path"] for rule in shown["protected"]] == ["migrations/", "legacy/"]


def test_the_reference_names_every_command_and_option(folder):
    reference = (PROJECT / "docs/reference.md").read_text("utf-8")
    commands = re.findall(r"^  (\w+)  ", folder.drift("--help").out.partition("Commands:")[2], re.MULTILINE)
    assert len(commands) == 13
    for command in commands:
        options = set(re.findall(r"^  (--[\w-]+)", folder.drift(command, "--help").out, re.MULTILINE)) - {"--help"}
        assert [name for name in (f"drift {command}", *options) if name not in reference] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        headings = re.findall(r"^#+ (.*)", (page.parent / (target or page.name)).read_text("utf-8"), re.MULTILINE)
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]
