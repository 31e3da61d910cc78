"""`--transcript`: the reply, the session's figures and the summary."""

import json
import os
import re

import pytest
from support import CONSTRAINTS, CRITERIA, FIXTURES, reply
from transcripts import BOUNDARY, lines, recited, said, summary, used

ALTERED = reply().replace("200 ms", "500 ms")
RETRY = reply(CRITERIA[1:], [], [])
CAPTURED = {
    "claude": [
        "Cancelling keeps access until the period ends.",
        "Do not change anything under legacy/.",
        "`pytest tests/test_cancel.py` passes.",
    ],
    "codex": [
        "Cancelling keeps access until the end of the paid period.",
        "Add a regression test in tests/test_billing.py.",
    ],
}


def codex_message(role, text, **fields):
    payload = {"type": "message", "role": role, "content": [{"type": "output_text", "text": text}]}
    return {"type": "response_item", "payload": payload, **fields}


@pytest.fixture
def verify(repo, tmp_path):
    def run(*records, options=()):
        (file := tmp_path / "session.jsonl").write_text(lines(*records))
        return repo.verify("--transcript", file, *options)

    return run


@pytest.mark.parametrize("name", ["claude-auto", "codex-local", "codex-remote"])
def test_captured_sessions(repo, name):
    repo.handoff(criteria=CAPTURED[name.partition("-")[0]], constraints=[], rejected=[])
    run = repo.verify("--transcript", FIXTURES / "hosts" / f"{name}.jsonl")
    facts = run.check("session")["facts"]
    assert run.check("recall")["status"] == "pass"
    assert (facts["compactions"], facts["rereads"]) == (1, 1) and facts["context_tokens"]
    assert (facts["context_share"] is None) == (name == "claude-auto")
    if name == "codex-remote":
        assert run.check("summary")["status"] == "skipped" and not run.findings("summary")
    else:
        assert run.findings("summary", "lost")


def test_only_the_agents_own_words_after_the_last_compaction_are_a_reply(verify):
    run = verify(
        said(reply()),
        recited(reply()),
        BOUNDARY,
        summary(reply()),
        {"type": "attachment", "attachment": {"content": [reply()]}},
        {"type": "user", "message": {"content": reply()}},
        said(reply(), type="api-request-blob"),
        said(reply(), isSidechain=True),
        used("Write", file_path=".agent/handoff.md", content=reply()),
        said(f"Next I will check this one: {CRITERIA[0]}"),
    )
    assert run.check("recall")["status"] == "skipped" and "no recitation" in run.out
    assert set(run.codes("summary").values()) == {"kept"}


def test_injected_text_and_a_summary_are_no_reply_in_a_rollout(verify):
    written_summary = codex_message("assistant", reply(), metadata={"compaction_output": True})
    run = verify(codex_message("developer", reply()), codex_message("user", reply()), written_summary)
    assert run.check("recall")["status"] == "skipped" and "no recitation" in run.out


@pytest.mark.parametrize(
    ("records", "status"),
    [
        ([said(reply()), said("The tests pass now.")], "pass"),
        ([said(reply()), said(ALTERED)], "fail"),
        ([recited(ALTERED), said(reply())], "pass"),
        ([recited(ALTERED), recited(RETRY)], "pass"),
        ([said(ALTERED), recited(RETRY)], "pass"),
        ([recited(reply()), recited(RETRY)], "fail"),
        ([recited(ALTERED), BOUNDARY, recited(RETRY)], "fail"),
    ],
)
def test_the_latest_recitation_counts_and_a_retry_builds_on_a_failure(verify, records, status):
    assert verify(BOUNDARY, *records).check("recall")["status"] == status


@pytest.mark.parametrize("quote", "\"'`")
def test_a_recitation_inside_a_codex_script(repo, verify, quote):
    repo.handoff(criteria=["Żółw 🙂 isn't `slow`."], constraints=[], rejected=[])
    command = "drift recite <<'EOF'\nAcceptance criteria:\n- Żółw 🙂 isn't `slow`.\nEOF"
    literal = quote + json.dumps(command)[1:-1].replace(quote, f"\\{quote}") + quote
    call = {"type": "custom_tool_call", "name": "exec", "input": f"await tools.exec_command({{cmd: {literal}}})"}
    assert verify({"type": "response_item", "payload": call}).check("recall")["status"] == "pass"


def test_a_recitation_in_powershell(verify):
    command = f"@'\n{reply()}\n'@ | drift recite"
    call = {"type": "function_call", "name": "exec_command", "arguments": json.dumps({"cmd": command})}
    rollout = [{"type": "session_meta", "payload": {"cwd": "C:\\shop"}}, {"type": "response_item", "payload": call}]
    for records in ([used("PowerShell", command=command)], rollout):
        assert verify(*records).check("recall")["status"] == "pass"


def test_what_the_user_said_is_not_invented(verify):
    extra = "Keep away from the examples folder."
    recitation = said(reply(constraints=[*CONSTRAINTS, extra]))
    assert verify(recitation).findings("recall", "invented")
    assert verify({"type": "user", "message": {"content": extra}}, BOUNDARY, recitation).status == 0


def test_session_figures(verify):
    first, second = used("Read", file_path="/shop/a.py"), used("Read", file_path="/shop/b.py")
    run = verify(first, second, second, BOUNDARY, used("Bash", command="cat /shop/a.py"), BOUNDARY, first)
    facts = run.check("session")["facts"]
    assert (facts["compactions"], facts["context_tokens"], facts["rereads"]) == (2, 900, 1)
    assert [found["level"] for found in run.findings("session", "compactions")] == ["warning"]
    assert run.check("summary")["status"] == "skipped"


def test_unknown_and_broken_records_are_skipped(verify):
    odd = [{"type": "new-kind"}, {"type": "assistant", "message": 3}, "[]\n", "not json\n", "[" * 50_000 + "\n"]
    run = verify(*odd, BOUNDARY, said(reply()), *odd, json.dumps(BOUNDARY)[:-5])
    assert (run.check("recall")["status"], run.check("session")["facts"]["compactions"]) == ("pass", 1)


@pytest.mark.parametrize("tokens", [-1, 10**400], ids=["negative", "huge"])
def test_an_impossible_token_count_is_skipped(verify, tokens):
    counts = [{"last_token_usage": {"total_tokens": total}, "model_context_window": 1000} for total in (900, tokens)]
    run = verify(*({"type": "event_msg", "payload": {"info": info}} for info in counts))
    assert run.check("session")["facts"]["context_tokens"] == 900


@pytest.mark.parametrize("content", ["", "plain text\n", '{"type": "other"}\n'])
def test_a_file_that_is_no_transcript_cannot_be_checked(verify, content):
    run = verify(content)
    assert run.status == 2 and "no Claude Code or Codex record" in run.err


@pytest.mark.parametrize("format", ["json", "text", "markdown"])
def test_no_transcript_text_reaches_a_report(verify, format):
    recitation = f"The key is hunter2.\n\n{reply([CRITERIA[0], 'Log in with the password hunter2.'])}"
    run = verify(BOUNDARY, summary("The key is hunter2."), said(recitation), options=["--format", format])
    assert run.status == 1 and "hunter2" not in run.out


def test_latest_is_this_projects_newest_main_session(repo, home):
    def write(path, age, *records):
        (file := home / path).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(lines(*records))
        os.utime(file, (10**9 - age,) * 2)

    def rollout(name, age, compactions, **meta):
        records = [{"type": "session_meta", "payload": meta}, *[{"type": "compacted", "payload": {}}] * compactions]
        write(f".codex/sessions/2027/01/02/rollout-{name}.jsonl", age, *records)

    def compactions():
        return repo.verify("--transcript", "latest").check("session")["facts"]["compactions"]

    assert repo.verify("--transcript", "latest").status == 2
    root, slug = str(repo.root), re.sub(r"\W|_", "-", str(repo.root))
    write(f".claude/projects/{slug}/a.jsonl", 9, said("Hello.", cwd=root), BOUNDARY)
    write(f".claude/projects/{slug}-two/b.jsonl", 1, said("Hello.", cwd=f"{root}-two"))
    rollout("other", 1, 3, cwd=f"{root}-two")
    rollout("damaged", 1, 5, cwd="\0")
    rollout("child", 1, 4, cwd=root, thread_source="subagent")
    assert compactions() == 1
    rollout("main", 5, 2, cwd=f"{root}/src")
    assert compactions() == 2


@pytest.mark.parametrize("tokens", [900.0, "900"])
def test_a_compaction_counts_however_its_size_is_written(verify, tokens):
    run = verify(said(reply()), BOUNDARY | {"compactMetadata": {"postTokens": tokens}})
    assert run.check("recall")["status"] == "skipped"
    assert run.check("session")["facts"]["context_tokens"] == 900
