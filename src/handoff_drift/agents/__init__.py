"""The loop inside an agent: restore the rules after a compaction, verify them, then let it edit."""
