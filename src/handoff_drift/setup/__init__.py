"""Putting drift's hooks into a host, taking them out, and checking that they work."""
