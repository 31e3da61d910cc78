"""An event that is not idle: observe and step under the conversation's lock, then carry out what the step returns."""

import json
import os
import time

from handoff_drift.agents.faults import log_fault, touch
from handoff_drift.agents.loop.observed import Observed
from handoff_drift.agents.loop.state import Conversation
from handoff_drift.agents.loop.step import step
from handoff_drift.agents.loop.transition import Transition
from handoff_drift.agents.world.glance import CLAIMED
from handoff_drift.agents.world.observe import observe
from handoff_drift.agents.world.scene import Scene, state_file
from handoff_drift.errors import DriftError
from handoff_drift.git.worktree import Worktree, names_in
from handoff_drift.hosts.events import Answer, Event, EventKind, Limit
from handoff_drift.task.atomic import DRAFT_SUFFIX, locked, write_atomically
from handoff_drift.text.safe import without_controls

_KEPT_SECONDS = 14 * 24 * 3600


def respond(scene: Scene, glanced: Observed, limit: Limit) -> Answer:
    file = state_file(scene.store, scene.event.session)
    _make_private(os.path.dirname(file))
    steps = []
    with locked(f"{file}.lock"):
        # Another hook may have moved it on since the glance.
        state = before = scene.load_state()
        for event in _events(scene.event, state):
            observed = observe(scene, event, state, glanced)
            move = step(state, event, observed)
            steps.append((event, observed, move))
            state = move.state
        if state.as_stored() != before.as_stored():
            # A state that a power cut loses is made again, so the hook does not wait for the disk.
            write_atomically(file, json.dumps(state.as_stored()).encode(), durable=False, mode=0o600)
    # Outside the lock, so that the other agents of the conversation need not wait for a brief.
    for event, observed, move in steps:
        _carry_out(scene, event, observed, move, limit)
    if state.started_at != before.started_at:
        _prune(scene.store, event.session)
    if move.answer.refusal:
        # It may quote the rules, and the host shows it in the user's terminal.
        move.answer.refusal = without_controls(move.answer.refusal)
    return move.answer


def _events(event: Event, state: Conversation) -> "list[Event]":
    """A compaction that only the host's transcript shows comes first. The real event carries the answer."""
    if not state.agent(event).missed_compaction(event):
        return [event]
    implied = Event(EventKind.COMPACTED, "transcript", event.cwd, "")
    implied.session, implied.agent = event.session, event.agent
    implied.occasion = implied.last_compaction = event.last_compaction
    implied.transcript, implied.summary = event.transcript, event.summary
    implied.tokens, implied.window = event.tokens, event.window
    implied.reaches_user = False
    return [implied, event]


def _carry_out(scene: Scene, event: Event, observed: Observed, move: Transition, limit: Limit) -> None:
    if move.claims_task:
        touch(scene.place.home.state(CLAIMED))
    restored = False
    if move.page or move.announces_brief:
        # Pages and the record need the libraries, which the hook on a message must do without.
        from handoff_drift.agents.world.pages import write_pages

        restored = write_pages(scene, event, move, observed, limit)
    if restored or _has_news_for_record(event, move, observed):
        from handoff_drift.agents.world.recording import record

        try:
            record(scene, event, move, observed, restored)
        except (DriftError, OSError) as error:
            # The answer matters more than the counts.
            log_fault(scene.origin, "keeping the record", error)


def _has_news_for_record(event: Event, move: Transition, observed: Observed) -> bool:
    if observed.task is None:
        return False
    has_summary = event.kind == EventKind.COMPACTED and bool(event.summary)
    was_checked = observed.findings is not None
    return not move.record.is_empty or (move.state.belongs(observed) and (has_summary or was_checked))


def _make_private(folder: str) -> None:
    """It holds the user's words. It may be there already, with the usual permissions."""
    os.makedirs(folder, exist_ok=True)
    os.chmod(folder, 0o700)


def _prune(store: Worktree, session: str) -> None:
    """Conversations that have long been silent, each as a whole, and the drafts of writers that were killed."""
    folder = store.state("agents")
    by_conversation: dict[str, list[str]] = {}
    for name in names_in(folder):
        by_conversation.setdefault(name.lstrip(".").partition(".")[0], []).append(os.path.join(folder, name))
    by_conversation.pop(session, None)
    drafts = [
        [os.path.join(parent, name)]
        for parent, _, names in os.walk(store.state())
        for name in names
        if name.endswith(DRAFT_SUFFIX)
    ]
    for files in [*by_conversation.values(), *drafts]:
        try:
            if time.time() - max(map(os.path.getmtime, files)) > _KEPT_SECONDS:
                for file in files:
                    os.unlink(file)
        except OSError:
            # Another hook is pruning too.
            continue
