"""One conversation's log: a line of JSON for each hook that heard something. It needs neither a lock nor a library."""

import json
import os
import zlib

from handoff_drift.chat.pastes import without_pastes
from handoff_drift.git.worktree import Worktree
from handoff_drift.hosts.events import Event
from handoff_drift.hosts.utterance import PASTE, Utterance, Voice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

_VERSION = 1
_SUFFIX = ".words"
# A host may shorten a scheduled prompt when it lists it.
_TELLING_LENGTH = 200


class Chat:
    """What a log holds."""

    def __init__(self) -> None:
        self.utterances: list[Utterance] = []
        # How far the transcript was searched for what the hooks missed, and how many utterances lie before there.
        self.searched_to = 0
        self.settled = 0
        # Some of the conversation was neither heard by the hooks nor searched.
        self.has_gap = False
        # What a person typed that only the transcript showed.
        self.recovered: list[str] = []


class Corrections:
    """What a search of the transcript changes in a chat."""

    def __init__(self, settled: int) -> None:
        # The places of messages that never reached the model.
        self.blocked: list[int] = []
        # What no hook heard, each under the place that it is to have.
        self.missed: dict[int, Utterance] = {}
        self.settled = settled


class ChatLog:
    def __init__(self, worktree: Worktree, session: str) -> None:
        self.path = worktree.state("agents", session + _SUFFIX)
        self._summary = f"{self.path}.summary"

    def hear(self, event: Event) -> list[str]:
        """Keeps what the event tells of the conversation, and returns the words that a person typed."""
        message = [Utterance(Voice.MESSAGE, event.message)] if event.typed else []
        for utterance in event.heard:
            if utterance.voice is Voice.SCHEDULED:
                _write(self._schedule_mark(utterance.text), "", os.O_TRUNC)
            elif utterance.voice is Voice.SUMMARY:
                _write(self._summary, utterance.text, os.O_TRUNC)
        kept = self.worth_keeping([*message, *event.heard])
        if kept:
            self._append(heard=[vars(utterance) for utterance in kept])
        return [utterance.text for utterance in kept if utterance.is_typed]

    def worth_keeping(self, utterances: "Iterable[Utterance]") -> list[Utterance]:
        kept = []
        for utterance in utterances:
            if utterance.voice in (Voice.PLAN, Voice.APPROVAL, Voice.BLOCKED):
                kept.append(utterance)
            elif utterance.is_typed and not os.path.exists(self._schedule_mark(utterance.text)):
                text = without_pastes(utterance.text)
                if text:
                    kept.append(Utterance(utterance.voice, text, utterance.question, utterance.size))
        return kept

    def correct(self, chat: Chat, corrections: Corrections, searched_to: int, has_gap: bool) -> None:
        """Of two hooks that correct the same chat, the first counts."""
        self._append(
            searched_from=chat.searched_to,
            searched_to=searched_to,
            blocked=corrections.blocked,
            missed=[{"place": place, **vars(utterance)} for place, utterance in corrections.missed.items()],
            settled=corrections.settled,
            has_gap=has_gap,
        )

    def read(self) -> Chat:
        chat, previous = Chat(), b""
        try:
            with open(self.path, "rb") as lines:
                for line in lines:
                    # A host may run the same hook twice.
                    if line not in (previous, b"\n"):
                        _replay(chat, line)
                        previous = line
        except FileNotFoundError:
            pass
        return chat

    def typed(self) -> list[str]:
        return [said.text for said in self.read().utterances if said.is_typed and said.text != PASTE]

    def take_summary(self) -> str:
        """The summary that was heard since the last call."""
        try:
            with open(self._summary, encoding="utf-8", errors="replace") as file:
                summary = file.read()
            os.unlink(self._summary)
        except FileNotFoundError:
            return ""
        return summary

    def _schedule_mark(self, prompt: str) -> str:
        start = prompt.strip()[:_TELLING_LENGTH].encode(errors="replace")
        return f"{self.path}.scheduled-{zlib.crc32(start):08x}"

    def _append(self, **fields: object) -> None:
        line = json.dumps({"version": _VERSION, **fields}) + "\n"
        _write(self.path, f"\n{line}" if _ends_mid_line(self.path) else line, os.O_APPEND)


def typed_since(worktree: Worktree, since: float | None) -> list[str]:
    """The words of the newest conversation, and of each that went on after a time."""
    try:
        with os.scandir(worktree.state("agents")) as files:
            logs = sorted((file.stat().st_mtime, file.name) for file in files if file.name.endswith(_SUFFIX))
        if not logs:
            return []
        earliest = logs[-1][0] if since is None else min(since, logs[-1][0])
        sessions = [name.removesuffix(_SUFFIX) for written, name in logs if written >= earliest]
        return [text for session in sessions for text in ChatLog(worktree, session).typed()]
    except OSError:
        # No hook has run here, or the logs are another user's.
        return []


def _ends_mid_line(path: str) -> bool:
    """As a killed hook or a full disk leaves it."""
    try:
        with open(path, "rb") as file:
            file.seek(-1, os.SEEK_END)
            return file.read(1) != b"\n"
    except OSError:
        return False


def _write(path: str, text: str, mode: int) -> None:
    """In one call, so that the lines of hooks that run side by side do not mix."""
    os.makedirs(os.path.dirname(path), 0o700, exist_ok=True)
    with open(os.open(path, os.O_WRONLY | os.O_CREAT | mode, 0o600), "wb", buffering=0) as file:
        file.write(text.encode(errors="replace"))


def _replay(chat: Chat, line: bytes) -> None:
    try:
        entry = json.loads(line)
        if entry["version"] != _VERSION:
            return
        if "heard" in entry:
            chat.utterances += [_utterance(fields) for fields in entry["heard"]]
        elif entry["searched_from"] == chat.searched_to:
            for place in entry["blocked"]:
                chat.utterances[place] = Utterance(Voice.BLOCKED, "")
            for fields in entry["missed"]:
                missed = _utterance(fields)
                chat.utterances.insert(fields["place"], missed)
                if missed.is_typed:
                    chat.recovered.append(missed.text)
            chat.searched_to, chat.settled = int(entry["searched_to"]), int(entry["settled"])
            chat.has_gap |= bool(entry["has_gap"])
    except (ValueError, TypeError, LookupError):
        # A line that a killed hook left unfinished costs only itself, and the transcript may give it back.
        return


def _utterance(fields: "dict[str, Any]") -> Utterance:
    return Utterance(Voice(fields["voice"]), str(fields["text"]), str(fields["question"]), int(fields["size"]))
