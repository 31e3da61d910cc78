"""A reply as it was copied from an agent's screen."""
