"""What a checklist takes to CI: enough that CI cannot pass what failed locally, and nothing private."""

import pytest
from pulls import BILLING, HANDOFF
from support import CONSTRAINTS, CRITERIA, REJECTED, handoff

from handoff_drift.task.find import read_task
from handoff_drift.task.project import Project
from handoff_drift.task.record_store import updating_record

SECRET = "made-up-secret"


@pytest.fixture
def pinned(pull):
    """With a git-ignored handoff."""
    pull.write(".git/info/exclude", ".agent/\n")
    pull.handoff(test="false")
    pull.pin()
    return pull


def problems(run):
    findings = [found for check in run.json["checks"] for found in check["findings"]]
    return sorted(found["subject"] for found in findings if found["level"] == "error")


@pytest.mark.parametrize(
    "sections",
    [
        {"constraints": [], "done": [BILLING, "legacy/old.py"]},
        {"criteria": [CRITERIA[0], "`POST /cancel` answers within 900 ms."]},
        {"rejected": ["Chose polling with `time.sleep`."]},
        {"test": "true"},
        {"done": None},
    ],
)
def test_ci_finds_what_the_pin_found(pinned, sections):
    pinned.work("legacy/old.py", **{"test": "false"} | sections)
    local = pinned.verify("--run-tests")
    assert local.status == 1
    assert problems(pinned.open(body=pinned.checklist()).verify("--run-tests")) == problems(local)


def test_honest_work_passes_against_the_carried_pin(pinned):
    pinned.work(test="false", done=[f"`{pinned.root / BILLING}`"])
    body = pinned.checklist()
    run = pinned.open(body=body).verify("--strict")
    assert (run.status, run.check("handoff")["status"]) == (0, "pass")
    assert str(pinned.root) not in body and body.count('"kind"') == 4


def test_the_pin_holds_a_committed_handoff_of_one_version(pull):
    pull.handoff()
    pull.pin()
    pull.work(criteria=CRITERIA[:1])
    body = pull.checklist()
    assert pull.open(body=body).verify().subjects("handoff", "dropped") == CRITERIA[1:]
    assert pull.open(body=body, labels=["drift-amended"]).verify().subjects("handoff", "amended") == CRITERIA[1:]


def test_the_pin_and_the_first_version_both_hold(pull):
    pull.work(criteria=["Invoices are numbered.", CRITERIA[0]])
    pull.work(criteria=CRITERIA)
    pull.pin()
    pull.work(criteria=["Refunds are logged."])
    run = pull.open(body=pull.checklist()).verify()
    assert run.subjects("handoff", "dropped") == sorted(["Invoices are numbered.", *CRITERIA])


def test_a_local_setting_protects_in_ci_and_excuses_nothing(pull):
    pull.write(".git/info/exclude", ".agent/\n.drift.toml\n")
    pull.write(".drift.toml", f'protect = ["{BILLING}"]\nignore = ["src/auth.py"]\n')
    pull.work("src/auth.py")
    run = pull.open(body=pull.checklist()).verify()
    assert run.codes("scope") == {BILLING: "protected", "src/auth.py": "unlisted"}


@pytest.mark.parametrize(
    ("old", "new", "cause"), [('"version": 2', '"version": 3', "newer drift"), ('"items"', '"itms"', "damaged")]
)
def test_terms_that_cannot_be_read_are_refused(pinned, old, new, cause):
    pinned.work()
    run = pinned.open(body=pinned.checklist().replace(old, new)).verify()
    assert run.status == 2 and cause in run.err


def test_a_description_that_gitlab_cut_serves_only_if_the_terms_are_whole(pinned):
    pinned.work(test="false")
    body, job = pinned.checklist(), pinned.clone("work")
    job.env = {"CI_MERGE_REQUEST_TARGET_BRANCH_NAME": "main", "CI_MERGE_REQUEST_DESCRIPTION_IS_TRUNCATED": "true"}
    assert len(body) < 2_700
    assert job.verify(env={"CI_MERGE_REQUEST_DESCRIPTION": body}).status == 0
    run = job.verify(env={"CI_MERGE_REQUEST_DESCRIPTION": body[:-60]})
    assert run.status == 2 and "cut the description" in run.err


@pytest.mark.parametrize("strict", [(), ("--strict",)])
def test_nothing_private_in_the_handoff_is_published(pinned, strict):
    rejected = [*REJECTED, f"Keep the {SECRET} host for now."]
    text = handoff(rejected=rejected[:1], done=[f"`{BILLING}`: uses {SECRET}.example and the/{SECRET}"], test="false")
    notes = f"\n## Notes\nYou must never share {SECRET}.\n\n## Decisions\n- {rejected[1]}\n<!-- {SECRET} -->\n"
    pinned.write(HANDOFF, text.replace("Set the end date", f"Log in as {SECRET}") + notes)
    pinned.commit(BILLING)
    pinned.write("scratch.py", f"time.sleep(1)  # {SECRET}\n")
    body = pinned.checklist(*strict)
    assert SECRET not in body and CONSTRAINTS[0] in body and "`suspected`" in body


def test_only_the_jobs_log_shows_a_commands_output(pull):
    says_it = "echo $DATABASE_URL; false"
    pull.work(test=says_it, criteria=[f"It connects. <!-- test: {says_it} -->"])
    job = pull.open()
    job.env["DATABASE_URL"] = SECRET
    step = job.action(run_tests="true")
    junit = job.drift("verify", "--run-tests", "--format", "junit").out
    for published in (step.checklist, step.summary, "".join(step.annotations("error")), junit):
        assert "unmet" in published and SECRET not in published
    assert SECRET in step.log


def test_an_edit_that_the_developer_allowed_needs_the_label_too(pinned):
    pinned.work("legacy/old.py", test="false", done=[BILLING, "legacy/old.py"])
    project = Project(str(pinned.root))
    task = read_task(project)
    with updating_record(project.home, task.pin.id, task.items) as record:
        record.approved.append("legacy")
    body = pinned.checklist()
    step = pinned.open(body=body).action()
    assert step.verdict == "fail" and "Self-reported: " in step.checklist
    run = pinned.open(body=body, labels=["drift-amended"]).verify()
    assert (run.status, run.subjects("scope", "approved")) == (0, ["legacy/old.py"])


@pytest.mark.parametrize(
    "command",
    [
        "API_KEY=made0up0value true",
        'export DB_PASSWORD="made0up0value" && true',
        "DATABASE_URL=postgres://app:made0up0value@db.example.test/app true",
        "true https://app:made0up0value@example.test",
        "true -H 'Authorization: Bearer made0up0value'",
    ],
)
@pytest.mark.parametrize("is_committed", [False, True])
def test_a_secret_in_a_command_is_not_published(pull, command, is_committed):
    if not is_committed:
        pull.write(".git/info/exclude", ".agent/\n")
    pull.work(test=command, criteria=[f"It connects. <!-- test: {command} -->"])
    pull.pin()
    body = pull.checklist("--run-tests")
    assert "made0up0value" not in body
    run = pull.open(body=body).verify("--run-tests")
    assert (run.status, run.findings("handoff")) == (0, [])


def test_a_stand_in_password_reaches_ci(pull):
    command = "SECRET_KEY=testing KEY_FILE=./keys/1.pem URL=postgres://app:app@localhost/app true"
    pull.work(test=command)
    assert command in pull.checklist()


def test_files_that_needed_no_entry_locally_need_none_in_ci(pull):
    pull.write(".drift.toml", 'handoff = ".planning/task.md"\n')
    pull.write(".planning/task.md", handoff(done=[f"`{BILLING}`"]))
    pull.pin()
    pull.commit(BILLING, ".planning/STATE.md")
    assert pull.verify().status == 0
    body = pull.checklist()
    assert problems(pull.open(body=body).verify()) == []
    pull.commit(".planning/tool.py")
    assert problems(pull.open(body=body).verify()) == [".planning/tool.py"]


def test_an_entry_that_is_not_untouched_locally_is_not_in_ci(pull):
    pull.write(".git/info/exclude", ".agent/\nlocal.cfg\n")
    pull.handoff(done=["`src/auth.py`"])
    pull.pin()
    pull.write("local.cfg")
    pull.work(done=[f"`{BILLING}`", "`src/auth.py`", "`local.cfg`"])
    assert problems(pull.verify()) == problems(pull.open(body=pull.checklist()).verify()) == []


def test_ci_tells_of_a_breach_that_only_the_developers_machine_shows(pull):
    pull.write(".git/info/exclude", ".agent/\n.env\n")
    pull.work(constraints=["Do not touch `.env`."])
    pull.pin()
    pull.write(".env", SECRET)
    shown = pull.open(body=pull.checklist()).drift("verify").out
    assert "scope: fail, the git-ignored .env was added" in shown
