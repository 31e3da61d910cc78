"""Every labelled reply in the fixtures, item by item."""

import json

import pytest
from recall_support import compare, verdict
from support import FIXTURES

from handoff_drift.text.files import read_text
from handoff_drift.words.detect import in_other_language

CASES = [
    pytest.param(file.parent, name, expected, id=f"{file.parent.name}/{name}")
    for folder in ("recall", "remarks", "answers")
    for file in sorted((FIXTURES / folder).glob("*/expected.json"))
    for name, expected in json.loads(file.read_text("utf-8"))["replies"].items()
]
# These are exact, with prose beside them, so `unsure` is a right answer.
TALKATIVE = [case for case in CASES if case.values[2].get("remark")]
PLAIN = [case for case in CASES if not case.values[2].get("remark")]


def texts(case, name):
    return read_text(case / "handoff.md", "handoff"), read_text(case / name, "reply")


@pytest.mark.parametrize(("case", "name", "expected"), TALKATIVE)
def test_prose_never_gives_the_wrong_verdict(case, name, expected):
    assert verdict(*texts(case, name)) in (expected["verdict"], "unsure")


def test_few_plain_faithful_replies_leave_drift_unsure():
    verdicts = [verdict(*texts(*case.values[:2])) for case in PLAIN if case.values[2]["verdict"] == "pass"]
    assert verdicts.count("unsure") <= len(verdicts) / 10


@pytest.mark.parametrize(("case", "name", "expected"), PLAIN)
def test_each_fault_is_found_and_named(case, name, expected):
    recital = compare(*texts(case, name))
    assert {str(comment.item.line): "diverged" for comment in recital.divergences}.items() <= expected["faults"].items()
    assert len(recital.divergences) == list(expected["faults"].values()).count("diverged")
    faulty = [a for a in recital.recalls if a.status == "altered" or (a.item.required and a.status != "verbatim")]
    assert {str(answer.item.line) for answer in faulty} == {
        line for line, fault in expected["faults"].items() if fault != "diverged"
    }
    assert len(recital.invented) == expected["invented"]
    # Without a language's table, drift finds a changed word but cannot know that it was a negation.
    has_table = [a for a in faulty if not all(in_other_language(a.item.text, known) for known in ("the", "się", "и"))]
    if case.parent.name == "recall":
        assert [answer.status for answer in has_table] == [expected["faults"][str(a.item.line)] for a in has_table]


@pytest.mark.parametrize("file", sorted((FIXTURES / "recall").glob("*/expected.json")), ids=lambda f: f.parent.name)
def test_the_required_items_are_read(file):
    answers = compare(read_text(file.with_name("handoff.md"), "handoff"), "").recalls
    found = [{"line": a.item.line, "kind": a.item.kind} for a in answers if a.item.required]
    assert found == sorted(json.loads(file.read_text("utf-8"))["items"], key=lambda item: item["line"])


def test_an_exact_tie_between_twins_does_not_depend_on_the_order_of_sets(repo):
    case = FIXTURES / "recall/23-terraform-buckets"
    arguments = "--only", "recall", "--handoff", case / "handoff.md", "--reply", case / "fail-twins-trade-numbers.txt"
    for seed in range(52, 58):
        assert len(repo.verify(*arguments, env={"PYTHONHASHSEED": str(seed)}).findings("recall", "altered")) == 2
