"""Which commit a pull request is measured from."""

import pytest
from pulls import BILLING, HANDOFF
from support import CRITERIA, handoff

ONLY_BILLING = {BILLING: "listed"}


def gitlab(job, **variables):
    job.env = {f"CI_MERGE_REQUEST_{name.upper()}": value for name, value in variables.items()}
    return job


def test_the_trial_merge_outranks_an_old_base_sha(pull):
    pull.work()
    run = pull.open().verify()
    assert run.codes("scope") == ONLY_BILLING
    assert run.check("scope")["facts"]["base"] == pull.git("rev-parse", "main") != pull.fork_point


@pytest.mark.parametrize("ref", ["refs/pull/1/merge", "work"])
def test_files_merged_in_from_the_target_are_not_the_branchs(pull, ref):
    pull.work()
    pull.on_main({"src/theirs.py": "x\n"})
    pull.git("merge", "-q", "--no-edit", "main")
    assert pull.open(ref=ref).verify().codes("scope") == ONLY_BILLING


def test_files_that_the_job_wrote_do_not_count(pull):
    pull.work()
    job = pull.open()
    job.write("coverage.xml")
    job.write("src/auth.py")
    assert job.verify().codes("scope") == ONLY_BILLING


@pytest.mark.parametrize(
    "payload",
    [{}, {"pull_request": None}, {"pull_request": dict.fromkeys(["body", "labels", "user", "base", "head"])}],
)
def test_an_event_with_null_fields_is_enough(pull, payload):
    pull.work()
    assert pull.open().event("pull_request", payload).verify().codes("scope") == ONLY_BILLING


def test_a_broken_event_file_is_refused(pull):
    pull.work()
    run = pull.open().event("pull_request", ["no", "event"]).verify()
    assert run.status == 2 and "GITHUB_EVENT_PATH" in run.err


def test_a_checkout_of_the_target_is_no_pass(pull):
    pull.work()
    run = pull.open(body=handoff(), ref="main").verify()
    assert run.status == 2 and "not in the pull request" in run.err


def test_a_job_that_runs_after_the_merge_measures_from_the_events_base(pull):
    pull.work()
    job = pull.open(ref="work")
    job.git("update-ref", "refs/remotes/origin/main", "HEAD")
    assert job.verify().codes("scope") == ONLY_BILLING


def test_a_shallow_checkout_of_the_branch_names_fetch_depth(pull):
    pull.work()
    run = pull.open(ref="work", depth=1).verify()
    assert run.status == 2 and "fetch-depth: 0" in run.err


def test_two_commits_are_enough_for_a_description_despite_an_earlier_handoff(pull):
    pull.start_from({HANDOFF: handoff(criteria=["Invoices are numbered."])})
    pull.commit(BILLING)
    run = pull.open(body=handoff(done=[BILLING]), depth=2).verify()
    assert (run.status, run.check("handoff")["status"]) == (0, "skipped")


def test_base_overrides_the_event(pull):
    first = pull.commit("src/auth.py")
    pull.work()
    assert pull.open(ref="work").verify("--base", first).codes("scope") == ONLY_BILLING


def test_a_merge_group_checks_the_scope_and_leaves_the_terms_to_the_pull_request(pull):
    pull.work()
    pull.work("src/auth.py", criteria=CRITERIA[:1])
    run = pull.enqueue().verify()
    assert run.codes("scope") == ONLY_BILLING | {"src/auth.py": "unlisted"}
    assert run.subjects("handoff", "amended") == CRITERIA[1:]


def test_gitlab_gives_the_base_and_the_labels(pull):
    pull.work()
    pull.work(criteria=CRITERIA[:1])
    job = pull.clone("work", depth=20)
    run = gitlab(job, diff_base_sha=pull.fork_point, target_branch_name="main").verify()
    assert (run.codes("scope"), run.subjects("handoff", "dropped")) == (ONLY_BILLING, CRITERIA[1:])
    assert gitlab(job, diff_base_sha=pull.fork_point, labels="backend,drift-amended").verify().status == 0


def test_gitlab_merged_results(pull):
    pull.commit(BILLING)
    pull.trial_merge()
    known = {"diff_base_sha": pull.fork_point, "source_branch_sha": pull.git("rev-parse", "work")}
    job = gitlab(pull.clone("refs/pull/1/merge"), description=handoff(done=[BILLING]), **known)
    assert job.verify().codes("scope") == ONLY_BILLING
    run = job.verify(env={"CI_MERGE_REQUEST_DESCRIPTION_IS_TRUNCATED": "true"})
    assert run.status == 2 and "cut the description" in run.err


def test_settings_come_from_the_newest_known_commit_of_the_target(pull):
    pull.start_from({".drift.toml": f'protect = ["{BILLING}"]\n'})
    pull.work()
    job = gitlab(pull.clone("work"), diff_base_sha=pull.git("rev-parse", "main"), target_branch_name="main")
    job.git("update-ref", "refs/remotes/origin/main", pull.fork_point)
    assert job.verify().codes("scope") == {BILLING: "protected"}


def test_the_targets_name_alone_serves_other_systems(pull):
    pull.work()
    pull.trial_merge()
    job = gitlab(pull.clone("refs/pull/1/merge"), target_branch_name="main")
    assert job.verify().codes("scope") == ONLY_BILLING
    run = gitlab(job, target_branch_name="unfetched").verify()
    assert run.status == 2 and "too little of unfetched" in run.err


@pytest.mark.parametrize("arguments", [(), ("--base", "HEAD~1")])
def test_a_checkout_of_a_third_branch_is_refused(pull, arguments):
    """As `pull_request_target` gives for a pull request into another branch than the default."""
    pull.work("legacy/old.py")
    pull.git("switch", "-qc", "default", pull.fork_point)
    pull.commit(BILLING)
    run = pull.open(body=handoff(done=[BILLING]), ref="default").verify(*arguments)
    assert run.status == 2 and "pull_request_target" in run.err


def test_a_checkout_that_lacks_the_last_push_is_refused(pull):
    pull.work()
    pull.git("branch", "earlier")
    pull.work("legacy/old.py")
    run = pull.open(ref="earlier").verify()
    assert run.status == 2 and pull.git("rev-parse", "--short=7", "work") in run.err


def test_a_merge_train_may_have_squashed_the_branch(pull):
    tip = pull.work()
    pull.git("switch", "-qc", "train", "main")
    pull.git("merge", "-q", "--squash", "work")
    pull.commit()
    job = gitlab(pull.clone("train"), diff_base_sha=pull.fork_point, source_branch_sha=tip, event_type="merge_train")
    assert job.verify().codes("scope") == ONLY_BILLING
