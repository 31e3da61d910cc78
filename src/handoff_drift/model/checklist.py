"""How a checklist marks the blocks that carry the handoff and the local history to CI."""

TITLE = "## drift: "
HANDOFF_BLOCK = "markdown drift-handoff"
HISTORY_BLOCK = "text drift-history"
# Stands for the file name of a handoff that came in a description.
DESCRIPTION = "PR description"
AMENDED_LABEL = "drift-amended"
