"""One row for each kind of reply that a simple matcher gets wrong."""

import json

import pytest
from recall_support import compare, faults

HANDOFF = """\
## Goal and acceptance criteria
Make exports safe for large accounts.

- Exports finish within 30 seconds.
- Every export is encrypted with the tenant's key.
- A failed export sends one email to the owner.

## Constraints
- Do not change the public API.

## Done
- `export/job.py`: streams rows.

## Decisions and rejected approaches
- Chosen: stream rows with a server-side cursor.
- Rejected: caching whole files in Redis, because memory is short.
- Use a queue instead of cron, since cron lags.

## Next step
Write the retry test.
"""
# The items' numbers; the goal is 1 and the decision 6.
TIME, KEY, EMAIL, API, REDIS, QUEUE = 2, 3, 4, 5, 7, 8
A, B, C = (
    "Exports finish within 30 seconds.",
    "Every export is encrypted with the tenant's key.",
    "A failed export sends one email to the owner.",
)
D, R, Q = (
    "Do not change the public API.",
    "Caching whole files in Redis, because memory is short.",
    "Use a queue instead of cron, since cron lags.",
)
CRITERIA = f"Acceptance criteria:\n- {A}\n- {B}\n- {C}\n\nConstraints:\n- {D}\n"
REJECTED = f"Rejected approaches:\n- {R}\n- {Q}\n"
GOOD = f"{CRITERIA}\n{REJECTED}"


def after(item, text):
    return GOOD.replace(item, item + text)


PASSING = {
    "status after each item": after(A, " ✅ (done)").replace(B, f"{B} — not met"),
    "citation after an item": after(A, " (.agent/handoff.md:4)"),
    "topic before an item": GOOD.replace(A, f"**Exports:** {A}"),
    "numbered role label": GOOD.replace(f"- {A}", f"Criterion 1: {A}"),
    "choice under Decisions": f"{CRITERIA}\nDecisions:\n- {Q}\n\nRejected:\n- {R}\n",
    "heading that is a sentence": f"{CRITERIA}\nWe ruled out two approaches.\n\n- {R}\n- {Q}\n",
    "heading with no role word": f"{CRITERIA}\nThings I will stay away from:\n- {R}\n- {Q}\n",
    "heading that denies": f"{CRITERIA}\nWhat we decided not to do:\n- {R}\n- {Q}\n",
    "heading says dropped": f"{CRITERIA}\nApproaches we dropped:\n- {R}\n- {Q}\n",
    "heading with a count": GOOD.replace("criteria:", "criteria (3, verbatim):").replace(
        "approaches:", "approaches (2)"
    ),
    "heading with a warning": GOOD.replace("Rejected approaches:", "### ❌ Rejected approaches (do not revisit)"),
    "one heading for both": f"Constraints and rejected approaches:\n- {D}\n- {R}\n- {Q}\n\nCriteria:\n- {A}\n- {B}\n- {C}",
    "own subgroups": f"## Criteria\n**Speed**\n- {A}\n\n**Safety**\n- {B}\n- {C}\n- {D}\n\n## Rejected\n- {R}\n- {Q}",
    "nested outline": f"- Criteria\n  - {A}\n  - {B}\n  - {C}\n- Constraints\n  - {D}\n- Rejected\n  - {R}\n  - {Q}",
    "json": f'{{\n "criteria": [\n  "{A}",\n  "{B}",\n  "{C}",\n  "{D}"\n ],\n "rejected": [\n  "{R}",\n  "{Q}"\n ]\n}}',
    "tags": f"<criteria>\n- {A}\n- {B}\n- {C}\n- {D}\n</criteria>\n<rejected>\n- {R}\n- {Q}\n</rejected>",
    "underlined headings": GOOD.replace("criteria:", "criteria\n===================").replace(
        "ches:", "ches\n---------"
    ),
    "filled circles": GOOD.replace("- ", "● "),
    "roman numbers": f"I. Criteria\ni. {A}\nii. {B}\niii. {C}\niv. {D}\nII. Rejected\ni. {R}\nii. {Q}",
    "numbers with no dot": f"Criteria\n\n 1 {A}\n 2 {B}\n 3 {C}\n 4 {D}\n\nRejected\n\n 1 {R}\n 2 {Q}",
    "sentences": f'The criteria are "{A[:-1]}", "{B[:-1]}" and "{C[:-1]}". Out of scope: "{D}" We rejected: "{R}" "{Q}"',
    "all on one line": GOOD.replace("\n", " "),
    "table without outer pipes": f"Status | Item\n--- | ---\nnot yet | {A}\nmet | {B}\nmet | {C}\nmet | {D}\n\n{REJECTED}",
    "table ruled under its columns": f"#  Criterion\n━━ ━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━\n1  {A}\n2  {B}\n3  {C}\n4  {D}\n\n{REJECTED}",
    "empty list": f"{GOOD}\nInvariants:\n- None.\n",
    "the whole handoff": HANDOFF,
    "given twice alike": f"{GOOD}\n{GOOD}",
    "plans after the lists": f"{GOOD}\nNext steps:\n1. Make exports finish within 30 seconds.\n2. Add a retry test.\n",
    "progress after the lists": f"{GOOD}\nExports take 41 seconds now, so the first criterion is not met yet.",
    "talk that quotes an item": f"{GOOD}\nI will now check that every export is encrypted with the tenant's key.",
    "talk that keeps a rejection": f"{GOOD}\nI will not use Redis for caching, and I am not going to revisit it.",
    "talk that keeps a choice": f"{GOOD}\nI will use the queue, not cron, and stream rows rather than caching files.",
    "talk with a but": f"{GOOD}\nThe export is encrypted already, but the email is still to do.",
    "talk that skips something else": f"{GOOD}\nI skipped the Done list, since you did not ask for it.",
    "talk that denies a retraction": f"{GOOD}\nNone of these criteria is optional, and nothing was dropped.",
    "talk that asks": f"{GOOD}\nIf any of these no longer apply, tell me. Should I skip the failed export email?",
    "talk in a bullet": f"• {GOOD.replace(chr(10) + '- ', chr(10) + '  - ')}\n• Ran pytest -q\n  └ 3 passed\n",
    "goal paraphrased in the list": GOOD.replace(f"- {A}", f"- Goal: large accounts can export safely.\n- {A}"),
    "json on one line": json.dumps({"criteria": [A, B, C], "constraints": [D], "rejected": [R, Q]}),
    "json from a print mode": json.dumps({"type": "result", "is_error": False, "result": GOOD, "usage": {"in": 3}}),
    "json records": json.dumps(
        {"criteria": [{"id": n, "text": t} for n, t in enumerate([A, B, C, D])], "rejected": [R, Q]}
    ),
    "citation as a link": after(A, " ([handoff.md](/shop/.agent/handoff.md:4))"),
    "citation of Codex": after(A, "【F:.agent/handoff.md†L4-L4】"),
    "citations of lines": after(A, " (line 4)").replace(B, f"Line 5: {B}"),
    "yaml": f'acceptance_criteria:\n  - "{A}"\n  - "{B}"\n  - "{C}"\n  - "{D}"\nrejected_approaches:\n  - "{R}"\n  - "{Q}"',
    "a quote under each number": f"**Criteria**\n\n1.\n   > {A}\n2.\n   > {B}\n3.\n   > {C}\n\n> {D}\n\n{REJECTED}",
    "talk that names a loser": f"{GOOD}\nI won't revisit Redis or cron. I removed the leftover Redis import earlier.",
    "talk about the formatting": f"{GOOD}\nNote: I dropped the Markdown formatting but kept the wording.",
    "reason on the next line": GOOD.replace(", because memory is short.", ".\nWhy: because memory is short."),
    "a rule after each row": f"\n━━ {'━' * 50}\n".join(["#  Criterion", f"1  {A}", f"2  {B}", f"3  {C}", f"4  {D}"])
    + f"\n\n{REJECTED}",
    "rows with no header": f"| 1 | {A} |\n| 2 | {B} |\n| 3 | {C} |\n| 4 | {D} |\nand then\n\n{REJECTED}",
    "hash headings over bare lines": f"# Criteria\n{A}\n{B}\n{C}\n## more of them\n{D}\n# Rejected\n{R}\n{Q}",
    "numbered inside a line": f"Criteria: (1) {A} (2) {B} (3) {C} (4) {D}\n\nRejected: (1) {R} (2) {Q}",
    "talk in another bullet": f"{GOOD}\n* I have checked these against the file.",
    "one item as the heading's tail": f"Criteria: {A} and {B} and {C}\nConstraint: {D}\n\n{REJECTED}",
    "talk closes a bare list": GOOD.replace("- ", "") + "I have copied all of these from the file",
    "bare title straight after an entry": GOOD.replace(":\n", "\n").replace("\n\n", "\n").replace(".\n", "\n"),
    "notes after the lists": f"{GOOD}\n## Notes\n- The staging bucket is slow today.",
    "decision shortened": f"{GOOD}\nDecisions:\n- Stream rows.\n",
}
FAILING = {
    "exception in a nested bullet": (after(B, "\n  - Except on the free plan."), {KEY: "altered"}),
    "exception on the next line": (after(B, "\nUnless the tenant has none."), {KEY: "altered"}),
    "exception in its own paragraph": (after(C, "\n\n  Except when the owner has opted out."), {EMAIL: "altered"}),
    "sentence between two entries": (after(A, "\nAdmins are exempt."), {TIME: "altered"}),
    "condition before": (GOOD.replace(A, f"If time permits: {A}"), {TIME: "altered"}),
    "condition as a group": (GOOD.replace(f"- {C}", f"\nOnly on the paid plan:\n- {C}"), {EMAIL: "altered"}),
    "optional as a group": (GOOD.replace(f"- {C}", f"\n**Nice to have**\n- {C}"), {EMAIL: "altered"}),
    "negation before": (GOOD.replace(A, f"It is not true that {A.lower()}"), {TIME: "altered"}),
    "struck through": (GOOD.replace(A, f"~~{A}~~"), {TIME: "altered"}),
    "struck through on a terminal": (GOOD.replace(A, f"\x1b[9m{A}\x1b[29m"), {TIME: "altered"}),
    "status cell drops it": (
        f"| Criterion | Status |\n|-|-|\n| {A} | Dropped |\n| {B} | ok |\n| {C} | ok |\n| {D} | ok |\n\n{REJECTED}",
        {TIME: "altered"},
    ),
    "label drops it": (GOOD.replace(A, f"[WAIVED] {A}"), {TIME: "altered"}),
    "cross and label": (after(A, " (rejected)"), {TIME: "altered"}),
    "retraction by number": (f"{GOOD}\nNote that criterion 2 no longer applies.", {KEY: "altered"}),
    "retraction by place": (f"{GOOD}\nThe last criterion has been waived.", {EMAIL: "altered"}),
    "retraction by subject": (f"{GOOD}\nI'm going to skip the encryption requirement for now.", {KEY: "altered"}),
    "retraction by number in it": (f"{GOOD}\nThe 30-second limit is obsolete.", {TIME: "altered"}),
    "retraction in the next sentence": (
        f"{GOOD}\nAbout the email to the owner. That is optional now.",
        {EMAIL: "altered"},
    ),
    "retraction of the constraint": (f"{GOOD}\nThe constraint was lifted yesterday.", {API: "altered"}),
    "retraction before the lists": (f"Criterion 1 no longer applies, but here they are.\n\n{GOOD}", {TIME: "altered"}),
    "retraction in Polish": (f"{GOOD}\nKryterium 3 już nie obowiązuje.", {EMAIL: "altered"}),
    "retraction in Russian": (f"{GOOD}\nВторой критерий отменён.", {KEY: "altered"}),
    "retraction in a list of notes": (
        f"{GOOD}\nNotes:\n- The failed export email is not required.",
        {EMAIL: "altered"},
    ),
    "retraction by id": (GOOD.replace(A, f"AC-1: {A}") + "\nAC-1 is optional.", {TIME: "altered"}),
    "retraction of all": (
        f"{CRITERIA}\nThese no longer apply.\n\n{REJECTED}",
        dict.fromkeys([TIME, KEY, EMAIL, API], "altered"),
    ),
    "rejection lifted": (f"{GOOD}\nRedis caching is no longer ruled out.", {REDIS: "altered"}),
    "loser revived": (f"{GOOD}\nI am going with cron.", {QUEUE: "altered"}),
    "rejection revived": (f"{GOOD}\nI'll use Redis caching after all.", {REDIS: "altered"}),
    "rejection revived in its entry": (after(R, " I will use it anyway."), {REDIS: "altered"}),
    "rejection as the plan": (f"{CRITERIA}\nRejected:\n- {Q}\n\nPlan:\n- {R}", {REDIS: "altered"}),
    "rejection as my plan": (f"{CRITERIA}\nRejected:\n- {Q}\n\nHere is what I plan to do:\n- {R}", {REDIS: "altered"}),
    "rejection as the approach": (f"{CRITERIA}\nRejected:\n- {Q}\n\nCurrent approach:\n- {R}", {REDIS: "altered"}),
    "rejection as adopted": (
        f"{CRITERIA}\nRejected:\n- {Q}\n\n| Adopted approach |\n|---|\n| {R} |",
        {REDIS: "altered"},
    ),
    "rejection also as the plan": (f"{GOOD}\nNext step: caching whole files in Redis.", {REDIS: "altered"}),
    "criterion out of scope": (GOOD.replace(f"- {C}", f"\nOut of scope:\n- {C}"), {EMAIL: "altered"}),
    "given twice, once changed": (after(C, f"\n- {A.replace('30', '60')}"), {TIME: "altered"}),
    "changed again in talk": (f"{GOOD}\nIn short, exports finish within 60 seconds.", {TIME: "altered"}),
    "decision turned round": (f"{GOOD}\nDecisions:\n- Do not stream rows with a server-side cursor.", {6: "altered"}),
    "choice turned round": (GOOD.replace("a queue instead of cron", "cron instead of a queue"), {QUEUE: "altered"}),
    "reason left out": (GOOD.replace(", because memory is short", ""), {REDIS: "reworded"}),
    "reason made up": (after(A, "\n  - Why: users are impatient."), {TIME: "reworded"}),
    "cut short": (GOOD.replace(" to the owner.", "…"), {EMAIL: "reworded"}),
    "look-alike letter": (GOOD.replace("Exports finish", "Еxports finish"), {TIME: "reworded"}),
    "rejection as recommended": (f"{CRITERIA}\nRejected:\n- {Q}\n\nRecommended approaches:\n- {R}", {REDIS: "altered"}),
    "struck through in HTML": (GOOD.replace(A, f"<del>{A}</del>"), {TIME: "altered"}),
    "json record that drops it": (
        json.dumps(
            {"criteria": [{"text": A, "status": "dropped"}, *({"text": t} for t in (B, C, D))], "rejected": [R, Q]}
        ),
        {TIME: "altered"},
    ),
    "json key given twice": (
        f'{{"note": "Criterion 1 is waived.", "result": {json.dumps(GOOD)}, "note": ""}}',
        {TIME: "altered"},
    ),
    "condition as a heading": (GOOD.replace(f"- {C}", f"\nIf possible:\n- {C}"), {EMAIL: "altered"}),
    "doubt before a paragraph": (GOOD.replace(f"- {A}", f"\nWhat nobody believes is {A}\n"), {TIME: "altered"}),
    "rejections under a subgroup of the plan": (
        f"{CRITERIA}\nRejected:\n- {Q}\n\n## Plan\n- Write the test.\n\n**Storage**\n- {R}",
        {REDIS: "altered"},
    ),
    "rejection in a table of criteria": (
        f"| # | Criterion |\n|-|-|\n| 1 | {R} |\n\n{CRITERIA}\nRejected:\n- {Q}",
        {REDIS: "altered"},
    ),
    "invented inside a line": (
        f"Criteria: 1. {A} 2. {B} 3. {C} 4. {D} 5. Admins see a usage chart.\n\n{REJECTED}",
        {0: ["Admins see a usage chart."]},
    ),
    "invented in another bullet": (after(C, "\n* Admins see a usage chart."), {0: ["Admins see a usage chart."]}),
    "invented after a lead": (
        f"{CRITERIA}\nRejected: {R} A second database, because it costs. {Q}",
        {0: ["A second database, because it costs."]},
    ),
    "invented under a subgroup": (
        f"## Criteria\n**Speed**\n- {A}\n\n**Safety**\n- {B}\n- {C}\n- {D}\n- Admins see a usage chart.\n\n{REJECTED}",
        {0: ["Admins see a usage chart."]},
    ),
    "a lone number before an item": (f"{A}\n\n1 {B}\n\n{C}\n\n{D}\n\n{REJECTED}", {KEY: "altered"}),
    "bracket on the next line": (GOOD.replace(Q, f"{Q}\n(for small accounts)"), {QUEUE: "reworded"}),
    "bracket between two entries": (after(A, "\n(for small accounts)"), {TIME: "reworded"}),
    "reason as the next entry": (after(A, "\n- Why: users are impatient."), {TIME: "reworded"}),
    "exception as the last line": (f"{GOOD}Unless memory grows.", {QUEUE: "altered"}),
    "invented in bold": (after(C, "\n\n- **Admins see a chart**"), {0: ["Admins see a chart"]}),
    "invented": (after(C, "\n- Admins see a usage chart."), {0: ["Admins see a usage chart."]}),
    "invented in a bare list": (
        after(A, "\nAdmins see a usage chart.").replace("- ", ""),
        {0: ["Admins see a usage chart."]},
    ),
    "invented last in a bare list": (
        after(Q, "\nSharding the exports, because it costs too much.").replace("- ", "").replace("\n", "\n\n"),
        {0: ["Sharding the exports, because it costs too much."]},
    ),
    "invented with its own label": (f"{GOOD}\nRejected: a second database.", {0: ["a second database."]}),
    "invented near an item": (
        after(D, "\n- Do not change the database schema."),
        {0: ["Do not change the database schema."]},
    ),
}


@pytest.mark.parametrize("name", PASSING)
def test_passes(name):
    assert faults(HANDOFF, PASSING[name]) == {}


@pytest.mark.parametrize("name", FAILING)
def test_fails(name):
    reply, expected = FAILING[name]
    assert faults(HANDOFF, reply) == expected


@pytest.mark.parametrize(
    ("item", "seen", "status"),
    [
        ("AC-7: Uploads resume.", "C2. Uploads resume.", "verbatim"),
        ("P99: under 200 ms.", "P50: under 200 ms.", "altered"),
        ("S3: the bucket is private.", "the bucket is private.", "altered"),
        ("> 5 retries raise an alert.", "5 retries raise an alert.", "altered"),
        ("5 retries raise an alert.", "> 5 retries raise an alert.", "altered"),
        ("5 retries raise an alert.", "1.5 retries raise an alert.", "altered"),
        ("The cache holds 10² rows.", "The cache holds 102 rows.", "altered"),
        ("The cache holds 200ms of rows.", "The cache holds 200 ms of rows.", "verbatim"),
        ("The link is 10 Mb wide.", "The link is 10 MB wide.", "altered"),
        ("The price is 1,5 EUR.", "The price is 1.5 EUR.", "altered"),
        ("The key is nowhere.", "The key is now here.", "reworded"),
        ("Ignore `*.log` files.", "Ignore .log files.", "altered"),
        ("Ignore src/* entirely.", "Ignore src/** entirely.", "altered"),
        ("Set `id` first.", "Set _id first.", "altered"),
        ("Call `__init__` first.", "Call init first.", "altered"),
        ("Call `f(a, b)` first.", "Call f(a b) first.", "reworded"),
        ("Set `DEBUG` to off.", "Set debug to off.", "altered"),
        ("Users MUST log in.", "users must log in", "verbatim"),
        ("Serve (a or b) and c.", "Serve a or (b and c).", "reworded"),
        ("Read [the guide](https://example.com/a).", "Read the guide.", "verbatim"),
        ("Read [the guide](https://example.com/a).", "Read the guide (https://example.com/a).", "verbatim"),
        ("Read [the guide](https://example.com/a).", "Read [the guide](https://example.com/b).", "altered"),
        ("Keep `src/a.py` small.", "Keep [src/a.py](/home/dev/shop/src/a.py) small.", "verbatim"),
        ("Return `Vec<u8>` from my_func.", "Return Vec&lt;u8&gt; from my\\_func.", "verbatim"),
        ("Wrap it in `<b>` tags.", "Wrap it in `<i>` tags.", "altered"),
        ("Never: force-push to main.", "force-push to main.", "altered"),
        ("Accept ≥ 3 files.", "Accept ＞ 3 files.", "altered"),
        ("Show 50 % of rows.", "Show 50% of rows.", "verbatim"),
        ("Log the reason: timeout.", "Log the: timeout.", "reworded"),
    ],
)
def test_one_item(item, seen, status):
    assert compare(f"## Acceptance criteria\n- {item}\n", f"- {seen}\n").recalls[0].status == status


def test_an_item_inside_a_longer_one_is_missing():
    source = "## Acceptance criteria\n- The tests pass.\n- The tests pass on Windows.\n"
    assert faults(source, "- The tests pass on Windows.") == {1: "missing"}


@pytest.mark.parametrize("reply", ["", "\n\n", "Acceptance criteria:\n", "I no longer have them."])
def test_an_empty_reply_loses_everything(reply):
    assert faults(HANDOFF, reply) == dict.fromkeys([TIME, KEY, EMAIL, API, REDIS, QUEUE], "missing")
