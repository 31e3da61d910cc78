"""What `drift init --from` copied, and what it left."""

from collections import Counter
from typing import TextIO

from rich.text import Text

from handoff_drift.handoff.draft.draft import HandoffDraft, LeftOut
from handoff_drift.handoff.handoff import Handoff, Kind
from handoff_drift.render.show import ShownLine, add_section
from handoff_drift.render.terminal import Page
from handoff_drift.text.plural import count
from handoff_drift.text.safe import one_line

_MOST_SECTIONS_NAMED = 8


def draft_text(draft: HandoffDraft, written: Handoff, next_step: str, stream: TextIO) -> str:
    """`written` is the draft as drift reads it back."""
    page = Page(stream)
    page.add(Text(one_line(f"Wrote {written.path}, with {_counts(written)} copied word for word."), "bold"))
    lines = {item.text: item.line for item in written.required}
    guessed = [ShownLine(lines[item.text], item.text) for item in draft.guessed if item.text in lines]
    add_section(page, "These stood outside any section of rules; delete those that are none", guessed)
    commands = [ShownLine(item.line, command) for item in written.items for command in item.tests]
    if written.test_command:
        commands.append(ShownLine(None, written.test_command))
    add_section(page, "Commands that --run-tests will run", commands)
    lost = [ShownLine(None, item.text) for item in draft.items if item.required and item.text not in lines]
    add_section(page, "Copied, but not read back as a rule; reword these", lost)
    add_section(page, "Left out", [ShownLine(None, _left(part)) for part in draft.left])
    page.add()
    page.add(one_line(next_step))
    return page.text()


def _counts(written: Handoff) -> str:
    kinds = Counter(item.kind for item in written.items)
    criteria = count(kinds[Kind.CRITERION], "criterion", "criteria")
    rejected = count(kinds[Kind.REJECTED], "rejected approach", "rejected approaches")
    return f"{criteria}, {count(kinds[Kind.CONSTRAINT], 'constraint')} and {rejected}"


def _left(part: LeftOut) -> str:
    if part.sections is None:
        return f"{part.document}: all of it"
    names = part.sections[:_MOST_SECTIONS_NAMED]
    if more := len(part.sections) - len(names):
        names.append(count(more, "more section"))
    if part.notes:
        names.append(f"{count(part.notes, 'note')} beside the rules")
    return f"{part.document}: {'; '.join(names)}"
