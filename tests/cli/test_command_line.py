"""The commands as a user meets them: input, output and exit statuses."""

import os
import re
import subprocess
import sys
import unicodedata

import pytest
from support import BIN, CRITERIA, DRIFT, REJECTED, handoff, reply

from handoff_drift import __version__
from handoff_drift.checks import Check

WRONG = reply(criteria=[CRITERIA[0], CRITERIA[1].replace("200", "500")], rejected=[])
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal or resource limits")


def test_a_right_reply_passes_from_a_subfolder_and_every_check_is_listed(repo):
    repo.write("src/reply.txt", reply())
    run = repo.verify("--reply", "reply.txt", cwd="src")
    assert (run.status, run.json["verdict"], run.json["schema_version"]) == (0, "pass", 2)
    assert [check["name"] for check in run.json["checks"]] == list(Check)
    assert set(run.codes("recall").values()) == {"verbatim"}


def test_a_fault_has_its_line_and_both_wordings(repo):
    run = repo.verify("--reply", "-", stdin=WRONG)
    (altered,) = run.findings("recall", "altered")
    assert run.status == 1
    assert (altered["path"], altered["line"], altered["message"]) == (".agent/handoff.md", 5, "200 became 500")
    assert (altered["subject"], altered["seen"]) == (CRITERIA[1], CRITERIA[1].replace("200", "500"))


def test_the_message_for_the_agent_holds_the_lost_items_and_passes_when_recited(repo):
    message = repo.drift("verify", "--reply", "-", stdin=WRONG).out.partition("Paste this to the agent:")[2]
    assert ".agent/handoff.md" in message and CRITERIA[0] not in message
    repo.handoff(criteria=CRITERIA[1:], constraints=[])
    assert repo.drift("recite", stdin=message).status == 0


def test_a_reply_with_no_constraint_gets_the_hint_to_ask_for_them(repo):
    assert "drift prompt" in repo.drift("verify", "--reply", "-", stdin=reply(constraints=[])).out


def test_an_empty_reply_fails(repo):
    assert repo.verify("--reply", "-").status == 1


def test_checks_without_input_are_skipped_with_a_reason(repo, tmp_path):
    assert repo.verify().check("recall")["reason"] == "no --reply given"
    outside = repo.verify("--handoff", repo.root / ".agent/handoff.md", "--reply", "-", stdin=reply(), cwd=tmp_path)
    assert (outside.status, outside.check("scope")["status"]) == (0, "skipped")


def test_skip_and_strict(repo):
    assert repo.verify("--reply", "-", "--skip", "recall", stdin=WRONG).status == 0
    assert repo.verify().subjects("scope", "unanchored")
    assert repo.verify("--strict").status == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--reply", "none.txt"], "none.txt"),
        (["--reply", "src"], "Cannot read the reply"),
        (["--handoff", "none.md"], "drift init"),
        (["--base", "nowhere"], "nowhere"),
        (["--base", "--output=x"], "no such commit"),
        (["--skip", "scope", "--skip", "relapse"], "No check could run"),
        (["--only", "spelling"], "spelling"),
        (["--format", "pdf"], "pdf"),
        (["--output", ".agent/handoff.md"], "one of the inputs"),
        (["--output", "src"], "Cannot write"),
    ],
)
def test_could_not_check(repo, arguments, cause):
    run = repo.drift("verify", *arguments)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err
    assert repo.read(".agent/handoff.md") == handoff()


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["--only", "recall"], "no --reply"), (["--only", "scope", "--skip", "scope"], "--skip")]
)
@pytest.mark.parametrize("format", ["text", "json", "markdown", "github", "junit"])
def test_a_check_that_only_names_and_that_cannot_run_is_unsure(repo, arguments, cause, format):
    run = repo.drift("verify", *arguments, "--format", format)
    assert (run.status, run.err) == (2, "")
    assert cause in run.out
    assert 'errors="1"' in run.out if format == "junit" else "unsure" in run.out.lower()


def test_a_check_that_cannot_run_hides_no_other_checks_failure(repo):
    repo.write("src/auth.py")
    run = repo.verify("--only", "scope", "--only", "tests")
    assert (run.status, run.subjects("scope", "unlisted")) == (1, ["src/auth.py"])


def test_a_handoff_with_no_item_names_the_headings_found_and_expected(repo):
    repo.write(".agent/handoff.md", "## Musings\n- Perhaps.\n")
    run = repo.drift("verify", "--reply", "-", stdin=reply())
    assert run.status == 2
    assert "Musings" in run.err and "Acceptance criteria" in run.err


def test_missing_git_stops_only_the_checks_that_need_it(repo):
    run = repo.drift("verify", env={"PATH": str(BIN)})
    assert run.status == 2 and "Install git" in run.err
    assert repo.drift("recite", stdin=reply(), env={"PATH": str(BIN)}).status == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_encodings_line_ends_and_an_ascii_locale_change_no_verdict(repo, encoding):
    lists = {"criteria": ["Zażółć gęślą jaźń."], "rejected": ["Отклонено: крон."]}
    repo.write("żółw.py")
    repo.write(".agent/handoff.md", handoff(**lists, done=["żółw.py"]).replace("\n", "\r\n").encode(encoding))
    saved = unicodedata.normalize("NFD", reply(**lists)).replace("\n", "\r\n").encode(encoding)
    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": "ascii"}
    assert repo.drift("verify", "--reply", "-", stdin=saved, env=ascii_locale).status == 0
    assert "Zażółć" in repo.drift("verify", "--reply", "-", env=ascii_locale).out


@pytest.mark.parametrize("content", ["Zażółć".encode("cp1250"), "It runs.".encode("utf-16-le")])
def test_undecodable_bytes_are_refused(repo, content):
    run = repo.drift("verify", "--reply", "-", stdin=content)
    assert run.status == 2 and "UTF-8" in run.err


@posix_only
@pytest.mark.parametrize(
    ("source", "answer", "limit"),
    [
        pytest.param("x" * 5_000_001, "", "5 MB", id="handoff size"),
        pytest.param(handoff(), "x" * 5_000_001, "5 MB", id="reply size"),
        pytest.param("- a\n" * 1_000_000, "", "20,000 lines", id="handoff lines"),
        pytest.param("[" * 4_000_000, "", "20,000 characters", id="line length"),
        pytest.param("## Criteria\n" + "- It runs.\n" * 5_001, "", "5,000 items", id="items"),
        pytest.param("- " * 5_000 + "a", "", "20 levels", id="nesting"),
        pytest.param(handoff(), "- a\n" * 1_000_000, "50,000 lines", id="reply lines"),
    ],
)
def test_input_past_a_limit_is_refused_under_a_cap_on_memory_and_time(repo, source, answer, limit):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (300 << 20, 300 << 20))
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))

    repo.write(".agent/handoff.md", source)
    command = [DRIFT, "verify", "--reply", repo.write("reply.txt", answer)]
    done = subprocess.run(command, cwd=repo.root, capture_output=True, text=True, preexec_fn=cap)
    assert done.returncode == 2 and limit in done.stderr


def test_input_stays_text_and_the_report_fits_80_columns(repo):
    nasty = "[bold red]Loud[/] \x1b]0;title\x07 \x1b[2J \u202e " + "long " * 40 + "宽" * 60
    repo.handoff(criteria=[nasty])
    repo.write("[link=x]\x1b[31m.py" if sys.platform != "win32" else "[link=x].py")
    for run in (repo.drift("verify", "--reply", "-"), repo.drift("show")):
        assert "[bold red]Loud[/]" in run.out
        assert not re.search("[\x1b\x07\u202e]", run.out)
        assert max(len(line) + line.count("宽") for line in run.out.splitlines()) <= 80


def on_terminal(repo, *arguments, **environment):
    import pty

    screen, terminal = pty.openpty()
    env = os.environ | {"TERM": "xterm"} | environment
    with subprocess.Popen([DRIFT, *arguments], cwd=repo.root, stdout=terminal, stderr=terminal, env=env):
        os.close(terminal)
        shown = b""
        try:
            while chunk := os.read(screen, 4096):
                shown += chunk
        except OSError:
            os.close(screen)
    return shown.decode()


@posix_only
def test_colour_is_for_terminals_and_marks_stand_in_without_it(repo):
    repo.write("reply.txt", WRONG)
    assert re.search(r"\x1b\[[\d;]+m500\x1b", on_terminal(repo, "verify", "--reply", "reply.txt"))
    for plain in (
        on_terminal(repo, "verify", "--reply", "reply.txt", NO_COLOR="1"),
        repo.drift("verify", "--reply", "reply.txt").out,
    ):
        assert "\x1b" not in plain and "[-200-]" in plain and "{+500+}" in plain


@posix_only
def test_slow_work_shows_progress_on_a_terminal(repo):
    repo.handoff(test="sleep 2; exit 1")
    assert "Running the tests" in on_terminal(repo, "verify", "--run-tests")


def test_a_closed_pipe_keeps_the_verdict(repo):
    with subprocess.Popen([DRIFT, "verify"], cwd=repo.root, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_output_goes_to_the_file_which_is_no_stray(repo):
    for _ in range(2):
        run = repo.drift("verify", "--output", "out/report.txt")
        assert (run.status, run.out) == (0, "")
    assert repo.read("out/report.txt").startswith("PASS")


def test_show(repo):
    repo.write(".agent/handoff.md", handoff(done=["`src/a.py:12`: see `b.py`"]) + "\n## Musings\nPerhaps.\n")
    shown = repo.drift("show", "--format", "json").json
    assert shown["items"][-1] == {"kind": "rejected", "line": 14, "text": REJECTED[0], "forbid": []}
    assert (shown["done"], shown["test_command"]) == ([{"path": "src/a.py", "line": 11}], "pytest -q")
    assert re.search(r"Sections not used\n +22  Musings", repo.drift("show").out)


def test_init_writes_a_template_with_no_item_and_never_overwrites(folder):
    assert folder.drift("init").status == 0
    shown = folder.drift("show", "--format", "json").json
    assert (shown["items"], shown["done"], shown["test_command"]) == ([], [], None)
    folder.write(".agent/handoff.md", "mine")
    assert folder.drift("init").status == 2
    assert folder.read(".agent/handoff.md") == "mine"


@pytest.mark.parametrize("name", ["recite", "handoff", "compact", "resume", "explore"])
def test_a_prompt_quotes_no_item(repo, name):
    text = repo.drift("prompt", name).out
    assert len(text.split()) > 15 and "200 ms" not in text and "{" not in text


def test_the_question_may_be_pasted_with_the_reply(repo):
    assert repo.drift("recite", stdin=f"{repo.drift('prompt').out}\n{reply()}").status == 0


def test_recite_is_the_default_prompt_and_writes_nothing(repo):
    assert repo.drift("prompt").out == repo.drift("prompt", "recite").out
    repo.pin()
    before = {file: file.stat().st_mtime_ns for file in repo.root.rglob("*")}
    run = repo.drift("recite", stdin=WRONG)
    assert run.status == 1 and "drift pin" not in run.out
    assert {file: file.stat().st_mtime_ns for file in repo.root.rglob("*")} == before


def test_version_help_and_completion(folder):
    assert folder.drift("--version").out == f"drift {__version__}\n"
    assert all(name in folder.drift("--help").out for name in ("verify", "pin", "doctor", "--install-completion"))
    asked = {"_DRIFT_COMPLETE": "complete_bash", "COMP_WORDS": "drift ver", "COMP_CWORD": "1"}
    assert folder.drift(env=asked).out.split() == ["verify"]


def test_a_usual_pinned_report_imports_no_library_that_it_does_not_use(repo):
    repo.write(".drift.toml", "test_timeout = 60\n")
    repo.pin()
    modules = repo.imported("verify", "--reply", "-", stdin=reply())
    assert "markdown_it" in modules
    assert not modules & {"pydantic", "pathspec", "rapidfuzz", "locket"}
