"""Phrases by tag and language, one module for each topic."""
