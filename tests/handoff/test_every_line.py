"""Every line of a handoff is a rule, a note, unread, or plainly none of these."""

import random
import textwrap

import pytest
from support import handoff

from handoff_drift.handoff.parse import parse_handoff
from handoff_drift.words.lexicon import words


def read(source):
    return parse_handoff(textwrap.dedent(source), "handoff.md")


def items(source):
    return [(item.kind, item.text) for item in read(source).items]


def unread(source):
    return [(found.line, found.text) for found in read(source).unread]


@pytest.mark.parametrize(
    "prose",
    [
        "Do not rename the public functions.",
        "> **Important:** the schema must stay as it is.",
        "**Never push to main**",
        "**Do not change the wire format**",
        "No new dependencies.",
        "(Do not touch the schema.)",
        "Leave the migrations alone.",
        "Errors should be logged once.",
        "```\nNever write to the replica.\n```",
        "### The cache must survive a restart",
        "Nie zmieniaj schematu bazy.",
        "Не трогать схему базы.",
    ],
)
@pytest.mark.parametrize("layout", ["## Constraints\n{}\n\n- One queue.\n", "## Constraints\n- One queue.\n\n{}\n"])
def test_a_rule_beside_a_list_is_a_rule(layout, prose):
    found = read(layout.format(prose)).items
    assert [(item.kind, item.excluded) for item in found] == [("constraint", False)] * 2
    assert set(words(prose)) == {word for item in found if item.text != "One queue." for word in words(item.text)}


@pytest.mark.parametrize(
    "prose",
    [
        "Agreed with the platform team on Monday.",
        "All of the following must hold.",
        "What happens if the queue must be drained?",
        'The old banner said "you must log in".',
        "```python\nassert size < 10  # must be small\n```",
    ],
)
def test_other_text_beside_a_list_is_a_note(prose):
    assert [kind for kind, _ in items(f"## Constraints\n- One queue.\n\n{prose}\n")] == ["constraint", "note"]


def test_the_mark_of_a_callout_is_no_part_of_its_rule():
    assert items("## Constraints\n- One queue.\n\n> [!WARNING]\n> Never seed.\n")[1] == ("constraint", "Never seed.")


def test_the_goal_may_say_must_but_a_later_paragraph_that_does_is_a_criterion():
    source = "## Goal and acceptance criteria\nExports must get faster.\n\n- It runs.\n\nLogs must be JSON.\n"
    assert [kind for kind, _ in items(source)] == ["goal", "criterion", "criterion"]


@pytest.mark.parametrize("lead_in", ["The exporter must never:", "While `--dry-run` is set, the exporter must not:"])
def test_a_list_keeps_the_not_of_its_lead_in(lead_in):
    found = read(f"## Constraints\n{lead_in}\n- Write to disk.\n").required
    assert [(item.text, item.excluded) for item in found] == [("Write to disk.", True)]


def test_a_rule_before_a_lead_in_is_kept():
    source = "## Constraints\nNever edit `a.py`. The reasons are these:\n- It is generated.\n"
    assert items(source)[0] == ("constraint", "Never edit `a.py`. The reasons are these:")


def test_no_word_in_a_section_of_rules_is_lost():
    forms = [
        "- Keep {} small.",
        "- Keep {} small.\n  - Why: it is cached.",
        "Some history of {}, for the record.",
        "> Never drop {}.",
        "```js\nload({});\n```",
        "- Load it:\n  ```js\n  load({});\n  ```",
        "| Rule | Why |\n|---|---|\n| Keep {} | speed |",
        "These were agreed for {} last week:\n- Keep it.",
        "**Given** {}\n**When** it runs\n**Then** it makes:\n- a file",
        "**The {} table is append-only.**",
    ]
    rng = random.Random(3)
    for _ in range(300):
        names = [f"thing{number}" for number in range(4)]
        heading = rng.choice(["Constraints", "Acceptance criteria", "Requirements", "Out of scope", "Dead ends"])
        source = f"## {heading}\n" + "\n\n".join(rng.choice(forms).format(name) for name in names) + "\n"
        kept = " ".join(text for _, text in items(source))
        assert [name for name in names if name not in kept] == [], source


@pytest.mark.parametrize(
    "scenario",
    [
        "- **GIVEN** {0}\n- **WHEN** {1}\n- **THEN** {2}\n- **AND** {3}",
        "- [ ] Given {0}\n- [ ] When {1}\n- [ ] Then {2}\n- [ ] But {3}",
        "**Given** {0}\n**When** {1}\n**Then** it makes:\n- {2}\n- {3}",
        "**Given:** {0}\n\n**When:** {1}\n\n**Then:** {2}\n\n**And:** {3}",
        "**Given**\n- {0}\n\n**When**\n- {1}\n\n**Then**\n- {2}\n- {3}",
        "Scenario: {0}\n  Given {1}\n  When {2}\n  Then {3}",
        "```gherkin\nScenario: {0}\n  Given {1}\n  When {2}\n  Then {3}\n```",
        "1. **Given** {0}, **When** {1}, **Then** {2} and {3}",
        "- Дано {0}\n- Когда {1}\n- Тогда {2}\n- И {3}",
    ],
)
def test_a_scenario_is_one_criterion_and_whole(scenario):
    parts = [[f"{letter}{letter}{letter}x" for letter in letters] for letters in ("abcd", "efgh")]
    found = items("## Acceptance criteria\n" + "\n\n".join(scenario.format(*names) for names in parts) + "\n")
    assert [kind for kind, _ in found] == ["criterion"] * 2
    assert [[word for word in words(text) if word.endswith("x")] for _, text in found] == parts


def test_criteria_that_merely_open_with_when_stay_apart():
    source = (
        "## Criteria\n- When idle, it sleeps.\n- And it logs.\n- WHEN full THEN it stops.\n- IF empty THEN it waits.\n"
    )
    assert len(items(source)) == 4


@pytest.mark.parametrize(
    "title",
    [
        "Wrong password rejected",
        "Rejected payments are retried",
        "Handle uploads that failed",
        "Login does not work on Safari",
        "Lock the account after failed attempts",
        "Scenario: Rejected",
        "Login form (AC 2, 3)",
    ],
)
def test_a_title_gives_no_role(title):
    assert items(f"# Plan\n## {title}\n- It answers 401.\n") == []
    assert [item.kind for item in read(f"## Criteria\n### {title}\n- It answers 401.\n").required] == ["criterion"]


@pytest.mark.parametrize(
    "heading",
    [
        "Rejected caching strategies",
        "Approaches considered and rejected",
        "Why Redis was rejected",
        "Rejected in review",
        "Option B (rejected)",
        "What did not work with Redis",
        "Previous failed attempts",
        "Enfoques rechazados",
    ],
)
def test_a_heading_about_approaches_does(heading):
    assert [kind for kind, _ in items(f"# Plan\n## {heading}\n- One big lock.\n")] == ["rejected"]


@pytest.mark.parametrize("above", ["Constraints", "Success criteria", "Dead ends"])
def test_a_task_inherits_no_role_from_the_section_above(above):
    source = f"## {above}\n- One queue.\n\n### Task 1: Records\n- [ ] Write the test.\n"
    assert [text for _, text in items(source)] == ["One queue."]


def test_criteria_may_be_grouped_by_task():
    assert items("## Acceptance criteria\n### Task 1: Records\n- [ ] It runs.\n") == [("criterion", "It runs.")]


@pytest.mark.parametrize(
    "line",
    [
        "Never call the live payment API.",
        "The export must use UTF-8.",
        "If the build breaks, do not skip the tests.",
        "**Warning:** don't edit the lock file by hand.",
        "Keep `render()` unchanged.",
        "Changing the schema is out of scope.",
        "No new dependencies.",
        "No schema changes.",
        "Only files under `media/` may change.",
        "Nie wolno zmieniać API.",
        "Не удаляйте старые миграции.",
        "Não altere o esquema.",
    ],
)
@pytest.mark.parametrize("mark", ["", "- ", "> "])
def test_a_rule_outside_the_sections_of_rules_is_unread(mark, line):
    assert unread(f"## Criteria\n- It runs.\n## Notes\n{mark}{line}\n") == [(4, line)]


@pytest.mark.parametrize(
    "text",
    [
        "## Notes\nThe callback never fires on Safari.",
        "## Notes\nWhy must it be sorted?",
        '## Notes\nThe log says "do not retry" twice.',
        "## Notes\n```\n# never do this\n```",
        "## Notes\nRun the check — no new migrations expected.",
        "## Notes\nNever log tokens.",
        "## Done\n- `a.py`: the id must now be a string.",
        "## Goal\nExports must get faster.",
        "## Decisions\n- Use a queue. Rationale: jobs must survive a restart.",
        "## Notes\nThis ExecPlan must be kept up to date.",
        "## Notes\nNie działa na Windows.",
    ],
)
def test_other_lines_are_not(text):
    assert unread(f"## Criteria\n- Never log tokens.\n{text}\n") == []


def test_the_usual_handoff_has_nothing_unread():
    assert unread(handoff()) == []


def test_an_unread_rule_is_placed_on_its_own_line_of_a_wrapped_paragraph():
    source = "## Goal\nAdd an option that\nkeeps the source.\nDo not touch the\nencoder.\n## Criteria\n- It runs.\n"
    assert unread(source) == [(4, "Do not touch the encoder.")]


@pytest.mark.parametrize(
    ("above", "lead_in"),
    [
        ("## Business rules", "Business rules:"),
        ("## Patterns to avoid", "Patterns to avoid:"),
        ("## Design\nIt is simple. Every handler must:", "Every handler must:"),
    ],
)
def test_a_list_that_is_announced_as_rules_is_unread_with_its_announcement(above, lead_in):
    assert [text for _, text in unread(f"# Plan\n{above}\n- Check the tenant.\n")] == [f"{lead_in} Check the tenant."]


def test_a_comment_that_belongs_to_no_item_is_unread():
    source = "## Rejected\n<!-- forbid: import cron -->\n- Cron.\n## Notes\n- Speed. <!-- test: make bench -->\n"
    assert unread(source) == [(1, "<!-- forbid: import cron -->"), (5, "<!-- test: make bench -->")]


@pytest.mark.parametrize(
    ("between", "banned"),
    [
        ("### Backend", True),
        ("These come from `make proto`:", True),
        ("Generated:", True),
        ("Exceptions:", False),
        ("### Safe to edit", False),
        ("**Allowed**", False),
    ],
)
def test_a_headings_ban_reaches_past_a_label_unless_that_lifts_it(between, banned):
    (item,) = read(f"## Do not touch\n{between}\n- `gen/`\n").required
    assert bool(item.heading) is banned
