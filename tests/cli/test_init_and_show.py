"""`drift init`, and what `show`, `pin` and `verify` say of a handoff."""

import json
import re

import pytest
from support import handoff

PLAN = """\
# Plan: tax

## Summary
Add tax to the cart.

## Steps
1. Put the rate in `src/tax.py`.

## Test plan
- A cart of 10 totals 12.

## Assumptions
- Do not change the public API.
- Prices are in euros.
"""
ISSUE = "Carts show no tax.\n\n- [ ] Tax is shown.\n- [ ] Tax is rounded <!-- test: pytest -k rounding -->\n"


@pytest.fixture
def repo(folder):
    """With no handoff yet, and nothing ignored."""
    folder.git("init", "-q", "-b", "main")
    folder.commit("src/billing.py", "legacy/old.py")
    return folder


def shown(repo):
    return repo.drift("show", "--format", "json").json


def items(repo):
    return [(item["kind"], item["text"]) for item in shown(repo)["items"]]


def untracked(repo):
    return sorted(repo.git("ls-files", "--others", "--exclude-standard").split())


def test_a_plan_is_drafted_word_for_word_and_the_rest_is_named(repo):
    run = repo.drift("init", "--from", "-", stdin=PLAN)
    assert items(repo) == [
        ("goal", "Add tax to the cart."),
        ("criterion", "A cart of 10 totals 12."),
        ("constraint", "Do not change the public API."),
    ]
    assert re.search(r"outside any section.*\n +9  Do not change the public API", run.out)
    assert re.search(r"Left out\n +standard input: Steps; the rest of Assumptions\n", run.out)
    assert (shown(repo)["done"], shown(repo)["unread"]) == ([], [])
    assert repo.drift("pin").status == 0


@pytest.mark.parametrize(
    "output",
    [
        f"title:\tShow tax\nstate:\tOPEN\nauthor:\tann\nlabels:\t\nnumber:\t7\n--\n{ISSUE}",
        json.dumps({"body": ISSUE.replace("\n", "\r\n"), "title": "Show tax"}),
    ],
)
def test_an_issue_from_gh(repo, output):
    run = repo.drift("init", "--from", "-", stdin=output)
    assert repo.read(".agent/handoff.md").startswith("# Handoff: Show tax\n")
    assert items(repo) == [
        ("goal", "Carts show no tax."),
        ("criterion", "Tax is shown."),
        ("criterion", "Tax is rounded"),
    ]
    # GitHub does not display a comment, so the draft must.
    assert re.search(r"--run-tests will run\n +7  pytest -k rounding", run.out)


def test_a_folder_of_specs_gives_each_rule_once_and_in_its_role(repo):
    repo.write("specs/tax/spec.md", "# Tax\n## Requirements\n- Totals > 0 are taxed.\n- Totals < 0 are taxed.\n")
    repo.write(
        "specs/tax/design.md",
        "## Goal\nTax carts.\n## Requirements\n- Totals > 0 are taxed.\n## Non-goals\n- Refunds.\n"
        "## Alternatives considered\n- A tax service. <!-- forbid: taxjar -->\n## Files changed\n- `src/tax.py`\n"
        "## Verification\nTest command: `pytest -q tests/tax`\n",
    )
    repo.write("specs/tax/tasks.md", "- [ ] 1.1 Write it.\n")
    repo.write("specs/tax/archive/old.md", "## Constraints\n- Keep floats.\n")
    run = repo.drift("init", "--from", "specs/tax")
    assert items(repo) == [
        ("goal", "Tax carts."),
        ("criterion", "Totals > 0 are taxed."),
        ("criterion", "Totals < 0 are taxed."),
        ("constraint", "Refunds."),
        ("rejected", "A tax service."),
    ]
    assert "## Out of scope (do not do these)\n- Refunds.\n" in repo.read(".agent/handoff.md")
    assert shown(repo)["items"][-1]["forbid"] == ["taxjar"]
    assert (shown(repo)["done"], shown(repo)["test_command"]) == ([], "pytest -q tests/tax")
    assert "tasks.md: all of it" in run.out


@pytest.mark.parametrize("above", ["## Do not touch", "## Constraints\nNever modify any of the files under these:"])
def test_a_draft_keeps_a_ban_that_a_heading_gives(repo, above):
    repo.drift("init", "--from", "-", stdin=f"## Criteria\n- It runs.\n{above}\n- `legacy/`\n")
    assert [ban["path"] for ban in shown(repo)["protected"]] == ["legacy/"]


@pytest.mark.parametrize(
    ("source", "stdin", "cause"),
    [
        ("none.md", "", "Cannot read the plan"),
        ("src", "", "holds no Markdown file"),
        ("-", "", "Found no goal or rule"),
        ("-", '{"number": 7}', "--json title,body"),
    ],
)
def test_a_source_that_gives_nothing_writes_nothing(repo, source, stdin, cause):
    run = repo.drift("init", "--from", source, stdin=stdin)
    assert (run.status, cause in " ".join(run.err.split())) == (2, True)
    assert not (repo.root / ".agent/handoff.md").exists()


def test_saved_replies_stay_out_of_git_but_handoffs_and_other_tools_plans_do_not(repo):
    repo.drift("init")
    repo.drift("init", "--handoff", ".agent/second[1].md")
    for name in ("reply.txt", "pr.md", "replies/1.txt", "PLANS.md", "plans/a.md"):
        repo.write(f".agent/{name}")
    assert untracked(repo) == [".agent/PLANS.md", ".agent/handoff.md", ".agent/plans/a.md", ".agent/second[1].md"]


def test_the_users_own_ignore_file_is_left_alone(repo):
    repo.write(".agent/.gitignore", "*.log\n")
    repo.drift("init")
    assert repo.read(".agent/.gitignore") == "*.log\n"


def test_init_names_the_file_as_seen_from_the_current_folder(repo):
    assert "Wrote ../.agent/handoff.md." in repo.drift("init", cwd="src").out
    assert "`drift show --handoff task.md`" in repo.drift("init", "--handoff", "task.md", cwd="src").out


def test_prompts_name_the_handoff_in_use(repo):
    repo.write("docs/task.md", handoff())
    assert "docs/task.md" in repo.drift("prompt", "resume", "--handoff", "docs/task.md").out
    repo.pin("--handoff", "docs/task.md")
    assert "docs/task.md" in repo.drift("prompt", "handoff").out


def test_an_unread_rule_is_named_by_show_verify_and_pin(repo):
    repo.write(".agent/handoff.md", handoff() + "\n## Notes\nNever call the live API.\n")
    assert [found["text"] for found in shown(repo)["unread"]] == ["Never call the live API."]
    assert repo.verify().subjects("handoff", "unread") == ["Never call the live API."]
    assert repo.drift("verify", "--strict").status == 1
    for command in ("show", "verify", "pin"):
        assert "Never call the live API." in repo.drift(command).out


def test_many_unread_rules_do_not_bury_the_report(repo):
    repo.write(".agent/handoff.md", handoff() + "\n## Notes\n" + "".join(f"- Never call API {n}.\n" for n in range(30)))
    findings = repo.verify().findings("handoff", "unread")
    assert (len(findings), "20 more lines" in findings[-1]["message"]) == (10, True)


@pytest.mark.parametrize("command", ["show", "pin"])
def test_each_rule_is_shown_with_how_it_is_enforced(repo, command):
    repo.handoff(
        criteria=["It is fast. <!-- test: make bench -->", "It is pleasant."],
        constraints=["Do not modify `legacy/`."],
        rejected=["Rejected: `celery`, too heavy."],
    )
    out = repo.drift(command).out
    assert re.search(r"enforced +It is fast\.\n +→ .*make bench", out)
    assert re.search(r"reminder only +It is pleasant\.\n\n", out)
    assert re.search(r"enforced +Do not modify `legacy/`\.\n +→ .*legacy/", out)
    assert re.search(r"warns +Rejected: `celery`, too heavy\.\n +→ .*celery", out)


@pytest.mark.parametrize("comment", ["", " <!-- test: true -->"])
def test_dropping_or_changing_a_criterions_test_changes_the_rule(repo, comment):
    repo.handoff(criteria=["It is fast. <!-- test: make bench -->"])
    repo.pin()
    repo.handoff(criteria=[f"It is fast.{comment}"])
    assert repo.verify().subjects("handoff", "rewritten") == ["It is fast."]
