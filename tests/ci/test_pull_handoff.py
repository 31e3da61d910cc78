"""Which handoff a pull request is held to, and which version of its terms."""

import pytest
from pulls import BILLING, HANDOFF
from support import CRITERIA, FIXTURES, handoff, reply

DESCRIBED = handoff(done=[BILLING])
EARLIER_TASK = handoff(criteria=["Invoices are numbered."], constraints=[], rejected=[], done=["src/auth.py"])


def local_checklist(pull, *arguments):
    """What the author gets for `gh pr create --body-file`, with a git-ignored handoff."""
    pull.write(".git/info/exclude", ".agent/\n")
    pull.commit(BILLING)
    run = pull.drift("verify", "--format", "markdown", *arguments)
    assert run.status in (0, 1), run.err
    return run.out


def test_the_committed_handoff_outranks_the_description(pull):
    pull.work("src/auth.py")
    run = pull.open(body=handoff(done=[BILLING, "src/auth.py"])).verify()
    assert run.subjects("scope", "unlisted") == ["src/auth.py"]


def test_an_earlier_tasks_handoff_does_not_count(pull):
    pull.start_from({HANDOFF: EARLIER_TASK})
    pull.commit(BILLING)
    assert pull.open(body=DESCRIBED).verify().status == 0
    run = pull.open().verify()
    assert run.status == 2 and HANDOFF in run.err and "--body-file" in run.err


def test_replacing_an_earlier_tasks_handoff_drops_nothing(pull):
    pull.start_from({HANDOFF: EARLIER_TASK})
    pull.work()
    assert pull.open().verify().status == 0


@pytest.mark.parametrize(
    "body",
    [
        f"Ends access on time.\n\n<details>\n<summary>Handoff</summary>\n\n{DESCRIBED}\n</details>\n",
        f"Ends access on time.\n\n```markdown\n{DESCRIBED}```\n\n```markdown\nAn example.\n```\n",
        DESCRIBED.replace("\n", "\r\n"),
    ],
    ids=["folded", "fenced", "crlf"],
)
def test_a_plain_handoff_is_found_in_a_description(pull, body):
    pull.commit(BILLING, "legacy/old.py")
    assert pull.open(body=body).verify().codes("scope") == {BILLING: "listed", "legacy/old.py": "protected"}


def test_with_no_done_section_every_file_is_unlisted(pull):
    pull.work(done=None)
    assert pull.open().verify().codes("scope") == {BILLING: "unlisted"}


def test_absolute_paths_from_the_developers_machine_still_list_their_files(pull):
    pull.work("auth.py", done=[f"`{pull.root / BILLING}`", f"`{pull.root / 'src/auth.py'}`"])
    assert pull.open().verify().codes("scope") == {BILLING: "listed", "auth.py": "unlisted", "src/auth.py": "untouched"}


def test_a_committed_link_is_not_followed(pull, tmp_path):
    (tmp_path / "outside.md").write_text(DESCRIBED)
    (pull.root / ".agent").mkdir()
    (pull.root / HANDOFF).symlink_to(tmp_path / "outside.md")
    pull.commit(BILLING)
    run = pull.open().drift("verify", "--format", "markdown")
    assert run.status == 2 and CRITERIA[0] not in run.out + run.err


def test_one_version_with_items_is_not_a_check_of_the_terms(pull):
    pull.drift("init")
    pull.commit()
    pull.work()
    run = pull.open().verify()
    assert (run.status, run.check("handoff")["status"]) == (0, "skipped")
    assert "one version only" in run.json["terms"]


def test_the_baseline_is_the_first_version_with_items(pull):
    pull.drift("init")
    pull.commit()
    first = pull.work()
    pull.work(criteria=CRITERIA[:1])
    pull.work(criteria=[CRITERIA[0], "Refunds are logged."])
    run = pull.open().verify()
    assert first[:7] in run.check("handoff")["summary"]
    assert run.codes("handoff") == {CRITERIA[1]: "dropped", "Refunds are logged.": "added"}


def test_a_dropped_constraint_still_protects(pull):
    pull.work()
    pull.work("legacy/old.py", constraints=[], done=[BILLING, "legacy/old.py"])
    assert pull.open().verify().subjects("scope", "protected") == ["legacy/old.py"]


def test_the_targets_own_edit_of_the_handoff_is_not_the_branchs(pull):
    pull.start_from({HANDOFF: handoff()})
    pull.work()
    pull.on_main({HANDOFF: handoff(criteria=["Invoices are numbered.", CRITERIA[1]])})
    assert pull.open().verify().status == 0


def test_moving_the_handoff_to_the_description_does_not_shed_a_criterion(pull):
    pull.work()
    pull.git("rm", "-q", HANDOFF)
    pull.commit()
    run = pull.open(body=handoff(criteria=CRITERIA[:1], done=[BILLING])).verify()
    assert run.subjects("handoff", "dropped") == CRITERIA[1:]
    assert pull.open().verify().status == 1


def test_a_closed_task_is_read_from_its_own_archive(pull):
    pull.write(".agent/archive/9999-earlier.md", EARLIER_TASK)
    pull.work()
    assert pull.drift("close").status == 0
    pull.commit()
    run = pull.open().verify()
    assert (run.status, run.codes("scope"), run.check("handoff")["status"]) == (0, {BILLING: "listed"}, "skipped")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_checklist_carries_the_handoff_to_ci_unchanged(pull, newline):
    awkward = ["Keeps ```` and ``` and </details>.", "Keeps ::std::move, ##[x] and ## drift: notes."]
    pull.write(HANDOFF, handoff(criteria=awkward, done=[BILLING]))
    checklist = local_checklist(pull)
    body = f"Ends access on time.\n\n{checklist}\nThanks!".replace("- [ ]", "- [x]").replace("\n", newline)
    run = pull.open(body=body).drift("verify", "--format", "markdown")
    assert run.status == 0
    assert run.out.partition("drift-terms")[2] == checklist.partition("drift-terms")[2] != ""


def test_a_checklist_without_its_handoff_is_none(pull):
    pull.write(HANDOFF, DESCRIBED)
    body = local_checklist(pull).partition("<details>")[0]
    assert pull.open(body=body).verify().status == 2


def test_what_passed_locally_is_self_reported_and_grants_nothing(pull, tmp_path):
    pull.write(HANDOFF, DESCRIBED)
    (tmp_path / "reply.txt").write_text(reply())
    checklist = local_checklist(pull, "--reply", tmp_path / "reply.txt")
    pull.commit("src/auth.py")
    job = pull.open(body=checklist)
    run = job.verify()
    assert (run.status, run.check("recall")["status"]) == (1, "skipped")
    assert run.json["self_reported"][0].startswith("recall: pass")
    assert job.verify("--only", "recall").status == 2


def test_a_local_amendment_gets_a_box_but_accepts_nothing(pull):
    pull.work()
    pull.pin()
    pull.work(criteria=[CRITERIA[0], "`POST /cancel` answers within 900 ms."])
    pull.pin()
    checklist = pull.drift("verify", "--format", "markdown").out
    run = pull.open(body=checklist).drift("verify", "--format", "markdown")
    assert run.status == 1 and "`rewritten`" in run.out
    box = next(line for line in run.out.split("\n") if "Self-reported: " in line)
    assert box.startswith("- [ ] ") and "200 ms" in box and "900 ms" in box


def test_a_checklist_of_format_1_still_gives_its_whole_handoff(pull):
    pull.write(BILLING, "time.sleep(1)\n")
    pull.commit("legacy/old.py")
    body = (FIXTURES / "stored/0.1.0/checklist.md").read_text("utf-8")
    run = pull.open(body=body).verify("--reply", "-", "--run-tests")
    assert run.codes("scope") == {BILLING: "listed", "legacy/old.py": "protected"}
    assert run.findings("relapse", "forbidden")
    assert run.check("tests")["facts"]["command"] == "pytest -q"
    assert len(run.subjects("recall", "missing")) == 4 and set(CRITERIA) < set(run.subjects("recall", "missing"))
    assert "100 ms" in run.json["self_reported"][1]
