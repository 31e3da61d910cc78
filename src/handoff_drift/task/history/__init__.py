"""Whose work each commit since the start is."""
