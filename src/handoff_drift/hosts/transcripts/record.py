from typing import Annotated

from msgspec import Meta, Raw, Struct

Tokens = Annotated[int, Meta(ge=0, lt=2**53)]


class CompactMetadata(Struct, rename="camel", gc=False):
    post_tokens: Tokens | None = None


class _Usage(Struct, gc=False):
    total_tokens: Tokens | None = None


class _Info(Struct, gc=False):
    last_token_usage: _Usage | None = None
    model_context_window: Tokens | None = None


class _ParsedCommand(Struct, gc=False):
    type: str = ""
    path: str | None = None


class _Item(Struct, gc=False):
    cwd: str | None = None
    parsed_cmd: list[_ParsedCommand] | None = None


class _Flags(Struct, gc=False):
    compaction_output: bool | None = None


class Payload(Struct, frozen=True, gc=False):
    """The fields of all of Codex's records together, so that a tool's long output is passed over only once."""

    # session_meta
    cwd: str | None = None
    thread_source: object = None
    # compacted
    message: Raw = Raw(b"null")
    # event_msg
    info: _Info | None = None
    item: _Item | None = None
    # response_item
    type: str = ""
    role: str | None = None
    name: str | None = None
    content: Raw = Raw(b"[]")
    arguments: str | None = None
    input: Raw = Raw(b'""')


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
    payload: Payload = Payload()
    metadata: _Flags | None = None
