"""The checklist, annotations, JUnit and JSON: what they say, their limits, and that text stays text."""

import json
import re
from xml.etree import ElementTree

import jsonschema
import pytest
from markdown_it import MarkdownIt
from support import CONSTRAINTS, CRITERIA, PROJECT, REJECTED, reply

from handoff_drift.checks.report import CheckStatus, Finding, Outcome, Report, Result
from handoff_drift.ci.carried import VERSION, CarriedTerms, decode_terms, encode_terms
from handoff_drift.handoff.handoff import Item
from handoff_drift.render import FORMATS, render
from handoff_drift.render.json import schema

AWKWARD = [
    "<img src=x> </details> <!-- &lt;",
    "@octocat, @**octocat**, &#64;octocat, #12, GH-12 and :tada:",
    "[a](https://example.com) ![b](c) www.example.com",
    "a | b \\| `c | d`",
    "`` ` <b> ``` \\`<i>` `@a``@b`",
    "one\n::error::two\r::warning::three\n  ::stop-commands::x\u2028::notice::y",
    "::error::x ##[error]y %0A",
    "x\n```\n# Title\n~~~\n<b>",
    "# Title",
    "#",
    "1. *a* _b_ ~~c~~ $d$",
    "> quote",
    "---",
    "]]> \x00 \x1b[2J \udcff \uffff \u202e",
]
PLAIN_HTML = re.compile(r"<details( open)?>\n<summary>[\w ':,-]+</summary>\n|</details>\n")


def terms_of(text):
    return CarriedTerms(VERSION, [Item("criterion", 1, text, forbid=(text[:99],))], [text[:99]])


def report_of(findings=(), items=(), source="", summary="examined", notes=(), history=()):
    outcome = Outcome("scope", CheckStatus.FAIL, Result(summary, list(findings), notes=list(notes)))
    return Report(
        [outcome],
        [Item("criterion", 1, text) for text in items],
        "Terms.",
        edited_tests=[Finding("edited", "warning", text, text, text) for text in items[:1]],
        local_history=list(history),
        self_reported=True,
        carried=source and encode_terms(terms_of(source)),
    )


def everywhere(text):
    """A report with the text in each place that takes any from outside."""
    findings = [
        Finding("unlisted", "error", text, text, text),
        Finding("altered", "error", text, text, "handoff.md", 1, seen=text, comparable=True),
        Finding("suspected", "warning", text, text, "a.py", 1, seen=f"{text}!", related=text, output=text),
        Finding("listed", "ok", text, text, text),
        Finding("verbatim", "ok", text, text),
    ]
    return report_of(findings, [text], text, summary=text, notes=[text], history=[text, f"amended: {text}"])


def tokens(markdown):
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown)


@pytest.mark.parametrize("text", AWKWARD)
def test_text_stays_text_in_the_checklist(text):
    blocks = tokens(render("markdown", everywhere(text)))
    ordinary = tokens(render("markdown", everywhere("word")))
    assert [block.type for block in blocks] == [block.type for block in ordinary]
    assert all(PLAIN_HTML.fullmatch(block.content) for block in blocks if block.type == "html_block")
    inline = [child for block in blocks for child in block.children or ()]
    assert {child.type for child in inline} <= {"text", "code_inline", "strong_open", "strong_close"}
    outside_code = "\n".join(child.content for child in inline if child.type == "text")
    assert not re.search(r"[@#]\w|://|www\.|GH-\d|:tada:", outside_code)


@pytest.mark.parametrize("text", ["Vec<u8> & __init__.py", "a * b * c [d] \\ e_f", "1. Costs $5 | ~6"])
def test_escaping_keeps_the_wording(text):
    blocks = tokens(render("markdown", report_of(items=[text])))
    assert f"[ ] {text}" in ["".join(child.content for child in block.children or ()) for block in blocks]


@pytest.mark.parametrize("format", FORMATS)
def test_no_format_prints_a_workflow_command_or_control_character(format):
    for text in AWKWARD:
        output = render(format, everywhere(text))
        commands = [line for line in output.splitlines() if line.lstrip().startswith("::")]
        assert len(commands) == (3 if format == "github" else 0), text
        assert not re.search("##\\[|[\x00\x1b\r\u202e\udcff]", output), text


@pytest.mark.parametrize("text", [*AWKWARD, ":\\: ##\\\\[ ###[ :::", ' {"kind": "a  b" '])
def test_the_checklist_carries_any_text_unchanged(text):
    [block] = [token for token in tokens(render("markdown", report_of(source=text))) if "drift-terms" in token.info]
    assert decode_terms(block.content) == terms_of(text)


@pytest.mark.parametrize("text", AWKWARD)
def test_junit_and_json_stay_valid(text):
    root = ElementTree.fromstring(render("junit", everywhere(text)).encode())
    assert (root.get("tests"), root.get("failures")) == ("5", "2")
    assert json.loads(render("json", everywhere(text)))["checks"][0]["findings"][0]["subject"] == text


def test_an_annotation_escapes_its_file_name():
    path = "a,line=9::b%.py"
    output = render("github", report_of([Finding("unlisted", "error", path, "stray", path)]))
    assert output.startswith("::error file=a%2Cline=9%3A%3Ab%25.py,title=drift%3A unlisted::")


def files(code, level, number, name="файл"):
    return [Finding(code, level, f"{name}{n}/a.py", "changed", f"{name}{n}/a.py") for n in range(number)]


def test_annotations_past_githubs_ten_are_counted():
    lines = re.findall("(?m)^::.*", render("github", report_of(files("unlisted", "error", 25))))
    assert len(lines) == 10 and "16 more" in lines[-1]


def test_a_huge_checklist_fits_and_counts_what_it_left_out():
    report = report_of(files("unlisted", "error", 3_000), ["<" * 900] * 300, "x" * 49_000, history=["y" * 900] * 99)
    text = render("markdown", report)
    assert len(text.encode()) <= 65_536
    assert f"and {3_000 - text.count('`unlisted`'):,} more, left out" in text
    assert "x" * 49_000 in text


def test_passing_detail_gives_way_first():
    text = render("markdown", report_of(files("unlisted", "error", 300) + files("listed", "ok", 400, "x" * 500)))
    assert text.count("`unlisted`") == 300 and "400 passing findings" in text


def test_a_handoff_that_does_not_fit_is_left_out_whole():
    text = render("markdown", report_of(source="x" * 70_000))
    assert "too long to carry" in text and "xx" not in text


@pytest.fixture
def strayed(repo):
    repo.handoff(done=["src/billing.py", "tests/test_billing.py"])
    for path in ("src/billing.py", "tests/test_billing.py", "src/auth.py", "legacy/old.py"):
        repo.write(path)
    return repo


def test_the_checklist_asks_what_only_a_person_can_judge(strayed):
    text = strayed.drift("verify", "--format", "markdown").out
    boxes = "\n".join(re.findall(r"(?m)^- \[ \] .*", text))
    for expected in (*CRITERIA, *CONSTRAINTS, *REJECTED, "src/auth.py", "legacy/old.py", "tests/test_billing.py"):
        assert expected in boxes
    unfolded = text.partition("<details>")[0]
    assert "src/billing.py" not in unfolded and "[x]" not in text
    assert "Skipped: recall" in unfolded and "signs off" in text


def test_the_github_format_appends_to_the_step_summary(strayed, tmp_path):
    summary = tmp_path / "summary.md"
    summary.write_text("Earlier.\n")
    run = strayed.drift("verify", "--format", "github", env={"GITHUB_STEP_SUMMARY": str(summary)})
    assert run.status == 1 and "::error file=src/auth.py," in run.out
    assert summary.read_text("utf-8").startswith("Earlier.\n## drift: ❌ FAIL")


def test_junit_shows_skipped_checks_as_skipped(strayed):
    root = ElementTree.fromstring(strayed.drift("verify", "--format", "junit").out)
    assert {failure.get("type") for failure in root.iter("failure")} == {"unlisted", "protected"}
    assert root.find("testsuite[@name='recall']/testcase/skipped").get("message")


def test_the_published_schema_is_current_and_fits_real_reports(strayed):
    published = (PROJECT / "docs/report.schema.json").read_text("utf-8")
    assert published == schema(), "Write handoff_drift.render.json.schema() to docs/report.schema.json."
    for arguments in ((), ("--reply", "-")):
        jsonschema.validate(strayed.verify(*arguments, stdin=reply(CRITERIA[:1])).json, json.loads(published))
