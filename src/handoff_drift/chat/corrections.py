"""Lines a transcript up with the log. Hooks miss what came before them, and some notes reach no hook at all."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from handoff_drift.chat.log import Chat, Corrections
from handoff_drift.hosts.utterance import Utterance, Voice


def corrections_from(found: Sequence[Utterance], chat: Chat) -> Corrections:
    """`found` is what the transcript has gained since it was last searched."""
    heard = chat.utterances[chat.settled :]
    corrections = Corrections(settled=chat.settled)
    matcher = SequenceMatcher(None, _keys(heard), _keys(found), autojunk=False)
    for change, heard_start, heard_end, found_start, found_end in matcher.get_opcodes():
        place, end = chat.settled + heard_start, chat.settled + heard_end
        for utterance in found[found_start:found_end]:
            if change == "equal":
                place += 1
            elif utterance.voice is not Voice.BLOCKED:
                corrections.missed[place + len(corrections.missed)] = utterance
            elif place < end:
                corrections.blocked.append(place)
                place += 1
            # The transcript lags behind the hooks, so what they heard after this may yet turn up in it.
            corrections.settled = place + len(corrections.missed)
    return corrections


def _keys(utterances: Sequence[Utterance]) -> list[tuple[Voice, str]]:
    return [(utterance.voice, " ".join(utterance.text.split())) for utterance in utterances]
