from msgspec import Raw, Struct


class CompactMetadata(Struct, rename="camel", gc=False):
    post_tokens: int | None = None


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
