"""Describes what a call would break, for the question to the person."""

from handoff_drift.agents.loop.observed import Conflict
from handoff_drift.agents.loop.state import Conversation
from handoff_drift.agents.world.scene import Scene
from handoff_drift.agents.world.tool_use import BanSource, Target
from handoff_drift.bans.ban import Effect, Force, PathBan
from handoff_drift.bans.match import Breach
from handoff_drift.bans.messages import asks_for
from handoff_drift.errors import DriftError
from handoff_drift.text.plural import count

_UNSEEN = "This command also changes files first, so the change may be greater than this."


def ban_conflict(
    scene: Scene, state: Conversation, source: BanSource, breach: Breach, target: Target | None
) -> Conflict:
    ban, task = breach.ban, scene.rules.task
    is_pinned = source.is_task and task is not None and task.pin_id is not None
    thing = f"{target.effect} {target.path}" if target else f"run `{breach.thing}`"
    conflict = Conflict(
        thing, ban.rule, _source_name(source, ban.line, is_pinned), is_pinned and ban.force == Force.FIRM
    )
    if state.turn.request and not conflict.is_binding:
        conflict.requested = asks_for(state.turn.request, breach, scene.place.worktree.root)
    if source.is_chat and isinstance(ban, PathBan) and ban.is_blanket and not ban.spared:
        conflict.standstill = ban.to_json()
    if target:
        conflict.file = target.file
        conflict.deletes = target.effect == Effect.DELETE
        conflict.restores = target.restores
        if source.is_task and target.worktree:
            conflict.protected_path = target.path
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


def _source_name(source: BanSource, line: int | None, is_pinned: bool) -> str:
    if source.is_chat:
        return source.name
    if source.is_task and line is None:
        return "drift's settings"
    # A pinned rule's line is its place at the time of the pin.
    return f"{source.name}, pinned" if is_pinned else f"{source.name}:{line or 1}"


def _pin_preview(scene: Scene) -> list[str]:
    # These bring in git and the Markdown parser, which a question about a ban does without.
    from handoff_drift.task.pin.create import preview_pin
    from handoff_drift.task.project import Project

    try:
        return preview_pin(Project(scene.place)) or ["The terms would stay as they are."]
    except DriftError as error:
        return [f"As things stand it would be refused: {error}"]
