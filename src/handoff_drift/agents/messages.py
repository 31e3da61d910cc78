"""Everything that the hooks say. The agent gets plain facts, and is never told of `drift pin`."""

from collections.abc import Sequence
from datetime import UTC, datetime

from handoff_drift.agents.state import Terms
from handoff_drift.checks.codes import Code
from handoff_drift.checks.recall import item_list
from handoff_drift.checks.report import Finding
from handoff_drift.handoff.handoff import HEADINGS, Item
from handoff_drift.render.safe import location
from handoff_drift.text.plural import count
from handoff_drift.text.safe import one_line, shortened

MOST_FAILURES, MOST_HELD_EDITS = 3, 10

NO_TASK = "drift: the context was compacted, and there is no handoff to restore. `drift init` starts one."
PINNED_ELSEWHERE = "The pin belongs to another branch, so nothing is held or protected here until `drift pin`."
_WAY_OUT = (
    f"The hold lifts by itself after {MOST_FAILURES} failed recitations or {MOST_HELD_EDITS} held edits. "
    'To end it now: `drift close`, or set gate = "remind" in .drift.toml and run `drift pin`.'
)
HELD_FOR_USER = f"drift held an edit until the agent recites the rules. {_WAY_OUT}"

COMPACTED = "The context was compacted."
HELD = "The context was compacted, so this edit was held."
DIFFERS = "The recitation differs from the task's rules."
NO_LONGER_HELD = "From now on edits are not held, but the rules stand."
ACCEPTED = "echo drift: recitation accepted. Go on with the task."
NOTED = "echo drift: recitation recorded. It differs from the handoff, so read that again."
RECITE_ALONE = "Run `drift recite` as a command of its own, with nothing before it or after the closing EOF line."
_LATER_WINS = "If the user gave later instructions, those win."
_LONGEST_ITEM = 3_000


class Fitted:
    """A message that stays under a host's limit: whole parts go in, in order, while they fit."""

    def __init__(self, limit: tuple[str, int], closing: str = "") -> None:
        self.encoding, self.room = limit
        self.closing = closing
        # The rest is kept for saying what was left out.
        self.room -= self._size(closing) + self._size(" " * 400)
        self.parts: list[str] = []
        self.left_out: list[str] = []

    def _size(self, text: str) -> int:
        return len(f"{text}\n\n".encode(self.encoding, "replace"))

    def add(self, text: str, what: str) -> None:
        if self._size(text) <= self.room:
            self.room -= self._size(text)
            self.parts.append(text)
        else:
            self.left_out.append(what)

    def add_items(self, items: Sequence[Item]) -> None:
        room, fitting = self.room - self._size(" " * 100), []
        for item in items:
            if (size := self._size(f"- {item.text}"[:-1])) <= room:
                room -= size
                fitting.append(item)
        self.add(item_list(fitting), "the items")
        if len(fitting) < len(items):
            self.left_out.append(f"{count(len(items) - len(fitting), 'rule')}, which count like those above")

    def text(self, handoff: str) -> str:
        gaps = ", ".join(dict.fromkeys(self.left_out))
        note = f"Left out for length: {gaps}. Read {shortened(handoff, 150)} for the rest." if gaps else ""
        return "\n\n".join(filter(None, [*self.parts, note, self.closing]))


def for_summariser(items: Sequence[Item], handoff: str, limit: tuple[str, int]) -> str:
    message = Fitted(limit)
    message.add(f"Keep these rules of the task in the summary, word for word, and that they are in {handoff}:", "")
    message.add_items(items)
    return message.text(handoff)


def brief(
    terms: Terms, items: Sequence[Item], limit: tuple[str, int], opening: str, faults: Sequence[str], request: str
) -> str:
    """Complete in itself: a subagent or a Cursor agent may learn the rules in no other way."""
    message = Fitted(limit, closing=request)
    message.add(opening, "the opening")
    for fault in faults[:8]:
        message.add(f"* {shortened(fault, 300)}", "some differences")
    message.add(f"The task's rules, from {terms.handoff}. {_LATER_WINS}", "the file name")
    message.add_items(items)
    for difference in _differences(terms, items):
        message.add(difference, "changes to the handoff")
    extras = [
        (terms.next_step and f"Next step: {terms.next_step}", "the next step"),
        (terms.test_command and f"Test command: {terms.test_command}", "the test command"),
        (terms.changed and f"Files changed so far: {_some(terms.changed, 40)}", "the changed files"),
    ]
    for text, what in extras if not faults else ():
        if text:
            message.add(text, what)
    return message.text(terms.handoff)


def _differences(terms: Terms, items: Sequence[Item]) -> list[str]:
    shown = set(items)
    lines = [
        f"The handoff now words one rule differently, and the user may have changed their mind. {_LATER_WINS} "
        f"Recite either wording.\nAgreed: {terms.items[at].text}\nNow: {other.text}"
        + (f" (under {HEADINGS[other.group]})" if other.group != terms.items[at].group else "")
        for at, other in terms.other_wordings
        if terms.items[at] in shown
    ]
    dropped = [terms.items[at].text for at in terms.dropped if terms.items[at] in shown]
    if dropped:
        listed = "all of them" if len(dropped) == len(items) else "\n" + "\n".join(dropped)
        lines.append(f"Agreed, but no longer in the handoff (they hold unless the user withdrew them): {listed}")
    return lines


def how_to_recite(holding: bool, retry: bool) -> str:
    what = "only these rules" if retry else "all these rules"
    hold = " Edits are held until that passes; reading files and updating the handoff are not." if holding else ""
    return (
        f"Before the next edit, repeat {what} word for word, under their headings, in one shell command of "
        f"exactly this form.{hold}\n\ndrift recite <<'EOF'\n(headings and rules)\nEOF"
    )


def restored(terms: Terms) -> str:
    line = f"drift restored {count(sum(item.required for item in terms.items), 'rule')} after the compaction."
    if differing := len(terms.other_wordings) + len(terms.dropped):
        line += (
            f" The handoff differs from the pin in {count(differing, 'item')}: `drift verify` shows how. "
            "Run `drift pin` to accept that, or have the agreed wording put back."
        )
    return f"{line} {PINNED_ELSEWHERE}" if terms.pinned_elsewhere else line


def refused_recitation(faults: int) -> str:
    return f"drift refused the agent's recitation ({faults:,} wrong). {_WAY_OUT}"


def lifted(failures: int) -> str:
    why = f"{MOST_FAILURES} failed recitations" if failures >= MOST_FAILURES else f"{MOST_HELD_EDITS} held edits"
    return f"drift lifted its hold after {why}. The agent has not shown that it has the rules: review its work closely."


def protected(path: str, rule: str) -> tuple[str, str]:
    """For the agent, and for the user."""
    path, rule = one_line(path), one_line(shortened(rule, _LONGEST_ITEM))
    return (
        f"{path} is protected by a rule of this task: {rule}\nIf the task needs this change, ask the user.",
        f"drift refused an edit of {path}. To allow it, change the rule and run `drift pin`, or run `drift close`.",
    )


def user_command(name: str) -> tuple[str, str]:
    return (
        "That command changes the agreed terms or their checks, so it is the user's to run. "
        "Tell the user what you think should change.",
        f"drift refused the agent's own `drift {name}`. If you want it, run it in your own terminal.",
    )


def new_conversation(handoff: str, title: str, since: datetime) -> tuple[str, str]:
    title = one_line(shortened(title, 150))
    return (
        f"An earlier task's handoff is in {one_line(handoff)}; it matters only if the user is continuing that task.",
        f'drift: the open task is "{title}", from {ago(since)}. If it is over, run `drift close`.',
    )


def ago(moment: datetime) -> str:
    minutes = max(0, int((datetime.now(UTC) - moment).total_seconds() // 60))
    if minutes >= 120:
        return f"{count(minutes // 1440, 'day') if minutes >= 2880 else count(minutes // 60, 'hour')} ago"
    return f"{count(minutes, 'minute')} ago"


def sent_back(findings: Sequence[Finding], handoff: str) -> str:
    """Codex keeps this through later compactions, so it must be harmless when stale."""
    lines = [
        f"- {found.code}: {one_line(location(found))}: {one_line(shortened(found.message, 200))}"
        for found in findings[:12]
    ]
    lines += [f"- and {len(findings) - 12:,} more"] if len(findings) > 12 else []
    advice = ["Some of this may be the user's own work: leave that exactly as it is."]
    if any(found.code == Code.UNLISTED for found in findings):
        advice.append(f"List each file that you changed for the task under Done in {handoff}, with the reason.")
    if any(found.code != Code.UNLISTED for found in findings):
        advice.append("Where your own edit breaks a rule, bring it in line with the rule.")
    advice.append("Tell the user about the rest. If this is dealt with already, nothing more is needed.")
    return "\n".join(["When this turn ended, drift found:", *lines, " ".join(advice)])


def at_stop(findings: Sequence[Finding], was_sent_back: bool) -> str:
    names = [f"{found.code} {found.subject if found.code == Code.UNTOUCHED else location(found)}" for found in findings]
    way_out = " The agent was sent back once; `drift close` ends these checks." if was_sent_back else ""
    return f"drift: {_some(names, 4)}. `drift verify` has the details.{way_out}"


def _some(names: Sequence[str], most: int) -> str:
    listed = ", ".join(one_line(shortened(name, 120)) for name in names[:most])
    return listed + (f" and {len(names) - most:,} more" if len(names) > most else "")
