"""What a summary kept, altered or lost."""

import pytest

from handoff_drift.handoff.handoff import Item
from handoff_drift.recall.summary import audit_summary


def status(rule, summary, kind="constraint"):
    return audit_summary([Item(kind, 1, rule)], summary)[0].status


@pytest.mark.parametrize(
    ("rule", "summary", "expected"),
    [
        (
            "Cancelling keeps access until the period ends.",
            "Fix cancellation so access lasts until the period ends.",
            "kept",
        ),
        ("Do not change anything under `legacy/`.", "The user said that legacy/ must not be modified.", "kept"),
        ("Do not change anything under `legacy/`.", "Modified two files under legacy/ today.", "altered"),
        ("Do not change anything under `legacy/`.", "Read legacy/tax.py. Next: write the fix.", "lost"),
        ("Answers within 200 ms.", "1. Criteria:\n   - it answers\n     within 200 ms", "kept"),
        ("The endpoint answers within 200 ms.", "The endpoint must answer within 500 ms.", "altered"),
        ("The endpoint answers within 200 ms.", "The endpoint must answer quickly.", "altered"),
        ("Use metric units, not imperial.", "The user wants metric units.", "kept"),
        ("Use metric units, not imperial.", "The user wants imperial units, not metric.", "altered"),
        ("Secrets must be masked in logs.", "Secrets may be masked in logs.", "altered"),
        ("Secrets must be masked in logs.", "Secrets must be masked in logs, except in debug mode.", "altered"),
        ("An interrupted upload resumes from the last chunk.", "Built the chunked upload; one last bug.", "lost"),
        ("Nie zmieniaj schematu tabeli `products`.", "Nie wolno modyfikować schematu tabeli products.", "kept"),
        ("Не менять формат ответа.", "Формат ответа менять нельзя.", "kept"),
        ("Exports are encrypted.", "<analysis>Exports are encrypted.</analysis><summary>Editing.</summary>", "lost"),
        ("Exports are encrypted.", "Exports are not encrypted.", "altered"),
        ("Large admin exports are encrypted.", "Large admin exports are not encrypted.", "altered"),
        ("Large exports are encrypted.", "Large exports are encrypted, not plain exports.", "kept"),
        ("Admin routes are protected.", "Admin routes are not protected.", "altered"),
        ("Exports are encrypted.", "", "lost"),
    ],
)
def test_a_rule(rule, summary, expected):
    assert status(rule, summary) == expected


@pytest.mark.parametrize(
    ("summary", "expected"),
    [
        ("We ruled out in-process counters.", "kept"),
        ("Do not use in-process counters.", "kept"),
        ("We will use in-process counters.", "altered"),
        ("Next: implement in-process counters in the gateway.", "altered"),
        ("Rejected approaches:\n- in-process counters\n- fixed windows", "kept"),
        ("Dead ends so far:\n- fixed windows\n- in-process counters", "kept"),
        ("## Rejected\n- fixed windows\n- in-process counters", "kept"),
        ("Rejected approaches:\n- fixed windows\nCurrent work:\n- in-process counters", "altered"),
        ("Working on the limiter.", "lost"),
    ],
)
def test_a_rejection_may_lose_its_reason_but_not_its_role(summary, expected):
    assert status("Rejected: in-process counters, because replicas differ.", summary, "rejected") == expected


@pytest.mark.parametrize(
    ("systems", "expected"), [("Android", ["lost", "kept"]), ("Android and iOS", ["kept", "kept"])]
)
def test_one_passage_keeps_only_its_own_twin(systems, expected):
    twins = [Item("criterion", 1, f"Background sync starts after reconnecting on {os}.") for os in ("iOS", "Android")]
    audits = audit_summary(twins, f"Background sync must start after reconnecting on {systems}.")
    assert [audit.status for audit in audits] == expected
