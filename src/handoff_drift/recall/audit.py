from typing import Literal

from msgspec import Struct


class Audit(Struct, frozen=True):
    item: str
    line: int
    status: Literal["kept", "altered", "lost"]
