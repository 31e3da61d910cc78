"""Describes what a call would break, for the question to the person."""

from collections.abc import Iterator
from functools import cache

from handoff_drift.agents.loop.observed import Conflict
from handoff_drift.agents.world.rules import BanSource
from handoff_drift.agents.world.scene import Scene
from handoff_drift.agents.world.targets import WrittenFile
from handoff_drift.bans.ban import Effect, Force, PathBan
from handoff_drift.bans.match import Breach
from handoff_drift.bans.messages import asks_for, is_lifted
from handoff_drift.chat.log import ChatLog
from handoff_drift.errors import DriftError
from handoff_drift.hosts.utterance import Voice
from handoff_drift.text.plural import count

_UNSEEN = "This command also changes files first, so the change may be greater than this."
_PLAN_APPROVED = "Go ahead."
_MOST_MESSAGES = 200
_MOST_EXCUSED = 1_000


def ban_conflicts(
    scene: Scene, breaches: list[tuple[BanSource, Breach, WrittenFile | None]], requests: list[str]
) -> Iterator[Conflict]:
    """`requests` are the user's messages in this turn."""
    root = scene.place.worktree.root
    conversation = cache(lambda: _conversation(scene))
    # A hook that runs out of time asks nothing, so no excuse is sought for a call that breaks rules wholesale.
    may_be_excused = len(breaches) <= _MOST_EXCUSED
    for source, breach, file in breaches:
        conflict = _ban_conflict(scene, source, breach, file)
        if may_be_excused and not conflict.is_binding:
            is_asked_for = any(asks_for(message, breach, root) for message in requests)
            conflict.requested = is_asked_for or is_lifted(breach, conversation(), root, bool(conflict.standstill))
        if may_be_excused and file:
            conflict.deletes = file.effect == Effect.DELETE
            conflict.restores = file.restores
        yield conflict


def _ban_conflict(scene: Scene, source: BanSource, breach: Breach, file: WrittenFile | None) -> Conflict:
    ban = breach.ban
    is_pinned = source.is_task and scene.rules.is_pinned
    thing = f"{file.effect} {file.path}" if file else f"run `{breach.thing}`"
    source_name = _source_name(source, ban.line, is_pinned)
    conflict = Conflict(thing, ban.rule, source_name, is_binding=is_pinned and ban.force == Force.FIRM)
    if source.is_chat and isinstance(ban, PathBan) and ban.is_standstill:
        conflict.standstill = ban.to_json()
    if file:
        conflict.file = file.file
        if source.is_task and file.worktree:
            conflict.protected_path = file.path
    return conflict


def command_conflict(scene: Scene, name: str, also_writes: bool) -> Conflict:
    """For the agent's own `drift pin`, `close` or `uninstall` under a pin."""
    conflict = Conflict(f"run `drift {name}`", rule="", source="", is_binding=True)
    task = scene.rules.task
    if name == "pin":
        conflict.preview = _pin_preview(scene) + ([_UNSEEN] if also_writes else [])
    elif name == "close" and task:
        conflict.preview = [f'It ends the task "{task.title}": its {count(task.rules, "rule")} will no longer hold.']
    else:
        conflict.preview = ["It removes drift's hooks: no rule will be restored or checked."]
    return conflict


def _conversation(scene: Scene) -> list[str]:
    heard = ChatLog(scene.store, scene.event.session).read().utterances
    spoken = [said for said in heard if said.is_typed or said.voice is Voice.APPROVAL]
    return [said.text if said.is_typed else _PLAN_APPROVED for said in spoken[-_MOST_MESSAGES:]]


def _source_name(source: BanSource, line: int | None, is_pinned: bool) -> str:
    if source.is_chat:
        return source.name
    if source.is_task and line is None:
        return "drift's settings"
    # A pinned rule's line is its place at the time of the pin.
    return f"{source.name}, pinned" if is_pinned else f"{source.name}:{line or 1}"


def _pin_preview(scene: Scene) -> list[str]:
    # These bring in git and the Markdown parser, which a question about a ban does without.
    from handoff_drift.task.pinning import preview_pin
    from handoff_drift.task.project import Project

    try:
        return preview_pin(Project(scene.place)) or ["The rules would stay as they are."]
    except DriftError as error:
        return [f"As things stand it would be refused: {error}"]
