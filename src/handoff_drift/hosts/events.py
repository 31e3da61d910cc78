"""What hosts tell drift and what drift answers, in no host's terms.

The idle hook imports this, so these are plain classes: an enum or a dataclass would cost more than the hook's work.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from handoff_drift.hosts.utterance import Utterance

    Payload = dict[str, Any]


class EventKind:
    # A new or cleared conversation.
    STARTED = "started"
    # Only a chance to reach the agent: the conversation was resumed, or a request to the model is about to go out.
    RESUMED = "resumed"
    SUBAGENT_STARTED = "subagent started"
    # A message to the agent, which opens a turn.
    PROMPTED = "prompted"
    # A summary is about to be written. A compaction need not follow.
    COMPACTING = "compacting"
    # A host may report one compaction several times.
    COMPACTED = "compacted"
    BEFORE_TOOL = "before tool"
    # The tool ran, well or badly. After a question, that is the person's Yes.
    AFTER_TOOL = "after tool"
    # Every tool call of one message from the model has ended.
    BATCH_ENDED = "batch ended"
    # The agent wrote a message.
    SAID = "said"
    TURN_ENDED = "turn ended"
    # Matters only for what it has in `heard`.
    HEARD = "heard"


class EditKind:
    CHANGE = "change"
    DELETE = "delete"
    # Creates the file, or replaces the one that is there.
    WRITE = "write"


class Edit:
    """One file that an edit tool is aimed at. The path is absolute or from the event's `cwd`; empty if unknown."""

    def __init__(self, path: str, kind: str = EditKind.WRITE) -> None:
        self.path = path
        self.kind = kind


class Event:
    """An adapter sets the fields that its host gives. The defaults claim the least."""

    # The folder in which the host was started, where it says so. Unlike `cwd`, it stays put when the agent moves.
    project = ""
    # Instead, for a host that has several folders open and does not say which is meant. `cwd` may then be empty.
    roots: "Sequence[str]" = ()
    transcript: "str | None" = None
    tokens: "int | None" = None
    window: "int | None" = None
    # The host's name for the turn. It tells two events in a row from one that was reported twice.
    occasion = ""

    # What an answer to this event can do.
    reaches_agent = False
    reaches_user = True
    # Put a question to a person who is there. The host must then report AFTER_TOOL for a call that ran.
    can_ask = False
    # Run another command in place of the agent's, without a permission prompt.
    can_swap = False
    can_send_back = True

    # The host reports BATCH_ENDED. On others, a pause parts one attempt from the next.
    ends_batches = False
    # For a host that reports no compaction, or finishes one in the background: the id of the newest one in its
    # transcript. An event with an id that is new to drift counts as COMPACTED first, with its `summary`.
    last_compaction = ""

    # For BEFORE_TOOL and AFTER_TOOL: an edit tool's files, or a shell's command. Other tools have neither.
    call_id = ""
    edits: "Sequence[Edit]" = ()
    command: "str | None" = None
    in_powershell = False
    # For any event about tools: the files that a reading tool opened.
    reads: "Sequence[str]" = ()

    # For PROMPTED, the message to the agent. For SAID and TURN_ENDED, the agent's own.
    message = ""
    # For PROMPTED: as far as the host shows, a person wrote it. drift knows its own words when they come back.
    typed = False
    # For any event: what else the conversation's log keeps, such as the person's answers to the agent's questions.
    heard: "Sequence[Utterance]" = ()
    # The host itself carries the person's newest messages through a compaction, up to this many bytes.
    kept_bytes = 0

    # For COMPACTED: the summary, where the payload has it or the transcript already does.
    summary: "str | None" = None
    summary_on_disk = False

    # For TURN_ENDED: a hook has already sent the agent back; a subagent is still at work.
    sent_back = False
    still_working = False

    def __init__(self, kind: str, name: str, cwd: str, session: str, subagent: str = "") -> None:
        self.kind = kind
        # The host's own name for the event.
        self.name = name
        self.cwd = cwd
        # Both are safe as file names. They are equal unless the event is a subagent's.
        self.session = file_name(session)
        self.agent = f"{self.session}.{file_name(subagent)}" if subagent else self.session


class Answer:
    """At most one of `refusal`, `question` and `instead` is set, and only what the event says the host can do."""

    def __init__(
        self, *, context: str = "", user: str = "", refusal: str = "", question: str = "", instead: str = ""
    ) -> None:
        # For the agent or, before a compaction, for the summariser.
        self.context = context
        self.user = user
        # Refuses a tool, or sends the agent back at the end of its turn.
        self.refusal = refusal
        # Asks the person whether the tool may run.
        self.question = question
        # A fixed command to approve and run in place of the agent's own.
        self.instead = instead


class Limit:
    """The longest message that a host gives its agent whole: so many bytes in an encoding."""

    def __init__(self, encoding: str, size: int) -> None:
        self.encoding = encoding
        self.size = size


def text(payload: "Payload", key: str) -> str:
    value = payload.get(key)
    return value if isinstance(value, str) else ""


def number(payload: "Payload", key: str) -> "int | None":
    value = payload.get(key)
    return value if type(value) is int and 0 <= value < 2**53 else None


def file_name(identifier: str) -> str:
    safe = (char if char.isascii() and (char.isalnum() or char in "-_") else f"%{ord(char):x}" for char in identifier)
    return "".join(safe)[-100:] or "none"
