"""How a checklist carries the handoff and the local history to CI: what its writer and its reader agree on."""

import re

TITLE = "## drift: "
HANDOFF_BLOCK = "markdown drift-handoff"
HISTORY_BLOCK = "text drift-history"
# Starts each line of the history that tells of an amendment.
AMENDMENT = "amended: "
# Stands for the file name of a handoff that came in a description.
DESCRIPTION = "PR description"
AMENDED_LABEL = "drift-amended"

# A checklist may be printed to a job's log, where the runner acts on `::` after any indent and on `##[` anywhere.
_COMMAND = r"(?m)(^[^\S\n]*:(?=\\*:)|##(?=\\*\[))"


def packed(handoff: str) -> str:
    """With a backslash inside whatever looks like a workflow command."""
    return re.sub(_COMMAND, r"\1\\", handoff)


def unpacked(block: str) -> str:
    return re.sub(_COMMAND + r"\\", r"\1", block)
