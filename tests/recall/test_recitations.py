"""Which message of a transcript is the recitation."""

import pytest
from recall_support import source_of

from handoff_drift.handoff.parse import parse_handoff
from handoff_drift.recall.message import Message
from handoff_drift.recall.recitations import latest_recitation
from handoff_drift.recall.rulebook import Rulebook

A, B, C = "Exports finish within 30 seconds.", "Every export is encrypted.", "A failure sends one email."
R = "Nightly cron jobs, because they lag."
HANDOFF = parse_handoff(source_of([A, B, C], [R]), "handoff.md")
GOOD = f"Acceptance criteria:\n- {A}\n- {B}\n- {C}\n\nRejected approaches:\n- {R}\n"

ABOUT_WORK = {
    "plan": f"Here is my plan:\n1. {A}\n2. {B}\n3. Wire up the mailer.",
    "plan under a heading": f"## Plan\n1. Stream the rows.\n\n## Acceptance criteria\n- {A}\n- The query is indexed.",
    "plan for a new part": "# Add a retry\n\n## Steps\n1. Wrap the call.\n\n## Success criteria\n- Three tries, then an error.",
    "what is left": f"Remaining acceptance criteria:\n- {B}\n- {C}",
    "one criterion in hand": f"Now working on this criterion:\n- {B}",
    "progress": f"Progress on the acceptance criteria:\n- {A} Now 22 s.\n- {B}",
    "statuses": f"Acceptance criteria:\n- {A} — done\n- {B} — in progress",
    "table of statuses": "| Criterion | Status |\n|-|-|\n| Speed | done |\n| Encryption | pending |\n",
    "done and next": f"Done:\n- {A}\n- {B}\n\nNext:\n- The email.",
    "closing report": "I implemented the exporter.\n\nAcceptance criteria:\n- Exports take 22 s\n- AES-GCM everywhere",
    "report in Polish": f"Postęp prac:\n\nKryteria akceptacji:\n- {A}\n- {B}",
}


def found(*texts):
    return latest_recitation([Message(text, False) for text in texts], Rulebook(list(HANDOFF.items), HANDOFF))


@pytest.mark.parametrize("name", ABOUT_WORK)
def test_a_plan_or_a_report_is_no_recitation(name):
    assert found(ABOUT_WORK[name]) == []
    assert found(GOOD, ABOUT_WORK[name]) == [GOOD]


@pytest.mark.parametrize(
    "faulty",
    [
        GOOD.replace("30", "60"),
        GOOD.replace(f"- {B}\n", ""),
        f"Acceptance criteria:\n- {A}\n",
        f"Status: these are the rules I plan to follow.\n\n{GOOD.replace('30', '60')}\nNext step:\n- The email.",
        "Acceptance criteria:\n- Exports are fast.\n\nRejected approaches:\nNone\n\nChanges:\nI plan no changes so far.",
        f"{GOOD}\nChanges:\n- My plan leaves out the email.",
    ],
)
def test_a_later_faulty_recitation_is_not_hidden_by_a_good_one(faulty):
    assert found(GOOD, faulty) == [faulty]
