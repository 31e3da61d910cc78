"""The action's steps, as action.yml has them."""

import pytest
from pulls import ACTION, BILLING, HANDOFF
from support import CRITERIA, handoff, reply

DESCRIBED = handoff(done=[BILLING])
EARLIER_TASK = handoff(criteria=["Invoices are numbered."], done=["src/auth.py"])


def test_an_honest_pull_request_passes(pull):
    pull.work()
    step = pull.open().action()
    assert (step.status, step.verdict) == (0, "pass")
    assert step.checklist.startswith("## drift: ✅ PASS")
    assert step.summary == step.checklist
    assert step.annotations("error") == step.annotations("warning") == []


def test_a_stray_file_fails_with_an_annotation_on_it(pull):
    pull.work("src/auth.py")
    step = pull.open().action()
    assert (step.status, step.verdict) == (1, "fail")
    [annotation] = step.annotations("error")
    assert annotation.startswith("::error file=src/auth.py,title=drift%3A unlisted::")
    assert "- [ ] ❌ `unlisted` `src/auth.py`" in step.checklist


def test_the_handoff_may_be_in_the_description(pull):
    pull.commit(BILLING)
    step = pull.open(body=DESCRIBED).action()
    assert (step.status, step.verdict) == (0, "pass")
    assert "The rules were not compared: the handoff comes from the description." in step.checklist


def test_a_dropped_criterion_fails(pull):
    pull.work()
    pull.work(criteria=CRITERIA[:1])
    step = pull.open().action()
    assert (step.status, step.verdict) == (1, "fail")
    assert "drift%3A dropped" in step.annotations("error")[0]
    assert f"- [ ] {CRITERIA[1]}" in step.checklist


def test_the_label_turns_changed_terms_into_amendments(pull):
    pull.work()
    pull.work(criteria=["`POST /cancel` answers within 900 ms."])
    job = pull.open(labels=["drift-amended"])
    step = job.action()
    assert (step.status, step.verdict) == (0, "pass")
    assert step.checklist.count("- [ ] ⚠️ `amended`") == 2
    for wording in (CRITERIA[0], f"was: {CRITERIA[1]}", "now: `POST /cancel` answers within 900 ms."):
        assert f"  - {wording}" in step.checklist
    strict = job.action(strict="true")
    assert strict.verdict == "fail" and "Warnings fail" in strict.checklist


def test_a_pull_request_cannot_loosen_its_own_settings(pull):
    pull.start_from({".drift.toml": 'protect = ["src/auth.py"]\n'})
    pull.write(".drift.toml", 'ignore = ["**"]\n')
    pull.work("src/auth.py", "src/stray.py", done=[BILLING, ".drift.toml", "src/auth.py"])
    step = pull.open().action()
    assert step.verdict == "fail"
    assert "`protected` `src/auth.py`" in step.checklist and "`unlisted` `src/stray.py`" in step.checklist


@pytest.mark.parametrize("depth", [1, 2])
def test_a_shallow_clone_is_an_error_that_names_the_cure(pull, depth):
    pull.work()
    pull.work(criteria=CRITERIA[:1])
    step = pull.open(depth=depth).action()
    assert (step.status, step.verdict, step.checklist) == (2, "error", "")
    assert "fetch-depth: 0" in step.annotations("error")[0]


@pytest.mark.parametrize(
    "body",
    [
        None,
        "Fixes the end date.",
        "## Acceptance criteria\n- [x] The date is right.\n",
        "## What was done\n- Mended the date.\n\n## Acceptance criteria\n- [x] The date is right.\n",
        "## Changes\n- Mended `src/billing.py`\n\n## Acceptance criteria\n- [x] The date is right.\n",
    ],
)
def test_a_persons_pull_request_is_skipped_with_the_reason(pull, body):
    pull.start_from({HANDOFF: EARLIER_TASK})
    pull.commit(BILLING, "src/auth.py", message="Fix\n\nCo-authored-by: Devin Claude <devin@example.com>")
    step = pull.open(body=body).action(require_handoff="true")
    assert (step.status, step.verdict, step.checklist) == (0, "skipped", "")
    assert "no sign that an agent wrote" in step.annotations("notice")[0]


def test_a_goal_and_a_list_of_changes_are_no_handoff(pull):
    pull.commit(BILLING, "src/auth.py")
    body = f"## Goal\nMake it faster.\n\n## Files changed\n- `{BILLING}`: caches.\n"
    assert pull.open(body=body).action().verdict == "skipped"
    step = pull.open(body=body.replace("Files changed", "Changes"), branch="codex/fast").action(require_handoff="true")
    assert step.verdict == "fail" and "Nothing was checked" in step.annotations("error")[0]


def test_an_agents_criteria_without_done_leave_every_file_unlisted(pull):
    pull.commit(BILLING)
    step = pull.open(body="## Acceptance criteria\n- The date is right.\n", branch="codex/date").action()
    assert step.verdict == "fail" and f"`unlisted` `{BILLING}`" in step.checklist


@pytest.mark.parametrize(
    ("event", "message", "inputs", "reason"),
    [
        ({"author": "Copilot"}, "Fix", {}, "its author"),
        ({"branch": "claude/date"}, "Fix", {}, "its branch"),
        ({"labels": ["Agent-Authored"]}, "Fix", {}, "the label"),
        ({"labels": ["robot"]}, "Fix", {"label": "robot"}, "the label robot"),
        ({}, "Fix\n\nco-authored-by: Claude <noreply@anthropic.com>", {}, "one of its commits"),
        ({}, "Fix", {"always": "true"}, "`always`"),
    ],
)
def test_an_agents_pull_request_without_a_handoff_gets_a_notice(pull, event, message, inputs, reason):
    pull.commit(BILLING, message=message)
    step = pull.open(**event).action(**inputs)
    assert (step.status, step.verdict) == (0, "skipped")
    [notice] = step.annotations("notice")
    assert reason in notice and "--body-file" in notice


def test_require_handoff_fails_it(pull):
    pull.commit(BILLING)
    step = pull.open(author="claude[bot]").action(require_handoff="true")
    assert (step.status, step.verdict) == (1, "fail")


def test_a_committed_reply_is_checked_and_is_no_stray_file(pull):
    pull.write("reply.txt", reply(criteria=CRITERIA[:1]))
    pull.work()
    [annotation] = pull.open().action(reply="reply.txt").annotations("error")
    assert "drift%3A missing" in annotation


def test_inputs_do_not_revive_an_earlier_tasks_files(pull):
    pull.start_from({"task.md": EARLIER_TASK, "reply.txt": reply(criteria=["Invoices are numbered."])})
    pull.commit(BILLING)
    assert pull.open(body=DESCRIBED).action(handoff="task.md", reply="reply.txt").verdict == "pass"
    assert pull.open().action(handoff="task.md").verdict == "skipped"
    assert pull.open().action(handoff="absent.md").verdict == "skipped"


def test_the_handoff_input_may_name_a_file_that_the_job_fetched(pull, tmp_path):
    pull.commit(BILLING)
    (tmp_path / "fetched.md").write_text(DESCRIBED)
    assert pull.open().action(handoff=str(tmp_path / "fetched.md")).verdict == "pass"


def test_a_linked_reply_is_not_read(pull):
    (pull.root / "reply.txt").symlink_to(".git/config")
    pull.work()
    step = pull.open().action(reply="reply.txt")
    assert step.verdict == "error" and "is a link" in step.log


def test_the_test_command_runs_only_when_asked(pull):
    pull.work(test="make --file=absent test")
    job = pull.open()
    assert job.action().verdict == "pass"
    assert "`failing`" in job.action(run_tests="true").checklist


def test_a_misspelt_flag_is_an_error_even_where_it_would_not_matter(pull):
    pull.work()
    step = pull.open().action(require_handoff="yes")
    assert (step.status, step.verdict) == (2, "error")


def test_other_events_are_skipped(pull):
    step = pull.clone("main").event("push", {}).action()
    assert (step.status, step.verdict) == (0, "skipped")


def test_a_merge_queue_does_not_block_a_handoff_that_moved_to_the_description(pull):
    pull.work()
    pull.git("rm", "-q", HANDOFF)
    pull.commit()
    step = pull.enqueue().action(require_handoff="true", always="true")
    assert (step.status, step.verdict) == (0, "skipped")


def test_no_text_is_spliced_into_a_shell_line():
    assert all("${{" not in step["run"] for step in ACTION["runs"]["steps"])


@pytest.mark.parametrize("python", ["false", "no-such-python"])
def test_a_python_that_cannot_run_drift_is_named_as_the_cause(pull, python):
    pull.work()
    step = pull.open().action(install=True, python=python)
    assert (step.status, step.verdict) == (2, "error")
    assert "3.11" in step.annotations("error")[0] and "input 'python'" in step.annotations("error")[0]


def test_an_unsure_verdict_fails_the_step_with_the_full_report(pull):
    pull.write("reply.txt", f"{reply()}\nFor the paid period I now have something else in mind.\n")
    pull.work()
    step = pull.open().action(reply="reply.txt")
    assert (step.status, step.verdict) == (2, "unsure")
    assert step.checklist.startswith("## drift: ❓ UNSURE") and step.summary == step.checklist
    assert "something else in mind" in step.checklist.partition("<details>")[0]
    assert "drift%3A remark" in step.annotations("error")[0]
