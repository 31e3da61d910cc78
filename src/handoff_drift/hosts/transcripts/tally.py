"""Adds up what the records of any host say."""

import posixpath
from collections import deque
from functools import lru_cache

from handoff_drift.hosts.session import Session
from handoff_drift.hosts.utterance import Utterance
from handoff_drift.recall.message import Message
from handoff_drift.shell.script import files_viewed, read_script

# More text than a context window holds: what lies further back cannot be the live recitation.
_MOST_TEXT = 4_000_000
_files_viewed = lru_cache(maxsize=10_000)(files_viewed)


@lru_cache(maxsize=10_000)
def _resolved(folder: str, path: str) -> str:
    return path if path.startswith("/") else posixpath.normpath(posixpath.join(folder, path))


class Tally:
    def __init__(self) -> None:
        self.session = Session()
        self.folder = ""
        self._messages: deque[Message] = deque()
        self._size = 0
        self._first_read: dict[str, int] = {}
        self._rereads: set[str] = set()

    def compacted(self, summary: str | None, tokens: int | None) -> None:
        self.session.compactions += 1
        self.session.summary = summary
        self.session.context_tokens = tokens
        self._messages.clear()
        self._size = 0

    def said(self, text: str, *, recite: bool = False, goes_on: bool = False) -> None:
        """`goes_on` marks a further block of the same message."""
        self._size += len(text)
        if goes_on and self._messages and not self._messages[-1].recite and len(self._messages[-1].text) < 100_000:
            text = f"{self._messages.pop().text}\n\n{text}"
        self._messages.append(Message(text, recite))
        while self._size > _MOST_TEXT and len(self._messages) > 1:
            self._size -= len(self._messages.popleft().text)

    def heard(self, *utterances: Utterance) -> None:
        self.session.utterances += utterances

    def ran(self, command: str, folder: str = "", powershell: bool = False) -> None:
        if "recite" in command and (text := read_script(command, powershell).recitation) is not None:
            self.said(text, recite=True)
        for path in _files_viewed(command, powershell):
            self.read(path, folder)

    def read(self, path: str, folder: str = "") -> None:
        path = _resolved(folder or self.folder, path)
        if self._first_read.setdefault(path, self.session.compactions) < self.session.compactions:
            self._rereads.add(path)

    def result(self) -> Session:
        self.session.messages = list(self._messages)
        self.session.rereads = sorted(self._rereads)
        return self.session
