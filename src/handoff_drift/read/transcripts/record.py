from typing import Annotated

from msgspec import Meta, Raw, Struct

Tokens = Annotated[int, Meta(ge=0, lt=2**53)]


class CompactMetadata(Struct, rename="camel", gc=False):
    post_tokens: Tokens | None = None


class Record(Struct, rename="camel", gc=False):
    """The outside of one line, for either host. The large parts stay undecoded until they are needed."""

    type: str = ""
    # Claude Code
    subtype: str | None = None
    cwd: str | None = None
    is_sidechain: bool | None = None
    is_compact_summary: bool | None = None
    compact_metadata: CompactMetadata | None = None
    message: Raw = Raw(b"{}")
    # Codex
    payload: Raw = Raw(b"{}")
    metadata: Raw = Raw(b"{}")
