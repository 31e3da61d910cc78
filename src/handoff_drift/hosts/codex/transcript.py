"""Codex's records. Events repeat the agent's text, so only response items count as speech."""

import json
import re
from functools import lru_cache
from urllib.parse import unquote

import msgspec
from msgspec import Struct

from handoff_drift.hosts.transcripts.record import Record
from handoff_drift.hosts.transcripts.tally import Tally

# In code mode the command is a string inside a script.
_SCRIPT_COMMAND = re.compile(r"""\bcmd["']?\s*:\s*(["'`])((?:(?!\1)[^\\]|\\.)*+)\1""", re.DOTALL)
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "\n": ""}


class _Text(Struct, gc=False):
    text: str = ""


class _Arguments(Struct, gc=False):
    cmd: str = ""
    command: list[str] | str = ""
    workdir: str | None = None


_decode_texts = msgspec.json.Decoder(list[_Text]).decode
_decode_string = msgspec.json.Decoder(str).decode
_decode_message = msgspec.json.Decoder(str | None).decode
_decode_arguments = msgspec.json.Decoder(_Arguments).decode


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
        self.tally.folder = record.payload.cwd or ""

    def _compacted(self, record: Record) -> None:
        # One line of preamble, then the summary. A remote compaction leaves the message empty.
        message = _decode_message(record.payload.message) or ""
        self.tally.compacted(message.partition("\n")[2] or message or None, None)

    def _event(self, record: Record) -> None:
        event, session = record.payload, self.tally.session
        if event.info and event.info.last_token_usage:
            session.context_tokens = event.info.last_token_usage.total_tokens
            session.window = event.info.model_context_window or session.window
        elif event.item and event.item.parsed_cmd:
            for parsed in event.item.parsed_cmd:
                if parsed.type == "read" and parsed.path:
                    self.tally.read(parsed.path, _folder(event.item.cwd or ""))

    def _response(self, record: Record) -> None:
        response = record.payload
        if response.role == "assistant" and response.type == "message":
            # A local summary is written as a message first, and the compaction may never follow.
            if not (record.metadata and record.metadata.compaction_output):
                self.tally.said("\n\n".join([part.text for part in _decode_texts(response.content)]))
        elif response.type == "function_call" and response.name in ("exec_command", "shell", "shell_command"):
            arguments = _decode_arguments(response.arguments or "{}")
            command = arguments.cmd or arguments.command
            self.tally.ran(command if isinstance(command, str) else "".join(command[-1:]), arguments.workdir or "")
        elif response.type == "custom_tool_call" and response.name == "exec":
            script = _decode_string(response.input)
            for _, literal in _SCRIPT_COMMAND.findall(script) if "recite" in script else ():
                self.tally.ran(_unescaped(literal))


@lru_cache(maxsize=100)
def _folder(url: str) -> str:
    return unquote(url.removeprefix("file://"))


def _unescaped(literal: str) -> str:
    """The inside of a JavaScript string."""

    def meaning(escape: re.Match[str]) -> str:
        return str(json.loads(f'"{escape[0]}"')) if escape[1] is None else _ESCAPES.get(escape[1], escape[1])

    return re.sub(r"(?:\\u[0-9a-fA-F]{4})+|\\(.)", meaning, literal, flags=re.DOTALL)
