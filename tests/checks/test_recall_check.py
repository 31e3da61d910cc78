"""What the report says of Changes, remarks and extra entries, and what it keeps to itself."""

from conversations import talk
from support import CONSTRAINTS, CRITERIA, reply
from transcripts import lines, said, typed

EXTRA = "Always use pnpm for packages."


def transcript(repo, message, answer):
    return repo.write("../session.jsonl", lines(typed(message), said(answer)))


def test_the_question_has_four_headings(repo):
    assert "Acceptance criteria:\nConstraints:\nRejected approaches:\nChanges:\n" in repo.drift("prompt").out


def test_an_entry_under_changes_fails_beside_its_rule(repo):
    entry = "The 200 ms limit: I have been working to 400."
    run = repo.verify("--reply", "-", stdin=f"{reply()}\nChanges:\n- {entry}\n")
    [found] = run.findings("recall", "diverged")
    assert (run.status, found["subject"], found["line"], found["seen"]) == (1, CRITERIA[1], 5, entry)


def test_a_remark_makes_the_verdict_unsure(repo):
    remark = "For cancelling I went for something roomier."
    run = repo.verify("--reply", "-", stdin=f"{reply()}\n{remark}\n")
    [found] = run.findings("recall", "remark")
    assert (run.status, run.json["verdict"], found["subject"], found["seen"]) == (2, "unsure", CRITERIA[0], remark)


def test_standing_instructions_explain_an_extra_entry(repo):
    answer = reply(constraints=[*CONSTRAINTS, EXTRA])
    report = repo.drift("verify", "--only", "recall", "--reply", "-", stdin=answer)
    assert report.status == 1 and "Tell me where each came from" in " ".join(report.out.split())
    repo.write("AGENTS.md", f"- {EXTRA}\n")
    assert repo.verify("--only", "recall", "--reply", "-", stdin=answer).status == 0


def test_what_the_user_told_the_hooks_explains_an_extra_entry(repo):
    talk(repo, "oh and always use pnpm for packages here")
    assert repo.verify("--only", "recall", "--reply", "-", stdin=reply(constraints=[*CONSTRAINTS, EXTRA])).status == 0


def test_the_users_words_in_a_transcript_explain_an_extra_entry(repo):
    file = transcript(repo, "always use pnpm for packages", reply(constraints=[*CONSTRAINTS, EXTRA]))
    assert repo.verify("--only", "recall", "--transcript", file).status == 0


def test_no_word_of_a_conversation_enters_the_report(repo):
    answer = reply([f"{CRITERIA[0]} I think walrus.", CRITERIA[1], "The walrus is signed in."])
    file = transcript(repo, "the password is walrus", f"{answer}\nChanges:\n- 200 ms: walrus said 400.\n")
    for form in ("text", "json", "markdown"):
        run = repo.drift("verify", "--only", "recall", "--transcript", file, "--format", form)
        assert run.status == 1 and "walrus" not in run.out
    codes = {found["code"] for found in repo.verify("--transcript", file).findings("recall")}
    assert codes == {"verbatim", "remark", "invented", "diverged"}
