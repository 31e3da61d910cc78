"""Checks that a coding agent still has its task's rules, and kept to them."""

__version__ = "0.2.0"
