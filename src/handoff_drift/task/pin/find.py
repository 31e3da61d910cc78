"""Which pin applies: while the pinned handoff is the one in use, its terms hold, on any branch."""

from collections.abc import Callable

from msgspec.structs import replace

from handoff_drift.handoff.handoff import Handoff, unnumbered
from handoff_drift.handoff.parse import parse_handoff
from handoff_drift.task.identity import is_same_task
from handoff_drift.task.pin.pin import Pin
from handoff_drift.task.project import Project
from handoff_drift.task.settings import as_settings


def choose_pin(project: Project, pins: list[Pin], in_use: Callable[[Pin], Handoff]) -> Pin | None:
    """`in_use` reads the handoff that would be used under a pin. Only release 0.1.0 left several pins open."""
    if len(pins) > 1:
        branch = project.need_git("A pin").branch
        pins = sorted(pins, key=lambda pin: (pin.branch == branch, pin.id), reverse=True)
    matching = (pin for pin in pins if holds_task_of(pin, in_use(pin)))
    rewritten = (pin for pin in pins if not _is_another_file(project, pin, in_use(pin)))
    return next(matching, None) or next(rewritten, None)


def holds_task_of(pin: Pin, handoff: Handoff) -> bool:
    return handoff.source == pin.source or is_same_task(pin.items, pin.title, handoff)


def _is_another_file(project: Project, pin: Pin, handoff: Handoff) -> bool:
    """Other terms in the pinned file itself are a rewrite, which must not switch the pin off."""
    if handoff.path != pin.handoff:
        return True
    if not handoff.required:
        return False
    return project.is_away or is_left_on_another_branch(project, pin)


def is_left_on_another_branch(project: Project, pin: Pin) -> bool:
    """The handoff is tracked, and what is here now was put here by checking out a branch that never had the task's."""
    git = project.git
    if git is None or git.head is None or project.root.joinpath(pin.handoff).is_symlink():
        return False
    if pin.handoff.startswith(("/", "../")) or not git.is_as_committed(pin.handoff):
        return False
    before = [f"^{pin.commit}"] if pin.commit else []
    if git.has_commit_on(pin.handoff, "--full-history", git.head, *before):
        return False
    return git.has_commit_on(pin.handoff, "--branches", f"^{git.head}")


def reread(pin: Pin, handoff: Handoff) -> Pin:
    """The pinned text as today's reader takes it, so that a better reader is no change of the terms."""
    if unnumbered(pin.items) == unnumbered(handoff.items) and pin.test_command == handoff.test_command:
        return pin
    pinned = handoff
    if handoff.source != pin.source:
        pinned = parse_handoff(pin.source, pin.handoff, as_settings(pin.settings).headings)
    if not pinned.required:
        return pin
    # What release 0.1.0 said that it protects stays protected.
    protects = {item.text: item.protects for item in pin.items if item.protects}
    items = [replace(item, protects=protects.get(item.text, item.protects)) for item in pinned.items]
    return replace(pin, items=items, test_command=pinned.test_command)
