"""What the writer of a checklist and its reader in CI agree on."""

TITLE = "## drift: "
TERMS_BLOCK = "json drift-terms"
HISTORY_BLOCK = "text drift-history"
# Starts each line of the history that tells of an amendment.
AMENDMENT = "amended: "
# Stands for the file name of a handoff that came in a description.
DESCRIPTION = "PR description"
AMENDED_LABEL = "drift-amended"
