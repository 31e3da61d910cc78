"""Builds the guard from the pin. It lies apart from `guard` because it needs git."""

from handoff_drift.errors import DriftError
from handoff_drift.hooks.guard import Guard
from handoff_drift.hooks.marks import log_fault
from handoff_drift.read.find_pin import find_pin
from handoff_drift.read.git import Git
from handoff_drift.read.protections import protections
from handoff_drift.read.settings import as_settings
from handoff_drift.store.files import save
from handoff_drift.store.worktree import Worktree


def rebuild_guard(worktree: Worktree, stamp: str) -> Guard:
    try:
        pin = find_pin(Git(worktree))[0]
    except DriftError as error:
        log_fault(worktree, "reading the pin", error)
        pin = None
    rules = protections(pin.items, as_settings(pin.settings), worktree.root, pin.handoff) if pin else []
    guard = Guard(pin.handoff if pin else None, [[rule.regex, rule.rule] for rule in rules])
    save(worktree.state("guard.json"), {"version": 1, "stamp": stamp, **vars(guard)})
    return guard
