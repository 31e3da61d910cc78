"""From a compaction to the recitation that ends it. The caller holds the lock."""

import zlib
from pathlib import Path

from handoff_drift.errors import DriftError
from handoff_drift.hooks import words
from handoff_drift.hooks.events import Answer, Event
from handoff_drift.hooks.idle import files_at_stake, note_tool
from handoff_drift.hooks.marks import Marks, log_fault, take
from handoff_drift.hooks.recitation import judge_recitation, outstanding
from handoff_drift.hooks.record import recording
from handoff_drift.hooks.state import Gate
from handoff_drift.hooks.terms import read_terms, terms_stamp
from handoff_drift.language.shell import drift_commands, recite_text
from handoff_drift.model.session import Message, Recitation, RecitationResult
from handoff_drift.store.files import load, now, save


def load_gate(marks: Marks) -> Gate | None:
    """With fresh terms: the user may have pinned again or closed the task since the compaction."""
    try:
        gate = load(marks.gate, Gate, "It was removed.")
    except DriftError as error:
        log_fault(marks.worktree, "reading the agent's state", error)
        gate = None
    if gate and gate.terms.stamp != terms_stamp(marks.worktree, gate.terms.handoff):
        if terms := read_terms(marks.worktree):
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

    def brief(self, opening: str = "The context was compacted.") -> str:
        self.gate.briefed = True
        return words.brief(self.gate.terms, outstanding(self.gate), self.limit, opening, self.faults)

    def on_tool(self, event: Event) -> Answer:
        command = event.command or ""
        if (reply := recite_text(command)) is not None:
            return self._on_recite(reply)
        misfired = "recite" in drift_commands(command)
        edits = set(files_at_stake(self.marks, event)) - {self.gate.terms.handoff}
        if self.gate.holding and (edits or misfired):
            self.hear_transcript(event)
            if not self.is_over:
                return self._hold(words.RECITE_ALONE if misfired else "")
        note_tool(self.marks, event)
        due = event.reaches_agent and not self.gate.briefed and not self.is_over
        return Answer(context=self.brief() if due else "")

    def _on_recite(self, reply: str) -> Answer:
        was_holding = self.gate.holding
        if self._judge(reply):
            return Answer(instead=words.ACCEPTED)
        if not was_holding:
            return Answer(instead=words.NOTED, context=self.brief("The recitation differs from the task's rules:"))
        if self.is_over:
            opening = "The recitation still differs. Edits are no longer held, but the rules stand:"
            return Answer(
                refusal=words.brief(
                    self.gate.terms, outstanding(self.gate), self.limit, opening, self.faults, ask=False
                )
            )
        user = f"drift refused the agent's recitation ({len(self.faults)} wrong). {words.WAY_OUT}"
        return Answer(refusal=self.brief("The recitation differs from the task's rules:"), user=user)

    def _hold(self, hint: str) -> Answer:
        opening = "The context was compacted, so this edit was held. "
        refusal = self.brief(opening + (hint or "Your last recitation differs:" * bool(self.faults)))
        self.gate.held_edits += 1
        if self.gate.held_edits >= words.MOST_HELD_EDITS:
            self._lift(f"{words.MOST_HELD_EDITS} held edits")
            return Answer(refusal=refusal)
        return Answer(refusal=refusal, user=f"drift held an edit until the agent recites the rules. {words.WAY_OUT}")

    def _judge(self, reply: str) -> bool:
        self.faults = judge_recitation(self.gate, reply)
        self.note("failed" if self.faults else "passed")
        self.gate.failures += bool(self.faults)
        self.is_over = not self.faults
        if self.faults and self.gate.holding and self.gate.failures >= words.MOST_FAILURES:
            self._lift(f"{words.MOST_FAILURES} failed recitations")
        return not self.faults

    def _lift(self, why: str) -> None:
        self.note("hold lifted")
        self.gate.holding, self.gate.notice, self.is_over = False, words.lifted(why), True

    def note(self, result: RecitationResult) -> None:
        with recording(self.marks.worktree, self.gate.terms.pin_id, self.gate.terms.items) as record:
            record.recitations.append(Recitation(now(), result))

    def hear_transcript(self, event: Event) -> None:
        """Only what was written since the last look."""
        if not event.transcript or not Path(event.transcript).is_file():
            return
        from handoff_drift.read.transcripts.stream import read_from

        session, self.gate.offset = read_from(Path(event.transcript), self.gate.offset)
        # Claude Code writes late, so words from before the compaction may still be arriving.
        self.gate.past_compaction |= session.compactions > 0
        if self.gate.past_compaction:
            self.hear([message.text for message in session.messages if not message.recite])

    def hear(self, texts: list[str]) -> None:
        """A recitation in a plain message counts."""
        from handoff_drift.compare.recitations import latest_recitation

        gate = self.gate
        fresh = [Message(text, False) for text in texts if text and _digest(text) not in gate.judged]
        items = outstanding(gate) or gate.terms.items
        for reply in latest_recitation(fresh, items, gate.terms.labels) if fresh and not self.is_over else ():
            gate.judged.append(_digest(reply))
            self._judge(reply)


def _digest(text: str) -> str:
    return f"{zlib.crc32(text.strip().encode(errors='replace')):08x}"
