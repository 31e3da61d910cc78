class DriftError(Exception):
    """drift could not check. The message gives the cause and the next step."""
