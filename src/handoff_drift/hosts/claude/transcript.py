"""Claude Code's transcript. Only a record's top-level type counts: other records hold copies of messages."""

import re
from collections.abc import Iterable
from pathlib import Path

from handoff_drift.git.worktree import find_worktree
from handoff_drift.hosts import config_folder
from handoff_drift.hosts.claude.records import (
    Attachment,
    ClaudeRecord,
    ContentBlock,
    HookNotice,
    PromptOrigin,
    ToolOutcome,
    decode_message,
    decode_record,
)
from handoff_drift.hosts.claude.words import answers_given, typed_words
from handoff_drift.hosts.transcripts.format import TranscriptFormat, lies_in_project, opening_records
from handoff_drift.hosts.transcripts.tally import Tally
from handoff_drift.hosts.utterance import Utterance, Voice

_SUMMARY_START = "Summary:\n"
_SUMMARY_ENDS = (
    "\n\nIf you need specific details from before",
    "\nContinue the conversation from",
    "\nPlease continue",
)
_LONGEST_FOLDER_NAME = 200
_BLOCKED_PROMPT = HookNotice("blocked", "UserPromptSubmit")


class ClaudeReader:
    def __init__(self, tally: Tally, path: Path) -> None:
        self.tally = tally
        self.is_subagent = path.name.startswith("agent-")
        self.spoke_in: str | None = None

    def read(self, line: bytes) -> bool:
        record = decode_record(line)
        if record.is_sidechain and not self.is_subagent:
            return True
        if record.type == "assistant" and record.message:
            self._assistant(record)
        elif record.type == "user" and record.message:
            if record.is_compact_summary:
                self._summary(_text(decode_message(record.message).content))
            elif record.tool_use_result is not None or b'"tool_result"' in line:
                self._tool_result(record)
            elif not self.is_subagent:
                self._prompt(record)
        elif record.type == "attachment" and record.attachment:
            self._attachment(record.attachment)
        elif record.type == "system" and record.subtype == "compact_boundary":
            self.tally.compacted(None, record.compact_metadata.post_tokens if record.compact_metadata else None)
        elif record.prompt_hook_notice == _BLOCKED_PROMPT:
            self.tally.heard(Utterance(Voice.BLOCKED, ""))
        else:
            return False
        return True

    def _assistant(self, record: ClaudeRecord) -> None:
        tally, message = self.tally, decode_message(record.message)
        tally.folder = record.cwd or ""
        # The client's own error messages report no tokens.
        if message.usage and (tokens := message.usage.in_context()):
            tally.session.context_tokens = tokens
        for block in _blocks(message.content):
            if block.type == "text":
                tally.said(block.text, goes_on=message.id is not None and message.id == self.spoke_in)
                self.spoke_in = message.id
            elif block.input is None:
                continue
            elif block.name == "Read" and isinstance(block.input.file_path, str):
                tally.read(block.input.file_path)
            elif block.name in ("Bash", "PowerShell") and isinstance(block.input.command, str):
                tally.ran(block.input.command, powershell=block.name == "PowerShell")

    def _summary(self, wrapped: str) -> None:
        summary = wrapped.partition(_SUMMARY_START)[2] or wrapped
        for end in _SUMMARY_ENDS:
            summary = summary.partition(end)[0]
        self.tally.session.summary = summary

    def _prompt(self, record: ClaudeRecord) -> None:
        if record.plan_feedback:
            self._hear(Voice.NOTE, record.plan_feedback)
        elif _is_human(record.origin) and not record.is_meta and record.prompt_source != "system":
            self._hear(Voice.MESSAGE, _text(decode_message(record.message).content))

    def _attachment(self, attachment: Attachment) -> None:
        """A message typed in the middle of a turn is an attachment."""
        is_prompt = attachment.type == "queued_command" and attachment.command_mode == "prompt"
        if is_prompt and _is_human(attachment.origin) and not self.is_subagent:
            self._hear(Voice.MESSAGE, _text(attachment.prompt))

    def _tool_result(self, record: ClaudeRecord) -> None:
        outcome = record.tool_use_result
        if record.user_feedback:
            self._hear(Voice.NOTE, record.user_feedback)
        elif isinstance(outcome, ToolOutcome) and outcome.answers:
            self.tally.heard(*answers_given(outcome.answers))
        elif record.permission_decision and record.permission_decision.text_beside_own_rows:
            self._hear(Voice.NOTE, _text(decode_message(record.message).content))

    def _hear(self, voice: Voice, text: str) -> None:
        if words := typed_words(text):
            self.tally.heard(Utterance(voice, words))


def _is_human(origin: PromptOrigin | None) -> bool:
    """Older clients, `-p` and the SDK give no origin."""
    return origin is None or origin.kind == "human"


def _blocks(content: list[ContentBlock] | str) -> list[ContentBlock]:
    return [ContentBlock("text", content)] if isinstance(content, str) else content


def _text(content: list[ContentBlock] | str) -> str:
    return "\n".join(block.text for block in _blocks(content) if block.type == "text")


def _home() -> Path:
    return Path(config_folder("claude"), "projects")


def _folder_pattern(root: Path) -> str:
    return re.sub(r"[^A-Za-z0-9]", "?", str(root))[:_LONGEST_FOLDER_NAME]


def _candidates(root: Path) -> Iterable[Path]:
    """A conversation begun in a subfolder lies under a longer name, and so does another project's."""
    return _home().glob(f"{_folder_pattern(root)}*/*.jsonl")


def _is_about(file: Path, root: Path) -> bool:
    """The records decide. Where they name no repository that still exists, the folder's name does."""
    folder = next((record.cwd for record in opening_records(file, decode_record) if record.cwd), None)
    if folder and lies_in_project(folder, root):
        return True
    if folder and find_worktree(folder):
        return False
    return len(file.parent.name) == len(_folder_pattern(root))


FORMAT = TranscriptFormat("Claude Code", ClaudeReader, _home, _candidates, _is_about)
