"""What a reviewer sees of the checklist before unfolding anything."""

import re

from support import CONSTRAINTS, CRITERIA, reply


def in_sight(text):
    return re.sub(r"(?s)<details>\n<summary>(.*?)</summary>.*?</details>", r"\1", text)


def test_a_formatters_run_still_fits_one_screen(repo):
    paths = [f"{top}/part{part}/test_{n}.py" for top in ("src", "tests") for part in range(12) for n in range(6)]
    repo.commit(*paths)
    repo.handoff(done=["src/billing.py"])
    for path in ["src/billing.py", *paths]:
        repo.write(path)
    seen = in_sight(repo.checklist())
    assert len([line for line in seen.split("\n") if line]) <= 15
    assert "72 files in `tests/`" in seen and "144 edited" in seen and CRITERIA[0] in seen
    assert CONSTRAINTS[0] not in seen


def test_each_criterion_stands_with_its_evidence(repo):
    criteria = ["Refunds once. <!-- test: true -->", "Mails a receipt. <!-- test: false -->", "Reads well."]
    repo.write("src/billing.py", "fixed\n")
    repo.handoff(criteria=criteria, done=["src/billing.py"], test="grep -q fixed src/billing.py")
    seen = in_sight(repo.checklist("--run-tests"))
    assert "`grep -q fixed src/billing.py`: the tests pass, and fail at the base." in seen
    assert "- [ ] Mails a receipt. ❌ `false`: exit status 1\n- [ ] Reads well.\n- [x] Refunds once. ✅ `true`" in seen
    unrun = repo.checklist()
    assert "[x]" not in unrun and "No test command was run." in unrun


def test_the_handoffs_shape_and_rules_about_commands_are_left_out(repo):
    repo.handoff(constraints=["Don't push.", "Never run `terraform apply`.", "Keep the API stable."])
    repo.write(".agent/handoff.md", repo.read(".agent/handoff.md") + "- And another step.\n- And a third.\n")
    assert repo.verify().findings("handoff", "shape")
    page = repo.checklist().partition("drift-terms")[0]
    assert "Keep the API stable." in page
    assert not re.search("shape|push|terraform", page)
    assert "`shape`" in in_sight(repo.checklist("--strict"))


def test_an_unsure_verdict_shows_its_cause(repo):
    run = repo.drift("verify", "--format", "markdown", "--only", "recall", "--only", "scope")
    assert run.status == 2 and run.out.startswith("## drift: ❓ UNSURE")
    assert "recall could not run" in in_sight(run.out)


def test_a_rule_under_a_heading_that_bans_keeps_its_sense(repo):
    repo.write(".agent/handoff.md", repo.read(".agent/handoff.md") + "\n## Out of scope\n- Refunds.\n")
    assert "- [ ] Out of scope (do not do these): Refunds." in repo.checklist("--reply", "-", stdin=reply())
