"""Turns files, git and the environment into the values of `model`."""
