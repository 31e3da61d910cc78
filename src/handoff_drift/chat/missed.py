"""Lines a transcript up with the log. Hooks miss what came before them, and some notes reach no hook at all."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from handoff_drift.chat.log import Chat
from handoff_drift.hosts.utterance import Utterance, Voice


def missed_by_hooks(chat: Chat, found: Sequence[Utterance]) -> dict[int, Utterance]:
    """Those of the transcript's utterances that the log lacks, each under its place in the whole conversation."""
    heard = chat.utterances[chat.settled :]
    missed: dict[int, Utterance] = {}
    matcher = SequenceMatcher(None, _keys(heard), _keys(found), autojunk=False)
    for change, heard_start, _, found_start, found_end in matcher.get_opcodes():
        if change != "equal":
            for utterance in found[found_start:found_end]:
                missed[chat.settled + heard_start + len(missed)] = utterance
    return missed


def _keys(utterances: Sequence[Utterance]) -> list[tuple[Voice, str]]:
    return [(utterance.voice, " ".join(utterance.text.split())) for utterance in utterances]
