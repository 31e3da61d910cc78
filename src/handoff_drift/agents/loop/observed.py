"""What the world showed at an event. With the state and the event, it is all that a step goes by."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any


class OpenTask:
    """As much of the task as an idle hook and the status line need."""

    def __init__(
        self, *, pin_id: "str | None", title: str, handoff: str, rules: int, holds_edits: bool, agreed_at: float
    ) -> None:
        self.pin_id = pin_id
        self.title = title
        self.handoff = handoff
        self.rules = rules
        self.holds_edits = holds_edits
        # When it was last pinned or, with no pin, when the handoff was last written.
        self.agreed_at = agreed_at


class Conflict:
    """One thing that a tool call would do against one rule."""

    # For a file or folder: its full path and, if the task's own rule protects it, its path in reports.
    file = ""
    protected_path = ""
    # The call deletes the file, or puts back git's version.
    deletes = False
    restores = False
    # What a `drift pin` or `close` would change. Only the agent's own drift commands have it.
    preview: "Sequence[str] | None" = None
    # The user's message asks for this very thing.
    requested = False
    # The rule is a passing "change nothing yet" from the chat, as it is stored. A request or a Yes ends it.
    standstill: "Mapping[str, Any] | None" = None

    def __init__(self, thing: str, rule: str, source: str, is_binding: bool) -> None:
        # Such as "change legacy/old.py" or "run `git push`".
        self.thing = thing
        self.rule = rule
        self.source = source
        # It is pinned, and leaves no doubt. Any other rule is drift's guess at what the user meant.
        self.is_binding = is_binding

    @property
    def key(self) -> str:
        """Equal for the same thing, whichever way a call spells it."""
        if self.standstill:
            return repr(self.standstill)
        # To let the agent change a file is not to let it delete the file.
        return repr([self.file or self.thing, self.deletes, self.source, self.rule, self.preview])


class ToolUse:
    """What a tool call is about to do."""

    conflicts: "Sequence[Conflict]" = ()
    # The roots of the checkouts in which it may change files.
    worktrees: "Sequence[str]" = ()
    # Some rule protects files there, so it matters whose changes are whose.
    meets_path_bans = False
    # It plainly changes the task's files, other than the handoff, or does something that cannot be undone.
    needs_the_rules = False
    # The text of a `drift recite` that is the whole command.
    recitation: "str | None" = None
    # It runs `drift recite` among other commands.
    buries_recitation = False

    def __init__(self) -> None:
        # The user's messages that were read for this call, each with its bans as they are stored.
        self.messages_read: dict[str, list[dict[str, Any]]] = {}


class Judged:
    """One recitation, judged."""

    # Tells a message that is heard twice.
    digest = ""
    passes = False
    faults: "Sequence[str]" = ()
    # The items that are right so far, which a retry may leave out.
    recited: "Sequence[str]" = ()
    # The agent's entries under Changes, the items that they are about, and its other remarks on the rules.
    changes: "Sequence[str]" = ()
    diverged: "Sequence[str]" = ()
    remarks: "Sequence[str]" = ()


class Survey:
    """The files of some checkouts that differ from their last commit. Paths are full."""

    def __init__(self) -> None:
        self.dirty: set[str] = set()
        self.untracked: set[str] = set()
        self.deleted: set[str] = set()
        # For those, and for the files of findings.
        self.changed_at: dict[str, float] = {}
        self.worktree_of: dict[str, str] = {}


class TurnFinding:
    """What a check found when a turn ended."""

    # It breaks a rule outright; it is a changed file that Done does not list.
    is_breach = False
    is_unlisted = False

    def __init__(self, key: str, file: str, label: str, detail: str) -> None:
        self.key = key
        self.file = file
        # In short for the user, and in full for the agent.
        self.label = label
        self.detail = detail


class Observed:
    """The defaults stand for "nothing there". Only what an event can bear on is read."""

    task: "OpenTask | None" = None
    # The root of the worktree in which the task lives.
    home = ""
    # No conversation has begun work since the task was agreed.
    task_is_unclaimed = False
    # The event reads, writes or names the handoff.
    takes_up_handoff = False
    # Why the task cannot be read.
    task_fault = ""

    tool = ToolUse()
    # What a person typed with this event.
    words: "Sequence[str]" = ()
    # What they typed earlier, where only the transcript shows it.
    recovered_words: "Sequence[str]" = ()
    recitations: "Sequence[Judged]" = ()
    # How far the transcript is read now, and whether that part shows a compaction.
    transcript_offset: "int | None" = None
    transcript_compacted = False
    survey: "Survey | None" = None
    # None where the checks did not run, since nothing has changed.
    findings: "Sequence[TurnFinding] | None" = None

    def __init__(self, now: float) -> None:
        self.now = now

    @property
    def task_key(self) -> str:
        """Tells the task from that of any other worktree or pin. Empty with no task."""
        return f"{self.task.pin_id or 'unpinned'} {self.home}" if self.task else ""
