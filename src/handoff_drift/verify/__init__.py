"""Gather, then judge: the one way to a report."""
