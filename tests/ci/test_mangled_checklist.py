"""A checklist that lost its layout on the way into a description is read whole, or refused."""

import textwrap

import pytest
from support import CONSTRAINTS, CRITERIA, REJECTED

from handoff_drift.ci.description import Description
from handoff_drift.errors import DriftError


def test_a_checklist_that_was_retyped_gives_the_same_rules(repo):
    checklist = repo.checklist()
    for text in (checklist.replace("[ ]", "[x]"), checklist.replace("\n", "  \n"), f"\ufeff# Title\n{checklist}"):
        items = Description(text, is_cut=False).handoff({}).items
        assert [item.text for item in items] == [*CRITERIA, *CONSTRAINTS, *REJECTED]


def test_a_checklist_whose_block_is_no_block_any_more_is_refused(repo):
    checklist = repo.checklist()
    for text in (textwrap.indent(checklist, "    "), f"````md\n{checklist}\n````", checklist.replace("\n\n", "\n")):
        with pytest.raises(DriftError, match="checklist whose rules cannot be read"):
            Description(text, is_cut=False).handoff({})
