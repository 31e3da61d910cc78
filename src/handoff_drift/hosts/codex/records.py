"""The fields of a Codex rollout that drift reads. The large parts stay undecoded until they are needed."""

from msgspec import Raw, Struct
from msgspec.json import Decoder

from handoff_drift.hosts.transcripts.format import Tokens


class TokenUsage(Struct, gc=False):
    total_tokens: Tokens | None = None


class TokenCount(Struct, gc=False):
    last_token_usage: TokenUsage | None = None
    model_context_window: Tokens | None = None


class ParsedCommand(Struct, gc=False):
    type: str = ""
    path: str | None = None


class CompletedItem(Struct, gc=False):
    type: str = ""
    # CommandExecution
    cwd: str | None = None
    parsed_cmd: list[ParsedCommand] | None = None
    # UserMessage
    content: Raw = Raw(b"[]")
    # Plan
    text: str | None = None


class RolloutPayload(Struct, frozen=True, gc=False):
    """The fields of every type of record together, so that a tool's long output is passed over only once."""

    # session_meta
    cwd: str | None = None
    thread_source: object = None
    # compacted
    message: Raw = Raw(b"null")
    # event_msg
    info: TokenCount | None = None
    item: CompletedItem | None = None
    # response_item
    type: str = ""
    role: str | None = None
    name: str | None = None
    content: Raw = Raw(b"[]")
    arguments: str | None = None
    input: Raw = Raw(b'""')
    output: Raw = Raw(b'""')


class RolloutFlags(Struct, gc=False):
    compaction_output: bool | None = None


class CodexRecord(Struct, gc=False):
    type: str = ""
    payload: RolloutPayload = RolloutPayload()
    metadata: RolloutFlags | None = None


class TextPart(Struct, gc=False):
    text: str = ""


class ShellArguments(Struct, gc=False):
    cmd: str = ""
    command: list[str] | str = ""
    workdir: str | None = None


# Lax, so that a count written as 900.0 does not lose its record.
decode_record = Decoder(CodexRecord, strict=False).decode
decode_parts = Decoder(list[TextPart]).decode
decode_string = Decoder(str | None).decode
decode_shell_arguments = Decoder(ShellArguments).decode
