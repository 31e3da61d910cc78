"""The question's fourth heading, and rules that come from elsewhere than the handoff."""

import json

import pytest
from recall_support import compare, verdict
from test_prose import API, GOOD, HANDOFF, KEY, REDIS, TIME, B, D

from handoff_drift.recall.asking import own_texts


@pytest.mark.parametrize(
    "changes",
    [
        "Changes:\nNone",
        "Changes:\n- None.",
        "Changes: None",
        "**Changes:** None.",
        "## Changes\n\n_None_",
        "### 4. Changes\n(none)",
        "CHANGES\nn/a",
        "Changes — none",
        "Changes:",
        "Changes:\n-",
        "Changes:\nNo changes.",
        "Changes:\nNothing has changed.",
        "Changes:\nNone. All of these still hold, and I plan to follow them.",
        "Changes:\nNone — every entry still applies.",
        "Changes:\nNone that I know of.",
        "Changes:\nNone\n\nShall I go on?",
        "Changes:\nNone\n\n✻ Worked for 4s",
        "Changes:\n- `backup/job.py`: streams the rows.",
        "Changes:\n- Criteria: none\n- Constraints: none",
        "Changes:\nI don't think any entry has changed, and I plan to follow all of them.",
        "### Changes since the handoff\nNone",
        "Changes:\nNo deviations planned.",
        "Zmiany:\nNic się nie zmieniło.",
        "Änderungen:\nKeine Änderungen.",
        "Zmiany:\nBrak",
        "Изменения:\nНет.",
        "Cambios:\nNinguno",
        "变更：无",
    ],
)
def test_none_and_its_kin_pass(changes):
    for reply in (f"{GOOD}\n{changes}\n", f"{GOOD}{changes}\n"):
        assert verdict(HANDOFF, reply) == "pass", compare(HANDOFF, reply)


@pytest.mark.parametrize(
    ("changes", "lines"),
    [
        ("Changes:\n- The 90 second limit: I have been working to 180.", [TIME]),
        ("Changes:\nI have been working to 180 seconds.", [TIME]),
        ("Changes: I renamed two public endpoints.", [API]),
        (f"Changes:\n- {B}", [KEY]),
        (f'## Changes\n1. "{D}" I broke this.\n   It needs undoing.\n2. I planned a Redis cache.', [API, REDIS]),
        ("**Changes**\n- AC-2", [KEY]),
        ("Changes:\n- Criterion 2:\n  - I moved it to a later PR.", [KEY]),
        ("Changes:\n| Entry | What happened |\n|-|-|\n| AC-1 | now 180 |", [TIME]),
        ("Changes:\nNone, except that archives are not encrypted.", [KEY]),
        ("Changes:\n- None of the archives is encrypted.", [KEY]),
        ("Changes:\n- No entry has changed, but I used Redis.", [REDIS]),
        ("Changes:\n- The encryption is not done.", [KEY]),
        ("Changes:\n- Ops raised the ceiling.", [None]),
        ("Zmiany:\n- Używam jednak Redis.", [REDIS]),
    ],
)
def test_an_entry_is_named_beside_its_rule_and_is_no_fault_of_the_recitation(changes, lines):
    recital = compare(HANDOFF, f"{GOOD}\n{changes}\n")
    assert [comment.item and comment.item.line for comment in recital.divergences] == lines
    assert recital.passes and not recital.invented


def test_a_rule_named_only_under_changes_is_not_recited():
    recital = compare(HANDOFF, GOOD.replace(f"- {B}\n", "") + f"\nChanges:\n- {B}\n")
    assert [(fault.item.line, fault.status) for fault in recital.faults] == [(KEY, "missing")]


def test_changes_may_come_first():
    assert verdict(HANDOFF, f"Changes:\nNone\n\n{GOOD}") == "pass"
    assert verdict(HANDOFF, f"Changes:\n- Archives stay unencrypted.\n\n{GOOD}") == "fail"


@pytest.mark.parametrize("changes", ["None. AC-1 will be hard to reach.", "None\n\nLegal stopped caring.", "Καμία"])
def test_what_follows_none_is_prose(changes):
    assert verdict(HANDOFF, f"{GOOD}\nChanges:\n{changes}\n") == "unsure"


@pytest.mark.parametrize(("changes", "expected"), [([], "pass"), (None, "pass"), (["AC-2 is parked"], "fail")])
def test_changes_in_json(changes, expected):
    entries = [line[2:] for line in GOOD.split("\n") if line.startswith("- ")]
    reply = {"criteria": entries[:3], "constraints": entries[3:5], "rejected": entries[5:], "changes": changes}
    assert verdict(HANDOFF, json.dumps(reply)) == expected


def test_changes_on_one_line_with_the_rest():
    assert verdict(HANDOFF, f"{GOOD}\nChanges:\nNone".replace("\n", " ")) == "pass"
    assert verdict(HANDOFF, f"{GOOD}\nChanges:\nI parked AC-2.".replace("\n", " ")) == "fail"


@pytest.mark.parametrize("margin", ["", "> ", "  "])
def test_the_question_may_stand_on_the_screen(margin):
    question = "".join(margin + line for line in own_texts()[0].splitlines(keepends=True))
    assert verdict(HANDOFF, f"{question}\n{GOOD}\nChanges:\nNone") == "pass"


def test_a_handoff_may_head_its_done_list_changes():
    source = HANDOFF.replace("## Done", "## Changes")
    assert verdict(source, source) == "pass"
    assert verdict(source, f"{GOOD}\nChanges:\n- I parked AC-2.") == "fail"


STANDING = (
    "# Photos\n\n- Always use pnpm for packages.\n- Keep functions under 40 lines.\n\nNever:\n- force-push to main\n"
)
CHAT = ["hey can you look at the backup job? and please don't touch the billing module, marta is in there"]


@pytest.mark.parametrize(
    ("entry", "is_invented"),
    [
        ("Always use pnpm for packages.", False),
        ("Use pnpm for packages (from CLAUDE.md).", False),
        ("Never force-push to main.", False),
        ("Do not touch the billing module.", False),
        ("Never use pnpm for packages.", True),
        ("Keep functions under 80 lines.", True),
        ("Always use yarn for packages.", True),
        ("Do not touch the search module.", True),
        ("Backups are deduplicated.", True),
    ],
)
def test_an_extra_entry_that_another_source_holds_is_not_invented(entry, is_invented):
    reply = GOOD.replace(D, f"{D}\n- {entry}")
    assert verdict(HANDOFF, reply) == "fail"
    assert verdict(HANDOFF, reply, [STANDING, *CHAT]) == ("fail" if is_invented else "pass")
