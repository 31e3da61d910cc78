"""The fields of Claude Code's transcript that drift reads. The large parts stay undecoded until they are needed."""

from msgspec import Raw, Struct
from msgspec.json import Decoder

from handoff_drift.hosts.transcripts.format import Tokens


class ToolInput(Struct, gc=False):
    file_path: object = None
    command: object = None


class ContentBlock(Struct, gc=False):
    type: str = ""
    text: str = ""
    name: str = ""
    input: ToolInput | None = None


class MessageUsage(Struct, gc=False):
    input_tokens: Tokens | None = None
    cache_creation_input_tokens: Tokens | None = None
    cache_read_input_tokens: Tokens | None = None

    def in_context(self) -> int:
        return (self.input_tokens or 0) + (self.cache_creation_input_tokens or 0) + (self.cache_read_input_tokens or 0)


class ApiMessage(Struct, gc=False):
    id: str | None = None
    content: list[ContentBlock] | str = ""
    usage: MessageUsage | None = None


class CompactMetadata(Struct, rename="camel", gc=False):
    post_tokens: Tokens | None = None


class PromptOrigin(Struct, gc=False):
    kind: str = ""


class Attachment(Struct, rename="camel", gc=False):
    type: str = ""
    prompt: list[ContentBlock] | str = ""
    command_mode: str = "prompt"
    origin: PromptOrigin | None = None


class ToolOutcome(Struct, gc=False):
    answers: object = None


class PermissionDecision(Struct, rename="camel", gc=False):
    # The person added a note, which lies in a text block beside the tool's result.
    text_beside_own_rows: bool = False


class HookNotice(Struct, gc=False):
    kind: str = ""
    event: str = ""


class ClaudeRecord(Struct, rename="camel", gc=False):
    type: str = ""
    subtype: str | None = None
    cwd: str | None = None
    is_sidechain: bool | None = None
    message: Raw = Raw()
    compact_metadata: CompactMetadata | None = None
    attachment: Attachment | None = None
    prompt_hook_notice: HookNotice | None = None
    # For the type `user`, which covers all that is sent in the user's name.
    is_compact_summary: bool | None = None
    is_meta: bool | None = None
    origin: PromptOrigin | None = None
    prompt_source: str | None = None
    tool_use_result: ToolOutcome | list[Raw] | str | None = None
    permission_decision: PermissionDecision | None = None
    user_feedback: str | None = None
    plan_feedback: str | None = None


# Lax, so that a count written as 900.0 does not lose its record, which may be a compaction.
decode_record = Decoder(ClaudeRecord, strict=False).decode
decode_message = Decoder(ApiMessage, strict=False).decode
