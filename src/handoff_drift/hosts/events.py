"""What hosts tell drift and what drift answers, in no host's terms. The idle hook imports this."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal

    Kind = Literal["new", "resumed", "compacting", "compacted", "tool", "after tool", "said", "stop"]
    Payload = dict[str, Any]


class Event:
    # Tells two compactions in a row from one that was reported twice.
    occasion = ""
    # Whether an answer to this event can reach the agent's context, and the user.
    reaches_agent = False
    reaches_user = True
    # For `tool`: the files that an edit tool is aimed at, or the shell command.
    call_id = ""
    edits: "list[str] | None" = None
    command: "str | None" = None
    # For `compacted`: the summary, where the payload has it or the transcript already does.
    summary: "str | None" = None
    summary_on_disk = False
    # For `said` and `stop`: the agent's message.
    message = ""
    # For `stop`: a hook has already sent the agent back; a subagent is still at work.
    sent_back = False
    still_working = False
    transcript: "str | None" = None
    tokens: "int | None" = None
    window: "int | None" = None

    def __init__(self, kind: "Kind", name: str, cwd: str, session: str, subagent: str = "") -> None:
        self.kind = kind
        self.name = name
        self.cwd = cwd
        self.session = _file_name(session)
        self.agent = f"{self.session}.{_file_name(subagent)}" if subagent else self.session


class Answer:
    def __init__(self, *, context: str = "", user: str = "", refusal: str = "", instead: str = "") -> None:
        # For the agent or, before a compaction, for the summariser.
        self.context = context
        self.user = user
        # Refuses a tool, or sends the agent back at `stop`.
        self.refusal = refusal
        # A fixed command to approve and run in place of the agent's own.
        self.instead = instead


def text(payload: "Payload", key: str) -> str:
    value = payload.get(key)
    return value if isinstance(value, str) else ""


def number(payload: "Payload", key: str) -> "int | None":
    value = payload.get(key)
    return value if type(value) is int and 0 <= value < 2**53 else None


def _file_name(identifier: str) -> str:
    safe = (char if char.isascii() and (char.isalnum() or char in "-_") else f"%{ord(char):x}" for char in identifier)
    return "".join(safe)[-100:] or "none"
