"""From a compaction to the recitation that ends it. The caller holds the lock."""

import zlib

from handoff_drift.agents import messages
from handoff_drift.agents.idle import files_at_stake, note_tool
from handoff_drift.agents.marks import Marks, log_fault, take
from handoff_drift.agents.recitation import judge_recitation, outstanding
from handoff_drift.agents.record import recording
from handoff_drift.agents.state import Gate
from handoff_drift.agents.terms import read_terms, terms_stamp
from handoff_drift.agents.transcript import transcript_since
from handoff_drift.errors import DriftError
from handoff_drift.handoff.handoff import Item
from handoff_drift.hosts.events import Answer, Event
from handoff_drift.recall.message import Message
from handoff_drift.recall.recitations import latest_recitation
from handoff_drift.recall.rulebook import Rulebook
from handoff_drift.shell.script import read_script
from handoff_drift.task.record import Recitation, RecitationResult
from handoff_drift.task.stored import load, now, save


def load_gate(marks: Marks) -> Gate | None:
    """With fresh terms: the user may have pinned again or closed the task since the compaction."""
    try:
        gate = load(marks.gate, Gate, "It was removed.")
    except DriftError as error:
        log_fault(marks.worktree, "reading the agent's state", error)
        gate = None
    if gate and gate.terms.stamp != terms_stamp(marks.worktree, gate.terms.handoff):
        if terms := read_terms(marks.worktree):
            if gate.holding and terms.pinned_elsewhere:
                gate.notice = f"drift: {messages.PINNED_ELSEWHERE}"
            gate.terms, gate.holding = terms, gate.holding and terms.holds
        else:
            gate = None
    if gate is None:
        take(marks.gate)
    return gate


class Gatekeeper:
    def __init__(self, gate: Gate, marks: Marks, limit: tuple[str, int]) -> None:
        self.gate = gate
        self.marks = marks
        self.limit = limit
        self.is_over = False
        self.faults: list[str] = []

    def finish(self, answer: Answer) -> Answer:
        """Saves the state, and adds the line that waits for the user."""
        if self.marks.event.reaches_user:
            answer.user, self.gate.notice = " ".join(filter(None, [self.gate.notice, answer.user])), ""
        if self.is_over:
            take(self.marks.gate)
        else:
            save(self.marks.gate, self.gate)
        return answer

    def brief(self, opening: str = messages.COMPACTED) -> str:
        gate = self.gate
        gate.briefed = True
        request = "" if self.is_over else messages.how_to_recite(gate.holding, retry=bool(gate.recited))
        return messages.brief(gate.terms, self._due(), self.limit, opening, self.faults, request)

    def _due(self) -> list[Item]:
        """All of them again where the only fault was an entry too many."""
        return outstanding(self.gate) or [item for item in self.gate.terms.items if item.required]

    def on_tool(self, event: Event) -> Answer:
        script = read_script(event.command or "")
        if (reply := script.recitation) is not None:
            return self._on_recite(reply)
        misfired = "recite" in script.drift_commands
        edits = set(files_at_stake(self.marks, event)) - {self.gate.terms.handoff}
        if self.gate.holding and (edits or misfired):
            self.hear_transcript()
            self._lift_if_due()
            if not self.is_over:
                return self._hold(misfired)
        note_tool(self.marks, event)
        if self.is_over or not event.reaches_agent:
            return Answer()
        return Answer(context=self.brief() if not self.gate.briefed else messages.RECITE_ALONE if misfired else "")

    def _on_recite(self, reply: str) -> Answer:
        was_holding = self.gate.holding
        if self._judge(reply):
            return Answer(instead=messages.ACCEPTED)
        if not was_holding:
            return Answer(instead=messages.NOTED, context=self.brief(messages.DIFFERS))
        return self._refuse(messages.DIFFERS, messages.refused_recitation(len(self.faults)))

    def _hold(self, misfired: bool) -> Answer:
        self.gate.held_edits += 1
        self._lift_if_due()
        opening = messages.RECITE_ALONE if misfired else messages.HELD
        return self._refuse(f"{opening} {messages.DIFFERS}" if self.faults else opening, messages.HELD_FOR_USER)

    def _refuse(self, opening: str, user: str) -> Answer:
        if self.is_over:
            # The user gets the notice of the lifting instead.
            return Answer(refusal=self.brief(f"{opening} {messages.NO_LONGER_HELD}"))
        return Answer(refusal=self.brief(opening), user=user)

    def _judge(self, reply: str) -> bool:
        self.faults = judge_recitation(self.gate, reply)
        self.note("failed" if self.faults else "passed")
        self.gate.failures += bool(self.faults)
        self.is_over = not self.faults
        self._lift_if_due()
        return not self.faults

    def _lift_if_due(self) -> None:
        """It waits for an event that can tell the user, as every tool call can."""
        gate = self.gate
        spent = gate.failures >= messages.MOST_FAILURES or gate.held_edits >= messages.MOST_HELD_EDITS
        if spent and gate.holding and not self.is_over and self.marks.event.reaches_user:
            self.note("hold lifted")
            gate.holding, gate.notice, self.is_over = False, messages.lifted(gate.failures), True

    def note(self, result: str) -> None:
        with recording(self.marks.worktree, self.gate.terms.pin_id, self.gate.terms.items) as record:
            record.recitations.append(Recitation(now(), RecitationResult(result)))

    def hear_transcript(self) -> None:
        """Only what was written since the last look."""
        session, self.gate.offset = transcript_since(self.marks, self.gate.offset)
        # Claude Code writes late, so words from before the compaction may still be arriving.
        self.gate.past_compaction |= session.compactions > 0
        if self.gate.past_compaction:
            self.hear([message.text for message in session.messages if not message.recite])

    def hear(self, texts: list[str]) -> None:
        """A recitation in a plain message counts."""
        gate = self.gate
        fresh = [Message(text, False) for text in texts if text and _digest(text) not in gate.judged]
        if self.is_over or not fresh:
            return
        for reply in latest_recitation(fresh, Rulebook(self._due(), gate.terms.labels)):
            gate.judged.append(_digest(reply))
            self._judge(reply)


def _digest(text: str) -> str:
    return f"{zlib.crc32(text.strip().encode(errors='replace')):08x}"
