"""The files that a handoff lists as changed."""
