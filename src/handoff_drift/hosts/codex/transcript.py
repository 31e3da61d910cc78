"""A Codex rollout. The agent's text counts only as a response item, the person's only as an event: each has copies."""

import json
import os
import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote

from handoff_drift.hosts import config_folder
from handoff_drift.hosts.codex.records import (
    CompletedItem,
    RolloutPayload,
    decode_parts,
    decode_record,
    decode_shell_arguments,
    decode_string,
)
from handoff_drift.hosts.codex.words import answers_given, approvals
from handoff_drift.hosts.transcripts.format import TranscriptFormat, lies_in_project, opening_records
from handoff_drift.hosts.transcripts.tally import Tally
from handoff_drift.hosts.utterance import Utterance, Voice

# In code mode the command is a string inside a script.
_SCRIPT_COMMAND = re.compile(r"""\bcmd["']?\s*:\s*(["'`])((?:(?!\1)[^\\]|\\.)*+)\1""", re.DOTALL)
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "\n": ""}
_SHELL_TOOLS = ("exec_command", "shell", "shell_command")


class CodexReader:
    def __init__(self, tally: Tally, path: Path) -> None:
        self.tally = tally
        self.is_subagent = False
        # There, commands run in PowerShell.
        self.on_windows = os.name == "nt"
        # The arguments of a call that waits for the person's answers.
        self.asked = ""

    def read(self, line: bytes) -> bool:
        record = decode_record(line)
        payload = record.payload
        if record.type == "response_item":
            # A local summary is written as a message first, and the compaction may never follow.
            if not (record.metadata and record.metadata.compaction_output):
                self._response(payload)
        elif record.type == "event_msg":
            self._event(payload)
        elif record.type == "compacted":
            # One line of preamble, then the summary. A remote compaction leaves the message empty.
            message = decode_string(payload.message) or ""
            self.tally.compacted(message.partition("\n")[2] or message or None, None)
        elif record.type == "session_meta":
            self.tally.folder = payload.cwd or ""
            self.on_windows = bool(PureWindowsPath(self.tally.folder).drive)
            self.is_subagent = payload.thread_source == "subagent"
        else:
            return False
        return True

    def _event(self, event: RolloutPayload) -> None:
        if event.info and event.info.last_token_usage:
            session = self.tally.session
            session.context_tokens = event.info.last_token_usage.total_tokens
            session.window = event.info.model_context_window or session.window
        elif event.item and event.type != "item_started":
            self._item(event.item)
        elif event.type == "user_message":
            # Clients up to 0.145 write no items.
            self._prompt(decode_string(event.message) or "")

    def _item(self, item: CompletedItem) -> None:
        if item.parsed_cmd:
            for parsed in item.parsed_cmd:
                if parsed.type == "read" and parsed.path:
                    self.tally.read(parsed.path, _folder(item.cwd or ""))
        elif item.type == "UserMessage":
            self._prompt("".join(part.text for part in decode_parts(item.content)))
        elif item.type == "Plan" and item.text:
            self.tally.heard(Utterance(Voice.PLAN, item.text))

    def _prompt(self, prompt: str) -> None:
        if not self.is_subagent:
            self.tally.heard(Utterance(Voice.MESSAGE, prompt), *approvals(prompt))

    def _response(self, response: RolloutPayload) -> None:
        if response.type == "message":
            if response.role == "assistant":
                self.tally.said("\n\n".join([part.text for part in decode_parts(response.content)]))
        elif response.type == "function_call":
            if response.name in _SHELL_TOOLS:
                self._shell_call(response.arguments or "{}")
            elif response.name == "request_user_input":
                self.asked = response.arguments or ""
        elif response.type == "function_call_output" and self.asked:
            arguments, self.asked = self.asked, ""
            self.tally.heard(*answers_given(json.loads(arguments), decode_string(response.output) or ""))
        elif response.type == "custom_tool_call" and response.name == "exec":
            self._script(decode_string(response.input) or "")

    def _shell_call(self, encoded: str) -> None:
        arguments = decode_shell_arguments(encoded)
        command = arguments.cmd or arguments.command
        # As a list, it is a shell, its options and the script.
        script = command if isinstance(command, str) else "".join(command[-1:])
        self.tally.ran(script, arguments.workdir or "", self.on_windows)

    def _script(self, script: str) -> None:
        """Only recitations are sought here, since the files that a script reads are events too."""
        if "recite" in script:
            for _, literal in _SCRIPT_COMMAND.findall(script):
                self.tally.ran(_unescaped(literal), powershell=self.on_windows)


@lru_cache(maxsize=100)
def _folder(url: str) -> str:
    return unquote(url.removeprefix("file://"))


def _unescaped(literal: str) -> str:
    """The inside of a JavaScript string."""

    def meaning(escape: re.Match[str]) -> str:
        return str(json.loads(f'"{escape[0]}"')) if escape[1] is None else _ESCAPES.get(escape[1], escape[1])

    return re.sub(r"(?:\\u[0-9a-fA-F]{4})+|\\(.)", meaning, literal, flags=re.DOTALL)


def _home() -> Path:
    return Path(config_folder("codex"), "sessions")


def _candidates(root: Path) -> Iterable[Path]:
    return _home().glob("**/rollout-*.jsonl")


def _is_about(file: Path, root: Path) -> bool:
    for record in opening_records(file, decode_record):
        if record.type == "session_meta" and record.payload.cwd:
            return record.payload.thread_source != "subagent" and lies_in_project(record.payload.cwd, root)
    return False


FORMAT = TranscriptFormat("Codex", CodexReader, _home, _candidates, _is_about)
