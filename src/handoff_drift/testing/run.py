from msgspec import Struct


class TestRun(Struct, frozen=True):
    # None where it ran out of time.
    exit_status: int | None
    output: str
