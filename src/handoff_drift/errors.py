"""The error that users see as a message, with no traceback."""


class DriftError(Exception):
    """drift could not check. The message gives the cause and the next step."""
