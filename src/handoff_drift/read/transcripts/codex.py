"""Codex's records. Events repeat the agent's text, so only response items count as speech."""

import json
import re
from urllib.parse import unquote

import msgspec
from msgspec import Raw, Struct

from handoff_drift.read.transcripts.record import Record
from handoff_drift.read.transcripts.tally import Tally

# In code mode the command is a string inside a script.
_SCRIPT_COMMAND = re.compile(r"""\bcmd"?\s*:\s*("(?:[^"\\]|\\.)*"|`(?:[^`\\]|\\.)*`)""", re.DOTALL)


class _Text(Struct, gc=False):
    text: str = ""


class _Usage(Struct, gc=False):
    total_tokens: int | None = None


class _Info(Struct, gc=False):
    last_token_usage: _Usage | None = None
    model_context_window: int | None = None


class _Parsed(Struct, gc=False):
    type: str = ""
    path: str | None = None


class _Item(Struct, gc=False):
    cwd: str | None = None
    parsed_cmd: list[_Parsed] | None = None


class _Event(Struct, gc=False):
    info: _Info | None = None
    item: _Item | None = None


class _Response(Struct, gc=False):
    type: str = ""
    role: str = ""
    name: str = ""
    content: Raw = Raw(b"[]")
    arguments: Raw = Raw(b'""')
    input: Raw = Raw(b'""')


class _Arguments(Struct, gc=False):
    cmd: str = ""
    command: list[str] | str = ""
    workdir: str | None = None


class Meta(Struct, gc=False):
    cwd: str = ""
    thread_source: object = None
    message: str | None = None


_decode_event = msgspec.json.Decoder(_Event).decode
_decode_response = msgspec.json.Decoder(_Response).decode
_decode_texts = msgspec.json.Decoder(list[_Text]).decode
_decode_string = msgspec.json.Decoder(str).decode
_decode_arguments = msgspec.json.Decoder(_Arguments).decode
decode_meta = msgspec.json.Decoder(Meta).decode


class CodexReader:
    def __init__(self, tally: Tally) -> None:
        self.tally = tally
        self.handlers = {
            "session_meta": self._meta,
            "compacted": self._compacted,
            "event_msg": self._event,
            "response_item": self._response,
        }

    def _meta(self, record: Record) -> None:
        self.tally.folder = decode_meta(record.payload).cwd

    def _compacted(self, record: Record) -> None:
        # One line of preamble, then the summary. A remote compaction leaves the message empty.
        message = decode_meta(record.payload).message or ""
        self.tally.compacted(message.partition("\n")[2] or message or None, None)

    def _event(self, record: Record) -> None:
        event, session = _decode_event(record.payload), self.tally.session
        if event.info and event.info.last_token_usage:
            session.context_tokens = event.info.last_token_usage.total_tokens
            session.window = event.info.model_context_window or session.window
        elif event.item and event.item.parsed_cmd:
            for parsed in event.item.parsed_cmd:
                if parsed.type == "read" and parsed.path:
                    self.tally.read(parsed.path, unquote((event.item.cwd or "").removeprefix("file://")))

    def _response(self, record: Record) -> None:
        response = _decode_response(record.payload)
        if response.role == "assistant" and response.type == "message":
            self.tally.said("\n\n".join(part.text for part in _decode_texts(response.content)))
        elif response.type == "function_call" and response.name in ("exec_command", "shell", "shell_command"):
            arguments = _decode_arguments(_decode_string(response.arguments))
            command = arguments.cmd or arguments.command
            self.tally.ran(command if isinstance(command, str) else "".join(command[-1:]), arguments.workdir or "")
        elif response.type == "custom_tool_call" and response.name == "exec":
            script = _decode_string(response.input)
            for literal in _SCRIPT_COMMAND.findall(script) if "recite" in script else ():
                self.tally.ran(json.loads(literal) if literal[0] == '"' else _template(literal))


def _template(literal: str) -> str:
    return re.sub(r"\\(.)", lambda escape: "\n" if escape[1] == "n" else escape[1], literal[1:-1])
