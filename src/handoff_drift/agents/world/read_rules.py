"""Reads the task and the standing files afresh, and keeps what an idle hook needs of them."""

import os

from handoff_drift.agents.faults import log_fault
from handoff_drift.agents.loop.observed import OpenTask
from handoff_drift.agents.task_cache import cached_task
from handoff_drift.agents.world.rules import RULES_FILE, HookRules
from handoff_drift.bans.ban import stored_bans
from handoff_drift.bans.documents import document_bans
from handoff_drift.bans.origin import Origin
from handoff_drift.errors import DriftError
from handoff_drift.handoff.handoff import DEFAULT_PATH
from handoff_drift.task.place import Place, pin_names
from handoff_drift.task.standing import standing_texts
from handoff_drift.task.stored import save
from handoff_drift.task.task import Task


def read_rules(place: Place, known: HookRules) -> HookRules:
    """`known` is the last reading, which says what files there are to watch."""
    rules = HookRules()
    rules.nested_files = known.nested_files
    rules.handoff = known.handoff = known.handoff or DEFAULT_PATH
    # Taken first, so that a file that changes while it is read is read again.
    rules.stamp = known.current_stamp(place)
    try:
        _add_task(rules, cached_task(place), place)
    except DriftError as error:
        log_fault(place.worktree, "reading the task", error)
        rules.fault = str(error)
    if rules.uses_unpinned_bans:
        _add_standing_files(rules, place)
    try:
        save(place.worktree.state(RULES_FILE), rules.as_stored())
    except DriftError as error:
        # Without the cache each call is slower, but no less right.
        log_fault(place.worktree, "keeping the rules", error)
    return rules


def _add_task(rules: HookRules, task: Task, place: Place) -> None:
    rules.handoff = task.handoff.path
    rules.uses_unpinned_bans = task.settings.unpinned_bans
    if task.pin or rules.uses_unpinned_bans:
        rules.task_bans = stored_bans(task.bans)
    if task.required:
        rules.task = OpenTask(
            pin_id=task.pin_id,
            title=task.handoff.title or (task.pin.title if task.pin else "") or task.handoff.path,
            handoff=task.handoff.path,
            rules=len(task.required),
            holds_edits=task.pin is not None and task.settings.gate == "hold",
            agreed_at=_agreed_at(task, place),
        )


def _agreed_at(task: Task, place: Place) -> float:
    if task.pin:
        files = [place.home.state("pins", name) for name in pin_names(place.home)]
    else:
        files = [os.path.join(worktree.root, task.handoff.path) for worktree in (place.worktree, place.home)]
    return max((os.path.getmtime(file) for file in files if os.path.exists(file)), default=0.0)


def _add_standing_files(rules: HookRules, place: Place) -> None:
    root = place.home.root
    folders = sorted({"", *map(os.path.dirname, rules.nested_files)})
    texts = {text.path: text for folder in folders for text in standing_texts(root, os.path.join(root, folder))}
    for path, standing in texts.items():
        rules.standing_bans[path] = stored_bans(document_bans(standing.text, Origin(root, path, standing.folder)))
        rules.standing_folders[path] = standing.folder
        if standing.is_cut:
            cut = DriftError(
                f"{path} is too long: bans after its first {len(standing.text):,} characters are not read."
            )
            log_fault(place.worktree, "reading standing files", cut)
