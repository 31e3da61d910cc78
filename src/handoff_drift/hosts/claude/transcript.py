"""Claude Code's records. Only the top-level type counts: other records hold copies of messages."""

import msgspec
from msgspec import Struct

from handoff_drift.hosts.transcripts.record import Record, Tokens
from handoff_drift.hosts.transcripts.tally import Tally

_SUMMARY_START = "Summary:\n"
_SUMMARY_ENDS = (
    "\n\nIf you need specific details from before",
    "\nContinue the conversation from",
    "\nPlease continue",
)


class _Input(Struct, gc=False):
    file_path: object = None
    command: object = None


class _Block(Struct, gc=False):
    type: str = ""
    text: str = ""
    name: str = ""
    input: _Input | None = None


class _Usage(Struct, gc=False):
    input_tokens: Tokens | None = None
    cache_creation_input_tokens: Tokens | None = None
    cache_read_input_tokens: Tokens | None = None


class _Message(Struct, gc=False):
    id: str | None = None
    content: list[_Block] | str = ""
    usage: _Usage | None = None


_decode_message = msgspec.json.Decoder(_Message, strict=False).decode


class ClaudeReader:
    def __init__(self, tally: Tally, is_subagent: bool) -> None:
        self.tally = tally
        self.is_subagent = is_subagent
        self.spoke_in: str | None = None
        self.handlers = {"assistant": self._assistant, "user": self._user, "system": self._system}

    def _assistant(self, record: Record) -> None:
        if record.is_sidechain and not self.is_subagent:
            return
        tally, message = self.tally, _decode_message(record.message)
        tally.folder = record.cwd or ""
        if usage := message.usage:
            used = (usage.input_tokens or 0) + (usage.cache_creation_input_tokens or 0)
            # The client's own error messages report no tokens.
            tally.session.context_tokens = used + (usage.cache_read_input_tokens or 0) or tally.session.context_tokens
        for block in _blocks(message):
            if block.type == "text":
                tally.said(block.text, goes_on=message.id is not None and message.id == self.spoke_in)
                self.spoke_in = message.id
            elif block.input and block.name == "Read" and isinstance(block.input.file_path, str):
                tally.read(block.input.file_path)
            elif block.input and block.name == "Bash" and isinstance(block.input.command, str):
                tally.ran(block.input.command)

    def _user(self, record: Record) -> None:
        if record.is_compact_summary and (self.is_subagent or not record.is_sidechain):
            text = "\n".join(block.text for block in _blocks(_decode_message(record.message)))
            summary = text.partition(_SUMMARY_START)[2] or text
            for end in _SUMMARY_ENDS:
                summary = summary.partition(end)[0]
            self.tally.session.summary = summary

    def _system(self, record: Record) -> None:
        if record.subtype == "compact_boundary" and (self.is_subagent or not record.is_sidechain):
            self.tally.compacted(None, record.compact_metadata.post_tokens if record.compact_metadata else None)


def _blocks(message: _Message) -> list[_Block]:
    return [_Block("text", message.content)] if isinstance(message.content, str) else message.content
