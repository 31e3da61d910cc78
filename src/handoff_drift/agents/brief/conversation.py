"""Reads the conversation for a brief: the hooks' log, filled up from the transcript where that is cheap."""

from collections.abc import Sequence
from pathlib import Path

from handoff_drift.agents.brief.past import Past, past_messages
from handoff_drift.agents.faults import log_fault
from handoff_drift.agents.transcript_parts import transcript_since, transcript_size
from handoff_drift.chat.corrections import corrections_from
from handoff_drift.chat.log import Chat, ChatLog
from handoff_drift.chat.pastes import without_pastes
from handoff_drift.errors import DriftError
from handoff_drift.git.worktree import Worktree
from handoff_drift.hosts.events import Event, EventKind
from handoff_drift.hosts.utterance import Utterance, Voice
from handoff_drift.text.files import read_text
from handoff_drift.text.safe import printable

# Each brief searches only what is new, which is usually a few megabytes. Of more than this, it searches the two ends.
_MOST_SEARCHED = 48_000_000
_HEAD, _TAIL = 2_000_000, 8_000_000


def read_past(worktree: Worktree, event: Event) -> Past:
    log = ChatLog(worktree, event.session)
    summary = log.take_summary() or event.summary or ""
    if event.agent != event.session:
        # A subagent has seen none of the user's messages, and once it runs its events name its own transcript.
        chat = caught_up(log, worktree, event) if event.kind == EventKind.SUBAGENT_STARTED else log.read()
        return Past(past_messages(chat.utterances, "", 0))
    chat = caught_up(log, worktree, event)
    messages = past_messages(chat.utterances, summary, event.kept_bytes)
    if event.typed and messages and messages[-1].text == printable(without_pastes(event.message)):
        # A brief that comes late comes with a new message, which must not pass for a past one.
        messages.pop()
    return Past(messages, printable(_approved_plan(chat.utterances, worktree)).strip(), chat.has_gap)


def caught_up(log: ChatLog, worktree: Worktree, event: Event) -> Chat:
    chat, size = log.read(), transcript_size(event)
    if size <= chat.searched_to:
        return chat
    skips_middle = size - chat.searched_to > _MOST_SEARCHED
    if skips_middle:
        head, _ = transcript_since(worktree, event, chat.searched_to, _HEAD)
        tail, end = transcript_since(worktree, event, size - _TAIL)
        found = head.utterances + tail.utterances
    else:
        new, end = transcript_since(worktree, event, chat.searched_to)
        found = new.utterances
    corrections = corrections_from(log.worth_keeping(found), chat)
    missed_a_message = any(said.voice is Voice.MESSAGE for said in corrections.missed.values())
    began_before_hooks = missed_a_message or not chat.utterances
    log.correct(chat, corrections, end, has_gap=skips_middle and began_before_hooks)
    return log.read()


def _approved_plan(utterances: Sequence[Utterance], worktree: Worktree) -> str:
    proposed = approved = file = ""
    for utterance in utterances:
        if utterance.voice is Voice.PLAN:
            proposed = utterance.text
        elif utterance.voice is Voice.APPROVAL:
            approved, file = proposed, utterance.text
    if not file:
        return approved
    try:
        return read_text(Path(file), "plan")
    except DriftError:
        # The error would name the file, and that name is from the chat.
        log_fault(worktree, "reading the approved plan", DriftError("its file is gone or unreadable"))
        return ""
