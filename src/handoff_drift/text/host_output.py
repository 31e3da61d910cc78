"""Standard output, where a host reads it."""

_STANDARD_OUTPUT = 1


def write_to_host(text: str) -> None:
    """In UTF-8, whatever the locale. A host that has stopped listening is no fault."""
    try:
        # Not through `sys.stdout`: flushing that at exit would fail again.
        with open(_STANDARD_OUTPUT, "wb", closefd=False) as stdout:
            stdout.write(text.encode(errors="replace"))
    except OSError:
        return
