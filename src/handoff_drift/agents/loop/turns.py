"""A turn from its message to its end: whose changes are whose, and what to raise about them."""

from handoff_drift.agents.loop import messages
from handoff_drift.agents.loop.hold import end_attempt
from handoff_drift.agents.loop.observed import Conflict, Observed, Survey, ToolUse, TurnFinding
from handoff_drift.agents.loop.state import Conversation, Turn
from handoff_drift.agents.loop.transition import Transition
from handoff_drift.hosts.events import Event, EventKind
from handoff_drift.text.safe import both_ends

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

# Each tool call loads the state, so none of these may grow without end.
_MOST_CHAT_BANS = 200
_MOST_FILES = 2_000
_MOST_MESSAGES = 500
_LONGEST_MESSAGE = 20_000
# A file's time comes from a coarser clock, which lags by up to this many seconds.
_CLOCK_LAG = 0.012


def on_message(move: Transition, event: Event, observed: Observed) -> None:
    """Also for what a person types in answer to the agent's question, in the middle of a turn."""
    state = move.state
    is_prompt = event.kind == EventKind.PROMPTED and event.agent == event.session
    if is_prompt:
        end_attempt(move)
    if observed.words:
        is_same_turn = not is_prompt or (event.occasion != "" and event.occasion == state.turn.occasion)
        if is_same_turn:
            state.turn.stopped = []
        else:
            # No host reports an interrupted turn, and the user may have changed files since it.
            compacted = state.turn.compacted
            state.turn = Turn()
            state.turn.compacted = compacted
        state.turn.requests = _with_new(state.turn.requests, observed.words)
        read_later(state, observed.words)
    if is_prompt:
        state.turn.is_open = True
        state.turn.occasion = event.occasion


def read_later(state: Conversation, typed: "Sequence[str]") -> None:
    state.unread_messages = _with_new(state.unread_messages, typed)


def _with_new(kept: "list[str]", typed: "Sequence[str]") -> "list[str]":
    new = [both_ends(message, _LONGEST_MESSAGE) for message in typed]
    return [*kept, *new][-_MOST_MESSAGES:]


def learn_bans(state: Conversation, tool: ToolUse) -> None:
    state.turn.requests = state.turn.requests_in_force(tool.messages_read)
    state.unread_messages = [message for message in state.unread_messages if message not in tool.messages_read]
    for bans in tool.messages_read.values():
        state.chat_bans += [ban for ban in bans if ban not in state.chat_bans]
    state.chat_bans = state.chat_bans[-_MOST_CHAT_BANS:]


def on_write(move: Transition, observed: Observed) -> None:
    """Before the turn's first write in a checkout, notes what others have left there."""
    state, turn = move.state, move.state.turn
    first_writes = turn.first_writes(observed.tool)
    if not first_writes:
        return
    turn.worktrees += first_writes
    if turn.writing_since is None:
        turn.writing_since = observed.now - _CLOCK_LAG
    survey = observed.survey
    if survey is None or len(survey.dirty) > _MOST_FILES:
        return
    turn.surveyed += first_writes
    own_files = set(state.own_files)
    for file, changed_at in survey.changed_at.items():
        if survey.worktree_of[file] not in first_writes:
            continue
        is_new = changed_at > state.rested_at
        if file in survey.dirty and (is_new or file not in own_files):
            turn.others_work[file] = changed_at
        elif is_new:
            # Someone has put it back, so a finding about it would be a new one.
            state.raised = {key: raised for key, raised in state.raised.items() if raised != file}
    state.own_files = [file for file in state.own_files if file not in turn.others_work]


def undoes_own_breach(state: Conversation, conflict: Conflict, survey: "Survey | None") -> bool:
    """It puts back what the agent itself changed, and nothing of anyone else's."""
    turn = state.turn
    may_undo = conflict.deletes or conflict.restores or conflict.file in turn.sent_back_over
    if not may_undo or any(_covers(conflict.file, file) for file in turn.others_work):
        return False
    if conflict.file in turn.sent_back_over:
        return True
    if survey is None:
        return False
    if conflict.deletes:
        return conflict.file in survey.untracked and _is_own(state, survey, conflict.file)
    undone = [file for file in (*state.own_files, *survey.dirty) if _covers(conflict.file, file)]
    return bool(undone) and all(_is_own(state, survey, file) for file in undone)


def _is_own(state: Conversation, survey: "Survey", file: str) -> bool:
    is_new_in_turn = file in survey.dirty and survey.worktree_of[file] in state.turn.surveyed
    return is_new_in_turn or file in state.own_files


def on_turn_ended(move: Transition, event: Event, observed: Observed) -> None:
    state, ended = move.state, move.state.turn
    survey = observed.survey or Survey()
    written = _written_by_agent(state, survey)
    to_mend = _raise_findings(move, event, observed, written) if observed.findings is not None else []
    own_files = [*state.own_files, *(file for file in written if file not in ended.others_work)]
    state.own_files = list(dict.fromkeys(own_files))[-_MOST_FILES:]
    state.rested_at = observed.now

    turn = state.turn = Turn()
    turn.sent_back_over = [finding.file for finding in to_mend]
    if ended.sent_back_over and not ended.worktrees and not event.sent_back:
        # The twin of a doubled call must not end what the first one began.
        turn.sent_back_over = ended.sent_back_over
    if turn.sent_back_over:
        # For the person it is still the same turn.
        turn.requests, turn.stopped, turn.allowed = ended.requests, ended.stopped, ended.allowed


def _written_by_agent(state: Conversation, survey: Survey) -> "list[str]":
    """The files that changed while the agent worked, less those that also changed since its last turn."""
    turn = state.turn
    if turn.writing_since is None:
        return []
    changed = [file for file, changed_at in survey.changed_at.items() if changed_at >= turn.writing_since]
    # A deleted file has no time of its own, so one that others had touched may be their doing.
    doubtful = {file for file, at in turn.others_work.items() if at > state.rested_at or file in survey.deleted}
    return [file for file in changed if file not in doubtful]


def _raise_findings(move: Transition, event: Event, observed: Observed, written: "list[str]") -> "list[TurnFinding]":
    """Raises each finding once for as long as it lasts. Returns those that the agent is sent back over."""
    state = move.state
    findings = [found for found in observed.findings or () if found.is_breach or state.belongs(observed)]
    fresh = [found for found in findings if found.key not in state.raised]
    is_pinned = observed.task is not None and observed.task.pin_id is not None
    was_sent_back = event.sent_back or bool(state.turn.sent_back_over)
    to_mend = []
    if is_pinned and event.can_send_back and not was_sent_back:
        by_agent = set(written)
        to_mend = [found for found in fresh if found.file in by_agent and _is_for_agent(found, state.turn)]
    for_user = [found for found in fresh if not found.is_unlisted]

    if observed.task and to_mend:
        move.answer.refusal = messages.sent_back(to_mend, observed.task.handoff)
    if for_user:
        move.tell_user(messages.found_at_turn_end(for_user, was_sent_back=bool(to_mend)))
    # A finding that these checks no longer show is forgotten, so that it is raised again if it comes back.
    checked = observed.survey.changed_at if observed.survey else {}
    lasting = {found.key for found in findings}
    state.raised = {key: file for key, file in state.raised.items() if key in lasting or file not in checked}
    state.raised |= {found.key: found.file for found in [*for_user, *to_mend]}
    return to_mend


def _is_for_agent(finding: TurnFinding, turn: Turn) -> bool:
    return finding.is_breach or (finding.is_unlisted and turn.compacted)


def _covers(folder: str, file: str) -> bool:
    return file == folder or file.startswith((f"{folder}/", f"{folder}\\"))
