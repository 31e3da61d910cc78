"""The handoff: its items, its Done list and its test command."""
