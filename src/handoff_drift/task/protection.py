from msgspec import Struct


class Protection(Struct, frozen=True):
    pattern: str
    regex: str
    rule: str
    line: int | None
    # "Do not change existing files in `tests/`".
    allows_new_files: bool = False
