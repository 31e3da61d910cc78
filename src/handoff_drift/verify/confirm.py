"""A passing `--reply` confirms the rules for later reports too. It is all that `verify` ever stores."""

from contextlib import suppress

from handoff_drift.checks.evidence import Evidence
from handoff_drift.checks.recall import recital_of
from handoff_drift.errors import DriftError
from handoff_drift.git.worktree import Worktree
from handoff_drift.task.record import Recitation, RecitationResult
from handoff_drift.task.record_store import load_record, updating_record
from handoff_drift.task.stored import now


def note_passing_reply(evidence: Evidence, home: Worktree) -> None:
    task = evidence.task
    # Where the record cannot be written, the report stands, and the next one asks again.
    with suppress(DriftError):
        record = load_record(home, task.pin_id, task.items)
        if record and record.is_unconfirmed and recital_of(evidence).passes:
            with updating_record(home, task.pin_id, task.items) as record:
                record.recitations.append(Recitation(now(), RecitationResult.PASSED))
                record.restored = True
