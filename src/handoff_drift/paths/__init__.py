"""Paths and globs as people write them."""
