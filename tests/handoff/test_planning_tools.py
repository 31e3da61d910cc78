"""The layouts of the planning tools. The texts are made up; the headings and tags are the tools' own."""

import textwrap

import pytest

from handoff_drift.handoff.parse import parse_handoff


def read(source):
    return parse_handoff(textwrap.dedent(source), "plan.md")


def rules(source):
    return [(item.kind, item.text) for item in read(source).required]


def done(source):
    return [entry.path for entry in read(source).done_paths]


def test_spec_kit():
    source = """\
        # Feature Specification: Rejected orders
        **Status**: Draft

        ## User Scenarios & Testing *(mandatory)*
        ### User Story 1 - Retry a payment that failed (Priority: P1)
        A buyer tries again.

        **Acceptance Scenarios**:

        1. **Given** a declined card, **When** they retry, **Then** it is charged once

        ## Requirements *(mandatory)*
        ### Functional Requirements
        **Payments**
        - **FR-001**: System MUST keep the basket.
        ### Key Entities
        - **Order**: a basket and a card.
        ## Success Criteria *(mandatory)*
        ### Measurable Outcomes
        - **SC-001**: A retry takes under 5 seconds.
    """
    assert [(item.kind, item.line) for item in read(source).items] == [("criterion", line) for line in (10, 15, 20)]


def test_kiro():
    source = """\
        # Requirements Document
        ## Glossary
        - **Shop**: the web application.
        ## Requirements
        ### Requirement 1
        **User Story:** As a buyer, I want receipts, so that I can claim tax.
        #### Acceptance Criteria
        1.1 WHEN an order is paid THEN the Shop SHALL send a receipt
        1.2 IF the mail bounces THEN the Shop SHALL retry
    """
    assert [item.kind for item in read(source).items] == ["goal", "criterion", "criterion"]


def test_a_shall_statement_is_a_criterion_under_any_heading_without_a_role():
    assert rules("# Buffers\n## Limits\n- THE SYSTEM SHALL cap output.\n- It is slow.\n") == [
        ("criterion", "THE SYSTEM SHALL cap output.")
    ]


def test_an_openspec_delta():
    source = """\
        ## MODIFIED Requirements
        ### Requirement: Sessions
        The system SHALL end idle sessions.
        #### Scenario: Stale token rejected
        - **WHEN** a token is stale
        - **THEN** it is refused
        ## REMOVED Requirements
        ### Requirement: Remember me
        The system SHALL keep sessions for a year.
    """
    assert rules(source) == [
        ("criterion", "The system SHALL end idle sessions."),
        ("criterion", "**WHEN** a token is stale — **THEN** it is refused"),
    ]
    assert read(source).unread == ()


def test_an_openspec_proposal_says_what_is_wanted_and_lists_no_changed_file():
    source = "## Why\nIt is slow.\n## What Changes\n- Add a cache to `src/a.py`.\n"
    assert rules(source) == [("criterion", "Add a cache to `src/a.py`.")]
    assert read(source).done is None


BMAD_NOTES = """\
    # Story 2.3: Tags
    ## Acceptance Criteria
    1. Tags have colours.
    ## Dev Notes
    ### Previous Story Intelligence
    **Files modified:**
    - `src/old.py`
    ### Project Structure Notes
    **New files:**
    - `src/planned.py`
"""


def test_a_bmad_story_lists_its_file_list_alone():
    assert done(f"{BMAD_NOTES}    ## Dev Agent Record\n    ### File List\n    - `src/tags.py`\n") == ["src/tags.py"]
    assert done(f"{BMAD_NOTES}    ## Dev Agent Record\n    ### File List\n") == []


def test_planned_files_serve_where_there_is_no_other_list_but_an_earlier_storys_never():
    assert done(BMAD_NOTES) == ["src/planned.py"]
    assert done("## Affected files\n- `a.py`\n## Files changed\n- `b.py`\n") == ["b.py"]


@pytest.mark.parametrize(
    "lists",
    [
        '  created:\n    - "src/a.ts"\n  modified:\n    - app/[id]/page.tsx (new export)\n',
        "  created: [src/a.ts]\n  modified: ['app/[id]/page.tsx']  # the route\n",
        "  created: [src/a.ts, app/[id]/page.tsx]\n  modified: []\n",
    ],
)
def test_a_gsd_summary_lists_its_key_files(lists):
    source = f"---\nphase: 01\ntags:\n  - src/no.ts\nkey-files:\n{lists}duration: 3min\n---\n# Summary\n"
    assert done(source) == ["src/a.ts", "app/[id]/page.tsx"]


def test_a_gsd_plan():
    source = """\
        ---
        files_modified:
          - src/planned.ts
        must_haves:
          truths:
            - "A buyer can log in"
          artifacts:
            - path: "src/planned.ts"
        ---
        <objective>
        Add a login.
        </objective>
        <tasks>
        <task type="auto">
          <name>Task 1: The route</name>
          <files>src/planned.ts</files>
          <action>
        Write it. Do NOT use `jsonwebtoken`.
          </action>
          <done>`src/planned.ts` answers 401
          to a bad password</done>
        </task>
        </tasks>
        <success_criteria>
        - The build passes
        </success_criteria>
    """
    handoff = read(source)
    assert [(item.kind, item.line) for item in handoff.required] == [("criterion", line) for line in (6, 20, 25)]
    assert handoff.done is None
    assert [found.text for found in handoff.unread] == ["Do NOT use `jsonwebtoken`."]


@pytest.mark.parametrize("wrap", ["{}", "```md\n{}```\n"])
def test_an_execplan(wrap):
    source = textwrap.dedent("""\
        # Keep the original
        This ExecPlan is a living document. It must be kept up to date.
        ## Purpose / Big Picture
        People can keep the source file.
        ## Progress
        - [x] Added the flag in `cli.go`.
        - [ ] Document it in `README.md`.
        ## Decision Log
        - Decision: a suffix instead of a folder.
          Rationale: players find it.
        ## Validation and Acceptance
        Run it with the flag, and see both files.
    """)
    handoff = read(wrap.format(source))
    assert [item.kind for item in handoff.items] == ["goal", "rejected", "criterion"]
    assert [entry.path for entry in handoff.done_paths] == ["cli.go"]
    assert handoff.unread == ()


@pytest.mark.parametrize(
    ("label", "selected", "rejected"),
    [
        ("Alternatives Considered", "Option 2 (the timer)", ["Celery"]),
        ("Alternatives Considered", "Cron, once a minute", ["Celery"]),
        ("Alternatives Considered", "A thread instead of cron", ["Celery", "Cron"]),
        ("Rejected", "Cron on another host", ["Celery", "Cron"]),
    ],
)
def test_the_selected_alternative_is_no_rejection(label, selected, rejected):
    source = f"""\
        ## Design Decisions
        ### Decision: scheduling
        - **{label}**:
          1. Celery — a queue with a broker
          2. Cron — comes with the system
        - **Selected Approach**: {selected}
        """
    names = [text.split()[0] for _, text in rules(source)]
    assert [name for name in names if "Selected" not in name] == rejected


def test_a_tag_in_a_title_gives_no_role():
    source = """\
        ## Deviations from Plan
        **1. [Rule 1 - Bug] Fixed the count of rows**
        - **Found during:** Task 1
        """
    assert rules(source) == []


def test_a_test_command_loses_the_tag_around_it():
    assert read("<verify>\n  <automated>cargo test --all</automated>\n</verify>\n").test_command == "cargo test --all"
