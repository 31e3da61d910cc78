"""The handoff's one test command."""

from msgspec import Struct

from handoff_drift.handoff.test_command.fences import UnclearCommandError
from handoff_drift.handoff.test_command.guessed import guessed_command
from handoff_drift.handoff.test_command.labelled import labelled_command
from handoff_drift.outline.sections import Section
from handoff_drift.words.roles import REJECTION_ROLES
from handoff_drift.words.tables.structure import Role


class FoundCommand(Struct, frozen=True):
    text: str | None = None
    # Why a labelled command was refused, and what to do.
    fault: str | None = None


def find_test_command(sections: list[Section], source: str) -> FoundCommand:
    """What stands under a label is taken whole or refused. With no label, the likeliest command is taken."""
    usable = [section for section in sections if not section.roles & (REJECTION_ROLES | {Role.EXCLUDED})]
    try:
        return FoundCommand(labelled_command(usable, source) or guessed_command(usable))
    except UnclearCommandError as error:
        advice = 'Under "Test command", put just what to run from the root, in one pair of backticks or one code block.'
        return FoundCommand(fault=f"The test command is unclear: {error}. {advice}")
