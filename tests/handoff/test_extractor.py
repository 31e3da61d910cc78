"""What counts as an item, in the layouts that real handoffs use."""

import random
import textwrap

import pytest
from support import handoff

from handoff_drift.errors import DriftError
from handoff_drift.handoff.parse import parse_handoff


def items(source):
    found = parse_handoff(textwrap.dedent(source), "handoff.md").items
    return [(item.kind, item.line, item.text) for item in found]


def kinds(source):
    return [kind for kind, _, _ in items(source)]


@pytest.mark.parametrize(
    ("heading", "kind"),
    [
        *[
            (h, "criterion")
            for h in ("## Success Criteria", "### 4. ✅ ACCEPTANCE CRITERIA (verbatim)", "## Done when")
        ],
        *[(h, "criterion") for h in ("**Definition of done:**", "**Acceptance**:", "Acceptance criteria:", "Criteria")],
        *[(h, "criterion") for h in ("##Exit criteria", "<acceptance_criteria>", "Acceptance criteria\n---")],
        *[(h, "criterion") for h in ("## Kryteria akceptacji", "## Критерии приемки", "## Criterios de aceptacion")],
        *[(h, "criterion") for h in ("## 验收标准", "## 완료 조건", "## 受け入れ条件", "## Goals", "## Requirements")],
        *[(h, "constraint") for h in ("## Constraints", "## Non-Goals", "## Out of scope", "## Do NOT", "## Rules")],
        *[(h, "constraint") for h in ("## Hard rules", "## Invariants", "## Границы", "## Poza zakresem")],
        *[(h, "rejected") for h in ("## Dead ends", "## What didn’t work", "## Alternatives considered")],
        *[(h, "rejected") for h in ("## Что не сработало", "## Odrzucone podejścia", "## 被否决的备选")],
        ("## Key decisions", "decision"),
        *[(h, None) for h in ("## Known limitations", "## Do this first", "## Business rules", "## What worked")],
        *[(h, None) for h in ("### T-12: Add a Constraints section", "## Next steps", "## Context and boundaries")],
    ],
)
def test_headings(heading, kind):
    assert kinds(f"# A task\n\n{heading}\n- Keep one cache for each tenant.\n") == ([kind] if kind else [])


@pytest.mark.parametrize(
    ("entry", "kind"),
    [
        ("Chosen: an outbox table.", "decision"),
        ("Use UTC, because local time is not stable.", "decision"),
        ("Evaluate the rules in the worker.", "decision"),
        ("Używamy kolejki w bazie.", "decision"),
        ("Храним токены в базе.", "decision"),
        ("Chose a queue over cron.", "rejected"),
        ("Use a queue instead of cron.", "rejected"),
        ("Tried a lock, failed.", "rejected"),
        ("Polling the database", "rejected"),
        ("Redis cache — adds a dependency", "rejected"),
        ("Using threads: too fragile.", "rejected"),
        ("Do not use a global lock.", "rejected"),
        ("Wybraliśmy kolejkę zamiast crona.", "rejected"),
    ],
)
def test_a_mixed_entry_is_rejected_unless_it_plainly_chooses(entry, kind):
    assert kinds(f"## Decisions and rejected approaches\n- {entry}\n") == [kind]


@pytest.mark.parametrize(
    "entry",
    ["None yet", "TBD", "_None._", "N/A", "[what, and why]", "Rejected: none", "None this session, all went well",
     "No rejected approaches so far.", "Brak", "Пока нет", "~~Polling~~", "<!-- one a line -->"],
)  # fmt: skip
def test_placeholders(entry):
    assert items(f"## Rejected approaches\n- {entry}\n") == []


@pytest.mark.parametrize(
    "entry",
    ["None of the tests is skipped.", "No new dependencies.", "Nothing under `legacy/` changes.", "No changes",
     "`__init__.py` returns Vec<u8> for *args.", "> 5 retries raise an alert.", ">= 300 rows load.", "[API] is stable.",
     "`None` is returned for an unknown id.", "None is returned for an unknown id.", "TODO comments are gone.",
     "Empty input is refused.", "Tests: all of them pass.", "Decision: shown to the user within a day.",
     "Nothing, not even a log line, is written in a dry run."],
)  # fmt: skip
def test_a_criterion_keeps_its_source_text(entry):
    assert items(f"## Acceptance criteria\n- [ ] {entry}\n") == [("criterion", 2, entry)]


def test_wrapped_lines_and_reasons_belong_to_their_entry_and_group_labels_to_none():
    source = """\
        ## Acceptance criteria
        These must hold:
        - API:
          - It answers
            quickly.
          - It is versioned.
        - The command takes these three flags:
          - `--a`
        ## Decisions
        - Rejected:
          - Polling.
            - Why: it is slow.
        - Keep one queue.
          - Alternatives rejected: two queues
    """
    assert items(source) == [
        ("criterion", 4, "It answers quickly."),
        ("criterion", 6, "It is versioned."),
        ("criterion", 7, "The command takes these three flags: `--a`"),
        ("rejected", 11, "Polling. Why: it is slow."),
        ("rejected", 13, "Keep one queue. Alternatives rejected: two queues"),
    ]


def test_a_table_row_is_an_entry_less_its_number_and_status_and_the_winner_is_no_rejection():
    source = """\
        ## Alternatives
        | # | Option | Why | Status |
        |---|---|---|---|
        | 1 | Cron | It lags | Rejected |
        | 2 | Queue | It is simple | **Chosen** |
    """
    assert items(source) == [("rejected", 4, "Cron — It lags"), ("decision", 5, "Queue — It is simple")]


def test_bullets_under_one_rejected_option_are_its_reasons():
    source = "## Rejected\n### Cron\n- It lags.\n- It drifts.\n### Threads\nThey leak.\n"
    assert items(source) == [("rejected", 2, "Cron — It lags. It drifts."), ("rejected", 5, "Threads — They leak.")]


def test_a_goal_in_prose_is_a_criterion_only_where_there_is_no_other():
    goal = "## Goal\nShip the export.\n\nKeep it fast.\n"
    assert kinds(goal) == ["criterion", "criterion"]
    assert kinds(f"{goal}## Exit criteria\n- It runs.\n") == ["goal", "goal", "criterion"]


def test_lines_with_ids_are_entries_without_bullets():
    assert kinds("## Acceptance criteria\nAC-1: It runs.\nAC-2: It stops.\n• It logs.\n") == ["criterion"] * 3


def test_front_matter_comments_and_samples_of_code_hold_no_rules():
    source = (
        "---\ntags:\n- a\n# Constraints\n---\n## Criteria\n<!--\n- hidden\n-->\n```\n## Rules\n- code\n```\n- Real.\n"
    )
    assert items(source) == [("note", 10, "## Rules - code"), ("criterion", 14, "Real.")]


def test_subheadings_stay_in_their_section_unless_they_withdraw_it():
    source = "## Acceptance criteria\n### Tests\n- It runs.\n### Cancelled orders\n- They go.\n### Dropped\n- Fast.\n"
    assert [text for _, _, text in items(source)] == ["It runs.", "They go."]


def test_a_label_straight_after_a_list_starts_a_section():
    assert kinds("Acceptance criteria:\n- It runs.\nRejected:\n- Cron.\n") == ["criterion", "rejected"]


def test_a_forbid_comment_goes_with_its_entry():
    source = "## Rejected\n- Cron. <!-- forbid: import cron -->\n- Threads.\n  <!-- forbid: Thread( -->\n"
    found = parse_handoff(source, "handoff.md").items
    assert [(item.text, item.forbid) for item in found] == [("Cron.", ("import cron",)), ("Threads.", ("Thread(",))]


@pytest.mark.parametrize(
    ("state", "command"),
    [
        ("`pytest -q`: 3 pass, `test_x` fails.", "pytest -q"),
        ("`test_x` fails under `go test ./...`.", "go test ./..."),
        ("- Lint: `ruff check .`\n- Tests: `npm test -- --run` (12 pass)", "npm test -- --run"),
        ("Test command: `exit 1`", "exit 1"),
        ("Test command: `true`", "true"),
        ("Test command: cargo test -p core — 2 fail", "cargo test -p core"),
        ("Test command: check-all --fast", "check-all --fast"),
        ('Run `python -m pytest -k "not slow"` first.', 'python -m pytest -k "not slow"'),
        ('`python3 -c "import app; assert app.ok()"` passes.', 'python3 -c "import app; assert app.ok()"'),
        ("`sh check.sh` fails.", "sh check.sh"),
        ("`grep -q done out.txt` passes.", "grep -q done out.txt"),
        ("```sh\n# all of them\n$ cd api && pytest \\\n  -x  # slow\n```", "cd api && pytest -x"),
        ("Polecenie testowe: `make sprawdz`", "make sprawdz"),
        ("Tests: `test_login` fails.", None),
        ("Test command: TBD", None),
        ("Make the header shorter.", None),
        ("make sure that the tests pass", None),
        ("The bug is in `x = y + 1`.", None),
    ],
)
def test_the_test_command(state, command):
    assert parse_handoff(f"## Current state\n{state}\n", "handoff.md").test_command == command


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("## Criteria\n- a\n<!-- note\n## Constraints\n- b\n", "opens a comment"),
        ("## Criteria\n- a\n```\nlog\n## Constraints\n- b\n", "opens a code block"),
        ("".join(f"{'  ' * depth}- a\n" for depth in range(60)), "nested over 20 levels"),
        (">" * 5000 + " a", "nested over 20 levels"),
    ],
)
def test_a_file_that_would_silently_lose_items_is_refused(source, cause):
    with pytest.raises(DriftError, match=cause):
        parse_handoff(source, "handoff.md")


def test_the_way_a_handoff_is_typed_does_not_change_its_items():
    rng = random.Random(1)
    habits = [
        lambda text: text.replace("\n- ", f"\n{rng.choice(['* ', '+ ', '• ', '1. ', '- [x] ', '  - ', '-   '])}"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.replace("\n", "  \n"),
        lambda text: text.replace("## ", "### "),
        lambda text: f"Notes for the next agent\n\n{text}",
        lambda text: "\n".join(line.upper() if line.startswith("#") else line for line in text.split("\n")),
        lambda text: text.replace("## ", "\x1b[1m## ").replace("\n", "\x1b[0m\n"),
        lambda text: textwrap.indent(text, "    "),
    ]
    expected = [(kind, text) for kind, _, text in items(handoff())]
    for _ in range(200):
        source = handoff()
        for habit in sorted(rng.sample(habits, 3), key=habits.index):
            source = habit(source)
        found = parse_handoff(source, "handoff.md")
        assert [(item.kind, item.text) for item in found.items] == expected, source
        assert found.test_command == "pytest -q"


@pytest.mark.parametrize(
    ("state", "command"),
    [
        ("Test command:\n```\ncd tests\nsh run.sh\n```", "cd tests && sh run.sh"),
        ("Test command:\n```\nsh test_a.sh\nsh test_b.sh  # slow\n12 passed\n```", "sh test_a.sh && sh test_b.sh"),
        ("```\ncd app\nexport A=1\nruff check .\npytest -q\n```", "cd app && export A=1 && pytest -q"),
        ("```\n$ cd tests\n$ ls\nrun.sh\n$ npm test\nok\n```", "cd tests && npm test"),
        ("Do not run `pytest` (it wipes the DB); run `make test-safe`.", "make test-safe"),
        (
            "Test command:\n```\ncd tests\nRscript run.R\n$PYTHON run.py\n```",
            "cd tests && Rscript run.R && $PYTHON run.py",
        ),
        ("Test command:\n```\npytest\nrm out || true\n```", "pytest\nrm out || true"),
        ("```\nexport A=1\npytest\n```", "export A=1 && pytest"),
        ("Tests: export works now", None),
        ("Тестовая команда: `./check.sh`", "./check.sh"),
    ],
)
def test_the_test_command_is_whole_and_not_one_that_is_warned_of(state, command):
    assert parse_handoff(f"## Current state\n{state}\n", "handoff.md").test_command == command


@pytest.mark.parametrize(
    ("parent", "child", "item"),
    [
        ("Returns 404", "When the user is missing", "Returns 404 — When the user is missing"),
        ("Login works", "with a passkey", "Login works — with a passkey"),
        ("Do not modify `t/`", "Exception: `t/a.py`", "Do not modify `t/` — Exception: `t/a.py`"),
        ("Error handling", "A bad id gives 404.", "A bad id gives 404."),
    ],
)
def test_a_short_rule_is_no_group_label(parent, child, item):
    assert [text for _, _, text in items(f"## Criteria\n- {parent}\n  - {child}\n")] == [item]


@pytest.mark.parametrize(
    ("heading", "entry"),
    [
        *[
            ("Decisions and rejected approaches", entry)
            for entry in (
                "Using `threading` deadlocked.",
                "Use of `eval` is unsafe.",
                "Użycie `eval` jest niebezpieczne.",
            )
        ],
        *[
            ("Decisions", entry)
            for entry in (
                "We will not use `celery`.",
                "Never use `celery`.",
                "Use `rq`, not `celery`.",
                "Не используем `celery`.",
            )
        ],
        ("Done", "src/a.py\n\nRejected: `celery` (too heavy)."),
    ],
)
def test_an_entry_that_rules_something_out(heading, entry):
    assert kinds(f"## {heading}\n- {entry}\n") == ["rejected"]


def test_a_folded_section_on_one_line():
    assert kinds("<details><summary>Rejected approaches</summary>\n\n- Cron.\n</details>\n") == ["rejected"]


@pytest.mark.parametrize(
    ("written", "sought"),
    [("`import cron`", "import cron"), ('"import cron"', "import cron"), ('"latest"', '"latest"')],
)
def test_marks_around_a_forbidden_text(written, sought):
    assert parse_handoff(f"## Rejected\n- Cron. <!-- forbid: {written} -->\n", "h.md").items[0].forbid == (sought,)
