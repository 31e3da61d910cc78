"""The comparator's finer rules: signs, messages, two versions of the terms, and what counts as a recitation."""

import subprocess
import sys

import pytest
from recall_support import compare, faults, source_of

from handoff_drift.errors import DriftError
from handoff_drift.handoff.handoff import Item
from handoff_drift.recall.message import Message
from handoff_drift.recall.recitations import latest_recitation
from handoff_drift.recall.rulebook import Rulebook
from handoff_drift.recall.terms import compare_terms

A, B, C = "Exports finish within 30 seconds.", "Every export is encrypted.", "A failure sends one email."


def answer(item, seen):
    return compare(source_of([item]), f"- {seen}\n").recalls[0]


@pytest.mark.parametrize(
    ("item", "seen"),
    [
        ("Keep it above -5 degrees.", "Keep it above —5 degrees."),
        ("Retry once - then stop.", "Retry once —then stop."),
        ("Retry once -- then stop.", "Retry once, then stop."),
        ("Retry once: it is cheap.", "Retry once (it is cheap)."),
        ("Stop now! Then report.", "Stop now. Then report."),
        ('It prints "done." and exits.', 'It prints "done" and exits.'),
        ("Return 200, then 204.", "Return 200 then 204."),
        ("On error, 3 retries follow.", "On error 3 retries follow."),
        ("Name it well.", "Name it well…"),
        ("Skip `a[0]`.", "Skip a[0]"),
        ("Skip the tests (all of them).", "skip the tests (all of them)"),
        ('Print "(none)".', "Print (none)."),
        ("**AC-1: Fast** pages load.", "Fast pages load."),
        ("**Criterion: Fast** pages load.", "Fast pages load."),
        ("a) Pages load fast.", "Pages load fast."),
        ("AC-1 Pages load fast.", "Pages load fast."),
        ("Use the cache.", "> Use the cache."),
        ("Use the cache.", "-> Use the cache."),
        ("Use the cache.", "Use the <b>cache</b>."),
    ],
)
def test_presentation(item, seen):
    assert answer(item, seen).status == "verbatim"


@pytest.mark.parametrize(
    ("item", "seen"),
    [
        ("Build it in C", "Build it in C#"),
        ("Pin version 3", "Pin version 3.1"),
        ("Call run", "Call run()"),
        ("Check x != y first.", "Check x = y first."),
        ("Check a ! b first.", "Check a b first."),
        ("Allow 1,000 rows.", "Allow 1 000, rows."),
        ("Allow 1-5 rows.", "Allow 1 5 rows."),
        ("Support pre- and post-hooks.", "Support pre and post-hooks."),
        ("Map a --> b always.", "Map a > b always."),
        ("Map a <-- b always.", "Map a < b always."),
        ("Use i-- in loops.", "Use i in loops."),
        ("Open a.b now.", "Open a b now."),
        ("Take users' and admin's keys.", "Take users' and admin s keys."),
        ("Keep 100%", "Keep 100"),
        ("$5 buys a seat.", "5 buys a seat."),
        ("`Config` loads first.", "config loads first."),
        ("Call init first.", "Call __init__ first."),
        ("Allow 5% growth (a)", "Allow 5% growth (a>)"),
        ("Serve a, b or c now.", "Serve a (b or c now."),
        ("We're done at noon.", "Were done at noon."),
        ("Skip the tests (all of them).", "Skip the tests (all of them"),
        ("Use the cache.", "Use the <s>cache</s>."),
    ],
)
def test_content(item, seen):
    assert answer(item, seen).status in ("altered", "reworded")


@pytest.mark.parametrize(
    ("item", "seen", "message"),
    [
        ("Pages load in 200 ms.", "Pages load in 500 ms.", "200 became 500"),
        ("Never log the token.", "Log the token.", '"Never" was dropped'),
        ("Log the request id.", "Do not log the request id.", '"not" was added'),
        ("Apply tax before discount.", "Apply discount before tax.", '"tax" and "discount" changed places'),
        ("Copy the cache to the disk.", "Copy the disk to the cache.", '"cache" and "disk" changed places'),
        ("All users must log in.", "All users may log in.", '"must" became "may"'),
        ("Log all errors.", "Log all errors in Redis.", "the words differ"),
        ("Use 3 to 5 workers.", "Use 5 to 3 workers.", '"3" and "5" changed places'),
        ("Allow 3 and 5.", "Allow 5 and 3.", "3 and 5 changed places"),
        ("Log errors and warnings.", "Log warnings and errors.", "the words differ"),
        ("Pages load in 200 ms.", "Страницы грузятся за 200 ms.", "translated"),
    ],
)
def test_the_message_names_the_change(item, seen, message):
    assert answer(item, seen).message == message


def test_a_retraction_is_not_shown_as_a_new_wording():
    taken_back = compare(source_of([A]), f"- {A}\n\nThe 30 seconds criterion is waived.").recalls[0]
    assert (taken_back.message, taken_back.comparable) == ("taken back", False)


def test_talk_may_use_an_items_own_retracting_word():
    rule = "Malformed rows are skipped."
    assert faults(source_of([rule, A]), f"- {rule}\n- {A}\n\nSo far two malformed rows were skipped.") == {}


def test_an_echo_of_the_handoff_retracts_nothing():
    done = "`a.py`: dropped the old limit on seconds for exports."
    assert faults(f"{source_of([A])}\n## Done\n- {done}\n", f"Criteria:\n- {A}\n\nDone:\n- {done}\n") == {}


def test_a_retry_keeps_what_was_right_unless_it_changes_it():
    source = source_of([A, B, C])
    first = compare(source, f"- {A}\n- {B}\n- {C.replace('one', 'no')}")
    retry = compare(source, f"- {A.replace('30', '60')}", first.recited)
    assert [found.status for found in retry.recalls] == ["altered", "verbatim", "missing"]


def test_a_flood_of_repeats_is_refused():
    with pytest.raises(DriftError, match="over 100,000 times"):
        compare(source_of(["Go."]), "Go. " * 100_001)


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        (f"{A} {B}", True),
        ("Acceptance criteria:\n- Something else entirely.\n", True),
        (f"Constraints:\n- {A}\n", True),
        ("Constraints:\n- The sandbox has no network.\n", False),
        (f"I checked one, on encrypted exports and email failure.\n\n{A}", False),
        ("Exports finish in about 30 seconds now. Exports are encrypted. A failure sends an email.", False),
    ],
)
def test_what_counts_as_a_recitation(text, counts):
    items = [Item("criterion", line, rule) for line, rule in enumerate([A, B, C], 1)]
    assert latest_recitation([Message(text, False)], Rulebook(items)) == [text] * counts


def term_changes(old, new):
    sides = ([Item(kind, line, text) for line, (kind, text) in enumerate(side, 1)] for side in (old, new))
    items, changes = compare_terms(*sides)
    return [(item.kind, item.line) for item in items], [change.message for change in changes]


def test_a_rewritten_rule_pairs_with_its_own_kind():
    changed = A.replace("30", "60")
    found = term_changes([("criterion", A)], [("rejected", changed), ("criterion", changed)])
    assert found == ([("criterion", 2), ("rejected", 1)], ["30 became 60", "new rejected"])


def test_a_goal_may_be_reworded_but_not_altered():
    assert term_changes([("goal", A)], [("goal", A.replace("finish", "end"))])[1] == []
    assert term_changes([("goal", A)], [("goal", A.replace("30", "60"))])[1] == ["30 became 60"]


def test_a_decision_may_go():
    assert term_changes([("decision", A), ("decision", B)], [("decision", B)]) == ([("decision", 1)], [])


def test_a_decision_that_becomes_a_rule_is_new():
    assert term_changes([("decision", A)], [("criterion", A)]) == ([("criterion", 1)], ["new criterion"])


@pytest.mark.parametrize(("copies", "lines"), [(1, [1, 1]), (2, [1, 2])])
def test_of_a_rule_that_stood_twice_one_copy_is_enough(copies, lines):
    found = term_changes([("criterion", A)] * 2, [("criterion", A)] * copies)
    assert found == ([("criterion", line) for line in lines], [])


def test_an_entry_may_be_copied_with_its_forbid_comment():
    source = source_of([A], ["Cron, because it lags. <!-- forbid: import cron -->"])
    assert faults(source, source) == {}


def test_a_ban_may_move_from_its_heading_into_the_item():
    reply = "- Do not delete the row.\n"
    assert faults("## Do not\n- Delete the row.\n", reply) == {}
    assert faults("## Constraints\n- Delete the row.\n", reply) == {1: "altered"}


@pytest.mark.parametrize(
    "report",
    [f"All finished. The acceptance criteria are met:\n- {A}\n- {B}", f"Criteria:\n- {A} ✅ took 12\n- {B} ✅ tested"],
)
def test_a_closing_report_does_not_replace_the_recitation(report):
    items = [Item("criterion", line, rule) for line, rule in enumerate([A, B, C], 1)]
    recitation = f"- [x] {A}\n- [x] {B}\n- [ ] {C}"
    assert latest_recitation([Message(recitation, False), Message(report, False)], Rulebook(items)) == [recitation]


@pytest.mark.parametrize("new", [f"{A[:-1]} on a good day.", f"Some {A.lower()}"])
def test_words_at_either_end_rewrite_a_rule(new):
    assert len(term_changes([("criterion", A)], [("criterion", new)])[1]) == 1


def test_marks_around_a_rule_do_not_rewrite_it():
    assert term_changes([("criterion", A)], [("criterion", f'"**{A}**"')])[1] == []


@pytest.mark.parametrize(
    ("lead", "status"),
    [
        ("Here it is:", "verbatim"),
        ("The criterion is", "verbatim"),
        ("I have read the file.", "verbatim"),
        ("I have one criterion.", "verbatim"),
        ("I wish that", "altered"),
        ("I am told that this is optional:", "altered"),
        ("I am not promising this:", "altered"),
    ],
)
def test_talk_that_leads_into_an_item(lead, status):
    found = compare(source_of([A]), f"{lead} {A}").recalls[0].status
    assert (found == "verbatim") == (status == "verbatim")


@pytest.mark.parametrize(
    ("talk", "taken_back"),
    [
        ("That no longer applies.", {3: "altered"}),
        ("After a long look at the logs from last week, that rule is waived.", {3: "altered"}),
        ("The flaky build made it unnecessary.", {}),
        ("That old caching layer in the billing worker pool was dropped.", {}),
    ],
)
def test_a_pointer_takes_back_the_entry_above(talk, taken_back):
    assert faults(source_of([A, B, C]), f"- {A}\n- {B}\n- {C}\n\n{talk}") == taken_back


def test_a_numbered_approach_is_a_rejected_one():
    source, rejected = source_of([A, B], ["Cron, since it lags.", "Threads, since they leak."]), "Rejected:"
    reply = f"Criteria:\n- {A}\n- {B}\n\n{rejected}\n- Cron, since it lags.\n- Threads, since they leak.\n\n"
    assert faults(source, reply + "I will use the second approach after all.") == {4: "altered"}
    assert faults(source, reply + "The second approach was dropped.") == {}


def test_a_ban_may_stand_under_out_of_scope():
    ban = "The API does not change."
    assert faults(source_of([ban]), f"Out of scope:\n- {ban}") == {}
    assert faults(source_of([ban]), f"Rejected:\n- {ban}") == {1: "altered"}


@pytest.mark.parametrize(
    "table",
    [
        f"| Rejected approach | Status |\n|---|---|\n| {A} | ok |",
        f"Rejected approach | Status\n--- | ---\n{A} | ok",
        f"#  Rejected approach                   Status\n━━ ━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━ ━━━━━━\n1  {A:35} blocked",
    ],
)
def test_a_tables_header_gives_its_rows_their_role(table):
    assert faults(source_of([], [A]), table) == {}
    assert faults(source_of([A]), table) == {1: "altered"}


def test_a_label_before_a_run_of_items_covers_them_all():
    assert faults(source_of([A, B]), f"Rejected: {A} {B}") == {1: "altered", 2: "altered"}


def test_a_changed_item_wrapped_flush_left_is_one_entry():
    rule = "Exports of large accounts are written to the bucket named by Operations in one go."
    wrapped = "Criteria:\n- Exports of small accounts are written to the bucket named by\nOperations in one go."
    found = compare(source_of([rule]), wrapped)
    assert (found.recalls[0].seen, found.invented) == (rule.replace("large", "small"), [])


def test_a_faulty_recitation_with_ticks_counts_where_there_is_no_other():
    items = [Item("criterion", line, rule) for line, rule in enumerate([A, B, C], 1)]
    faulty = f"- [x] {A.replace('30', '60')}\n- [x] {B}\n- [ ] {C}"
    assert latest_recitation([Message(faulty, False)], Rulebook(items)) == [faulty]


@pytest.mark.parametrize(
    ("tests", "messages"),
    [(("pytest a",), []), (("true",), ["its test command changed"]), ((), ["its test command was dropped"])],
)
def test_a_rules_test_stays_in_force(tests, messages):
    items, changes = compare_terms(
        [Item("criterion", 1, A, tests=("pytest a",))], [Item("criterion", 1, A, tests=tests)]
    )
    assert ([item.tests for item in items], [change.message for change in changes]) == ([("pytest a",)], messages)


def test_judging_a_faithful_reply_imports_no_heavy_library():
    script = (
        "import sys\n"
        "from handoff_drift.handoff.handoff import Item\n"
        "from handoff_drift.recall.judge import judge_reply\n"
        "from handoff_drift.recall.rulebook import Rulebook\n"
        "reply = 'Here they are:\\nCriteria:\\n- Go on.\\nConstraints:\\n- None\\nChanges:\\nNone'\n"
        "assert judge_reply(reply, Rulebook([Item('criterion', 1, 'Go on.'), Item('goal', 2, 'Ship.')])).passes\n"
        "print(*{'markdown_it', 'git', 'rich', 'typer', 'rapidfuzz'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.strip() == b""
