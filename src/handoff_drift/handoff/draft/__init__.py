"""A handoff drafted from a plan, a folder of specs or an issue."""
