"""Fills the template with a draft."""

from handoff_drift.handoff.draft.draft import HandoffDraft
from handoff_drift.handoff.handoff import HEADINGS, Item
from handoff_drift.outline.comments import written_comments
from handoff_drift.text.patterns import lazy_pattern
from handoff_drift.words.tables.structure import Role

_SECTION = "\n## "
_BLOCK_MARK = lazy_pattern(r"(?:\d+[.)]|#+|[-+*>])\s|```|~~~")


def fill_template(template: str, draft: HandoffDraft, source: str | None) -> str:
    """A section that the draft has nothing for keeps its hints. `source` is the path that it was drafted from."""
    title, *parts = template.split(_SECTION)
    hints = {heading: body.strip() for heading, _, body in (part.partition("\n") for part in parts)}
    goal_hint, _, criteria_hint = hints["Goal and acceptance criteria"].partition("\n\n")
    goal = "\n\n".join(_written(item) for item in draft.items if item.group is Role.GOAL)
    criteria = _list(draft, Role.CRITERION)
    choices = {HEADINGS[role]: _list(draft, role) for role in (Role.REJECTED, Role.DECISION)}
    if not any(choices.values()):
        choices = {"Decisions and rejected approaches": hints["Decisions and rejected approaches"]}
    sections = {
        "Goal and acceptance criteria": f"{goal or goal_hint}\n\n{criteria or criteria_hint}",
        "Constraints": _list(draft, Role.CONSTRAINT) or hints["Constraints"],
        HEADINGS[Role.EXCLUDED]: _list(draft, Role.EXCLUDED),
        "Done": hints["Done"],
        **choices,
        "Current state": _state(draft.test_command, hints["Current state"]),
        "Next step": hints["Next step"],
        "Notes": f"Drafted from `{source}`, which has the details." if source else "",
    }
    if draft.title:
        title = f"# Handoff: {draft.title}\n"
    return title + "".join(f"{_SECTION}{heading}\n{body}\n" for heading, body in sections.items() if body)


def _list(draft: HandoffDraft, group: Role) -> str:
    """A bare path is banned by the words above it, such as "Do not touch", so those come along as a subheading."""
    lines: dict[str, list[str]] = {"": []}
    for item in draft.items:
        if item.group is group:
            heading = "" if item.heading == HEADINGS[group] else item.heading
            lines.setdefault(heading, [f"\n### {heading}"]).append(_list_entry(item))
    return "\n".join(line for part in lines.values() for line in part)


def _list_entry(item: Item) -> str:
    """After a checkbox, a text that opens with "1." or "#" stays text."""
    marker = "- [ ]" if _BLOCK_MARK.match(item.text) else "-"
    return f"{marker} {_written(item)}"


def _written(item: Item) -> str:
    return " ".join([item.text, *written_comments(item.forbid, item.tests)])


def _state(command: str | None, hint: str) -> str:
    if command is None:
        return hint
    results_hint = hint.partition("\n\n")[2]
    if "\n" in command or "`" in command:
        return f"Test command:\n````sh\n{command}\n````\n\n{results_hint}"
    return f"Test command: `{command}`\n\n{results_hint}"
