"""What `drift doctor` reports."""

from enum import StrEnum

from msgspec import Struct


class Health(StrEnum):
    OK = "ok"
    # Not set up, which may be what the user wants.
    ABSENT = "absent"
    NOTE = "note"
    BROKEN = "broken"


class Diagnosis(Struct, frozen=True):
    """One line of `drift doctor`."""

    health: Health
    subject: str
    text: str
